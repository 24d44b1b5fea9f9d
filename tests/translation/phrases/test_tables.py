import lzma
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from helpers import aligned_pairs, as_aligned, parapivot, sharded_table, write_lines
from hypothesis import given, settings
from hypothesis import strategies as st

from parapivot.core.config import Phrases
from parapivot.core.lines import read_lines
from parapivot.core.text import Text
from parapivot.corpus.tokenise.rules import BOUNDARY
from parapivot.translation.phrases.extraction import extract, pattern_links
from parapivot.translation.phrases.moses import SCORES, Spelling, moses_lines
from parapivot.translation.phrases.ordering import OrderedPhrases
from parapivot.translation.phrases.standalone import write_table


def by_definition(target, pivot, links, max_length, tight):
    """Two spans are a pair if a link joins them and no link leaves them."""
    for start, end in combinations(range(len(target) + 1), 2):
        for left, right in combinations(range(len(pivot) + 1), 2):
            inside = {(i - start, j - left) for j, i in links if start <= i < end and left <= j < right}
            words = (*target[start:end], *pivot[left:right])
            if not inside or max(end - start, right - left) > max_length or BOUNDARY in words:
                continue
            if any((start <= i < end) != (left <= j < right) for j, i in links):
                continue
            unlinked = {target[start + i] for i in {0, end - start - 1} - {i for i, _ in inside}}
            is_tight_pivot = {0, right - left - 1} <= {j for _, j in inside}
            if not tight or (
                is_tight_pivot and (all(map(str.isalpha, unlinked)) if tight == "pivot" else not unlinked)
            ):
                yield " ".join(target[start:end]), " ".join(pivot[left:right]), tuple(sorted(inside))


@settings(max_examples=200)
@given(aligned_pairs("abc," + BOUNDARY, "wxyz" + BOUNDARY), st.integers(1, 7), st.sampled_from([True, False, "pivot"]))
def test_extraction_follows_the_definition(pairs, max_length, tight):
    corpus = as_aligned(pairs)
    found = extract(*corpus, Phrases(max_length=max_length, tight=tight))
    instances = zip(
        corpus.target.phrases(found.target_starts, found.target_lengths).to_pylist(),
        corpus.pivot.phrases(found.pivot_starts, found.pivot_lengths).to_pylist(),
        (tuple(pattern_links(pattern)) for pattern in found.patterns.tolist()),
        strict=True,
    )
    assert Counter(instances) == Counter(x for pair in pairs for x in by_definition(*pair, max_length, tight))


@settings(max_examples=15)
@given(aligned_pairs("ab" + BOUNDARY, "yz" + BOUNDARY))
def test_any_number_of_shards_gives_the_counts_of_the_definition_and_the_standalone_table(pairs):
    instances = [(*x[:2], n) for n, pair in enumerate(pairs) for x in by_definition(*pair, 3, False)]
    corpus, limits = as_aligned(pairs), Phrases(max_length=3, tight=False)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [sharded_table(corpus, limits, Path(scratch, str(shards)), shards) for shards in (1, 3)]
        files = [[path.read_bytes() for path in sorted(folder.iterdir())] for folder in folders]
        rows = pd.read_parquet(folders[1] / "pairs.parquet")
        for side in ("target", "pivot"):
            rows[side] = pq.read_table(folders[1] / f"{side}s.parquet")["phrase"].to_numpy()[rows[f"{side}_id"]]
        write_table(corpus, limits, Path(scratch, "alone"), 2)
        alone = pd.read_parquet(Path(scratch, "alone")).set_index(["target", "pivot"])
    rows = rows.set_index(["target", "pivot"])
    assert files[0] == files[1]
    assert rows["count"].to_dict() == alone["count"].to_dict() == Counter(x[:2] for x in instances)
    assert rows["segments"].to_dict() == Counter(x[:2] for x in set(instances))
    assert np.array_equal(rows.loc[alone.index, list(SCORES)], alone[list(SCORES)])


@given(st.lists(st.sampled_from(["a", "ab", "a!", "é", "~", "|", "z"]), min_size=1, max_size=30), st.integers(1, 5))
def test_phrases_are_numbered_in_the_byte_order_of_their_lines(words, longest):
    text = Text.from_lists([words])
    spans, ordered = text.ngrams(longest), OrderedPhrases.of(text, longest)
    phrases, ranks = text.phrases(*spans).to_pylist(), ordered.at(*spans)
    assert text.phrases(*ordered.spans(ranks)).to_pylist() == phrases
    by_rank = [phrase for _, phrase in sorted(set(zip(ranks, phrases, strict=True)))]
    assert by_rank == sorted(set(phrases), key=lambda phrase: f"{phrase.replace('|', '&#124;')} ||| ".encode())


@given(st.floats(2.0**-100, 1, width=32))
def test_probabilities_are_written_as_c_writes_them(value):
    spelling = Spelling.of(Text.from_lists([["a", "|", "b", "é"]]))
    pivots, targets = (spelling.phrases(np.array([start]), np.array([length])) for start, length in ((0, 3), (3, 1)))
    integers = {"links": [1], "target_count": [10], "pivot_count": [999], "count": [1]}
    pairs = dict.fromkeys(SCORES, np.array([value], np.float32)) | {name: np.array(n) for name, n in integers.items()}
    numbers = f"{value:g} " * 4
    line = moses_lines(pivots, targets, pairs).tobytes().decode()
    assert line == f"a &#124; b ||| é ||| {numbers}||| 0-0 ||| 10 999 1 ||| |||\n"


def test_the_table_is_that_of_moses(shared, tmp_path):
    folder = shared / "formats" / "moses-aligned-10k"
    target, pivot, links = (
        write_lines(tmp_path / kind, list(read_lines(folder / f"europarl10k.{kind}.xz"))[:1000])
        for kind in ("en", "fr", "align")
    )
    out = tmp_path / "table.txt.gz"
    parapivot("phrases", "--target", target, "--pivot", pivot, "--links", links, "--tokenized", "--out", out)
    moses = lzma.decompress((folder / "first-1000.phrase-table.xz").read_bytes()).decode().splitlines()
    ours, theirs = ([line.split(" ||| ") for line in lines] for lines in (read_lines(out), moses))
    assert [row[:2] + row[3:] for row in ours] == [row[:2] + row[3:] for row in theirs]
    scores = [np.array([row[2].split() for row in rows], float) for rows in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1], rel=1e-3)  # Moses rounds its word table to seven decimals
