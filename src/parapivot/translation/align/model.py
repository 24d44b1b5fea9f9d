"""Training the aligner, and aligning with it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Floats, Ints, offsets_of, pack, unpack
from parapivot.core.config import Training
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.text import Text
from parapivot.translation.align.cooccurrence import first_iteration
from parapivot.translation.align.hmm import make_jumps, make_lattice, row_width
from parapivot.translation.align.links import Links
from parapivot.translation.align.pair_table import FLOOR, make_pair_table
from parapivot.translation.align.passes import Block, Counts, Side, decode, expect

_SENTENCES_A_BLOCK = 2_000
_BLOCKS_FOR_JUMPS = 8  # there are few jump widths, so a sample estimates them well
_JUMP_SMOOTHING = 1e-4


class Direction(NamedTuple):
    """The parameters for emitting one side's words."""

    vocabulary: pa.Array
    translation: Floats  # t(word | other side's word), for each of the model's pairs
    null_emissions: Floats
    jump_weights: Floats

    def side(self, text: Text, reach: int) -> Side:
        """Words that training never saw get an id past the vocabulary, which is in no pair."""
        ids = pc.index_in(text.vocabulary, self.vocabulary).fill_null(len(self.vocabulary)).to_numpy()
        null_emissions = np.append(self.null_emissions, 0).clip(min=FLOOR).astype(np.float32)
        padding = max(0, reach - len(self.jump_weights) // 2)
        jumps = make_jumps(np.pad(self.jump_weights, padding, "edge"))
        tokens = text.tokens if text.vocabulary is self.vocabulary else ids[text.tokens]
        return Side(tokens, text.offsets, null_emissions, jumps)


@dataclass(frozen=True)
class Aligner:
    pairs: Ints  # pack(target word, pivot word)
    target: Direction
    pivot: Direction
    null_probability: float

    def align(self, target: Text, pivot: Text, threshold: float, threads: int) -> Links:
        table, _ = make_pair_table(self.pairs, self.pivot.translation, self.target.translation)
        sides = self._sides(target, pivot)

        def run(rows: slice) -> tuple[Ints, Ints]:
            return decode(table, *sides, _block(rows, target, pivot), self.null_probability, threshold)

        parts = thread_map(run, blocks(len(target), _SENTENCES_A_BLOCK), threads, "aligning")
        counts, links = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        return Links(links[:, 0].copy(), links[:, 1].copy(), offsets_of(counts))

    def _sides(self, target: Text, pivot: Text) -> tuple[Side, Side]:
        reach = row_width(int(max(target.lengths.max(initial=0), pivot.lengths.max(initial=0)))) + 1
        return self.target.side(target, reach), self.pivot.side(pivot, reach)

    def iterate(self, target: Text, pivot: Text, use_hmm: bool, prune: float, threads: int) -> "Aligner":
        """One iteration of EM."""
        table, slots = make_pair_table(self.pairs, self.pivot.translation, self.target.translation)
        sides = self._sides(target, pivot)
        pair_counts = np.zeros(len(table.pairs) // 2, np.int64)
        work = blocks(len(target), _SENTENCES_A_BLOCK)
        jump_blocks = work[:: -(-len(work) // _BLOCKS_FOR_JUMPS)]

        def empty_counts(side: Side, with_jumps: bool) -> Counts:
            jumps = np.zeros(len(side.jumps.weights) * with_jumps, np.float32)
            return Counts(np.zeros(len(side.null_emissions), np.int64), jumps)

        def run(rows: slice) -> list[Counts]:
            counts = [empty_counts(side, use_hmm and rows in jump_blocks) for side in sides]
            block = _block(rows, target, pivot)
            expect(table, *sides, block, self.null_probability, use_hmm, pair_counts, counts[0], counts[1])
            return counts

        totals = [empty_counts(side, use_hmm) for side in sides]
        for counts in thread_map(run, work, threads, "training the HMM" if use_hmm else "training Model 1"):
            for total, part in zip(totals, counts, strict=True):
                total.null[:] += part.null
                total.jumps[: len(part.jumps)] += part.jumps

        links = pair_counts[slots].astype(np.float64)
        target_words, pivot_words = unpack(self.pairs)
        to_target = _maximise(self.target, links, pivot_words, totals[0])
        to_pivot = _maximise(self.pivot, links, target_words, totals[1])
        kept = np.maximum(to_target.translation, to_pivot.translation) >= prune
        return replace(
            self,
            pairs=self.pairs[kept],
            target=to_target._replace(translation=to_target.translation[kept]),
            pivot=to_pivot._replace(translation=to_pivot.translation[kept]),
        )

    def save(self, folder: Path) -> None:
        columns = dict(zip(["target_id", "pivot_id"], unpack(self.pairs), strict=True))
        for name, direction in (("target", self.target), ("pivot", self.pivot)):
            columns[f"p_{name}"] = direction.translation
            words = {"word": direction.vocabulary, "p_given_null": direction.null_emissions}
            pq.write_table(pa.table(words), folder / f"{name}_words.parquet")
            pq.write_table(pa.table({"weight": direction.jump_weights}), folder / f"{name}_jumps.parquet")
        pq.write_table(pa.table(columns), folder / "pairs.parquet", use_dictionary=False)

    @classmethod
    def load(cls, folder: Path, null_probability: float) -> "Aligner":
        pairs = pq.read_table(folder / "pairs.parquet")

        def direction(name: str) -> Direction:
            words = pq.read_table(folder / f"{name}_words.parquet")
            jumps = pq.read_table(folder / f"{name}_jumps.parquet")["weight"]
            columns = pairs[f"p_{name}"], words["p_given_null"], jumps
            return Direction(words["word"].combine_chunks(), *(np.array(column) for column in columns))

        packed = pack(pairs["target_id"].to_numpy(), pairs["pivot_id"].to_numpy())
        return cls(packed, direction("target"), direction("pivot"), null_probability)


def training_sample(usable: Bools, limit: int) -> Ints:
    """The rows to train on: all usable ones, or `limit` of them, evenly spaced."""
    rows = np.flatnonzero(usable)
    size = min(len(rows), limit)
    return rows[np.arange(size) * len(rows) // max(size, 1)]


def train(target: Text, pivot: Text, settings: Training, threads: int) -> Aligner:
    sample = training_sample((target.lengths > 0) & (pivot.lengths > 0), settings.max_training_pairs)
    target, pivot = thread_map(lambda text: text.select(sample).canonical(), [target, pivot], threads)
    pairs, to_pivot, to_target = first_iteration(target, pivot, settings.prune, threads)
    aligner = Aligner(pairs, _start(target, to_target), _start(pivot, to_pivot), settings.null_probability)
    for use_hmm in [False] * (settings.model1_iterations - 1) + [True] * settings.hmm_iterations:
        aligner = aligner.iterate(target, pivot, use_hmm, settings.prune, threads)
    return aligner


def _start(text: Text, translation: Floats) -> Direction:
    """Null emits words by their frequency, and short forward jumps are likeliest."""
    jump_weights = 0.7 ** np.abs(np.arange(-16, 17) - 1)
    return Direction(text.vocabulary, translation, text.word_counts / len(text.tokens), jump_weights)


def _maximise(direction: Direction, links: Floats, given_words: Ints, counts: Counts) -> Direction:
    """The M-step for one direction."""
    translation = links / np.bincount(given_words, links).clip(min=1)[given_words]
    jump_weights = direction.jump_weights
    if len(counts.jumps):
        jump_weights = counts.jumps / counts.jumps.sum() + _JUMP_SMOOTHING
    null_emissions = counts.null[:-1] / max(counts.null.sum(), 1)
    return Direction(direction.vocabulary, translation.astype(np.float32), null_emissions, jump_weights)


def _block(rows: slice, target: Text, pivot: Text) -> Block:
    longest = max(int(np.diff(text.offsets[rows.start : rows.stop + 1]).max(initial=0)) for text in (target, pivot))
    return Block(rows.start, rows.stop, make_lattice(longest), make_lattice(longest), np.empty(longest**2, np.int64))
