"""Word links, and Pharaoh's format for them: 0-based `pivot-target`, one line a sentence pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Ints, offsets_of, ranges, row_numbers, run_starts
from parapivot.core.errors import ParapivotError
from parapivot.core.text import Text


@dataclass(frozen=True)
class Links:
    """Positions within the sentence, ordered by sentence, pivot position and target position."""

    pivot: Ints
    target: Ints
    offsets: Ints

    def in_corpus(self, target: Text, pivot: Text) -> tuple[Ints, Ints]:
        """The linked tokens' indices in `target.tokens` and `pivot.tokens`."""
        sentences = row_numbers(self.offsets)
        return target.offsets[sentences] + self.target, pivot.offsets[sentences] + self.pivot

    def select(self, rows: Ints) -> "Links":
        counts = self.offsets[rows + 1] - self.offsets[rows]
        places = ranges(self.offsets[rows], counts)
        return Links(self.pivot[places], self.target[places], offsets_of(counts))

    def pharaoh(self) -> list[str]:
        links = pc.binary_join_element_wise(*(pc.cast(side, pa.string()) for side in (self.pivot, self.target)), "-")
        return pc.binary_join(pa.LargeListArray.from_arrays(self.offsets, links), " ").to_pylist()

    @classmethod
    def from_pharaoh(cls, lines: Sequence[str], lengths: tuple[Ints, Ints], path: Path, first_line: int) -> "Links":
        """Parse links and check them against the (target, pivot) sentence lengths."""
        lists = pc.utf8_split_whitespace(pa.array(lines, pa.string()))
        written = pc.not_equal(lists.flatten(), "")
        links = lists.flatten().filter(written)
        sentences = pc.list_parent_indices(lists).filter(written).to_numpy()

        def refuse(wrong: Bools, cause: str, remedy: str) -> None:
            if wrong.any():
                link, sentence = links[wrong.argmax()].as_py(), sentences[wrong.argmax()]
                sizes = f"The pair has {lengths[1][sentence]} pivot and {lengths[0][sentence]} target tokens."
                raise ParapivotError(f"{link!r} {cause}. {sizes}", remedy, path=path, line=first_line + sentence)

        numbers = pc.extract_regex(links, r"^(?P<pivot>\d{1,9})-(?P<target>\d{1,9})$")
        refuse(np.array(numbers.is_null()), "is not a link", "Write links as 0-based pivot-target, like 0-0 1-2.")
        pivot, target = (np.array(side.cast(pa.int64())) for side in numbers.flatten())
        kept = lengths[0][sentences] > 0  # skipped pairs are empty
        refuse(
            kept & ((target >= lengths[0][sentences]) | (pivot >= lengths[1][sentences])),
            "is out of range",
            "Links are 0-based and name the pivot token first. If they count your own tokens, pass --tokenized.",
        )
        packed = np.sort((sentences[kept] << 32) | (pivot[kept] << 16) | target[kept])
        packed = packed[run_starts(packed)]
        counts = np.bincount(packed >> 32, minlength=len(lines))
        return cls((packed >> 16).astype(np.int16), packed.astype(np.int16), offsets_of(counts))

    def save(self, path: Path) -> None:
        sides = {"pivot": self.pivot, "target": self.target}
        pq.write_table(
            pa.table({name: pa.LargeListArray.from_arrays(self.offsets, side) for name, side in sides.items()}), path
        )

    @classmethod
    def load(cls, path: Path) -> "Links":
        pivot, target = (column.combine_chunks() for column in pq.ParquetFile(path).read().columns)
        offsets = offsets_of(pc.list_value_length(pivot).to_numpy())
        return cls(np.array(pivot.flatten()), np.array(target.flatten()), offsets)
