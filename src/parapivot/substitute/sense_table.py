"""The inventory as matrices, with a row for each sense."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of
from parapivot.core.columns import numpy_numbers
from parapivot.core.matrices import scaled, unit, unit_rows
from parapivot.language.inflection import with_lemmas
from parapivot.language.inventory import Inventory
from parapivot.profile.usage import SLOTS
from parapivot.profile.words import UNKNOWN
from parapivot.substitute.mixtures import Rows, mixed_vectors
from parapivot.substitute.suitability import Suitability

MOST_LEMMAS = 3  # of one form
_REMEMBERED = 1 << 17
_HALF_WEIGHT_RANK = 3  # of a substitute within its sense
_LEAST_KINSHIP = 0.2  # the cosine of two senses' fellows
_FEW_RELATIVES = 0.3  # added to their total weight, so that one distant relative does not count in full


class SenseTable:
    def __init__(self, inventory: Inventory, suitability: Suitability) -> None:
        table, words = inventory.table, suitability.words
        owners, substitutes = _cells(table["substitutes"])
        lemmas = pa.concat_arrays([table["lemma"].chunk(0).cast(substitutes.type), substitutes]).dictionary_encode()
        self._ids = {lemma: number for number, lemma in enumerate(lemmas.dictionary.to_pylist())}
        self._heads, members = np.split(np.from_dlpack(lemmas.indices), [len(table)])
        self._parts = np.from_dlpack(table["part"].chunk(0).dictionary_encode().indices)
        self.lemmas_of = lru_cache(_REMEMBERED)(self._lemmas_of)

        # A column for each lemma. A sense's fellows are its own lemma and its substitutes.
        ranks, shape = np.arange(len(owners)) - np.searchsorted(owners, owners), (len(table), len(self._ids))
        heads = _matrix(np.ones(len(table)), np.arange(len(table)), self._heads, shape)
        listed = _matrix(1 / (1 + ranks / _HALF_WEIGHT_RANK), owners, members, shape)
        fellows = unit_rows(listed + heads)
        self.listed, self.fellows, self._with_fellow = map(Rows.of, (listed, fellows, fellows.T.tocsr()))
        self.close = Rows.of(_matrix(ranks < numpy_numbers(table["close"])[owners], owners, members, shape))

        # And a row for each lemma: the lemmas that list it, and the fellows of all the senses that it is in.
        weights = np.sqrt(numpy_numbers(table["share"]))
        self.listing = Rows.of(scaled(listed, weights).T.tocsr() @ heads)
        self.company = Rows.of(unit_rows(scaled(heads + listed / 2, weights).T.tocsr() @ fellows))

        # A column for each word of the profile.
        (owners, cues), shape = _cells(table["cues"]), (len(table), len(words))
        cues = words.lemmas[words.rows(cues)]
        self.cues = Rows.of(_matrix(cues != UNKNOWN, owners, cues, shape))
        weighted = self.cues._replace(values=self.cues.values * suitability.weights[self.cues.columns])
        self.cue_centres = unit(mixed_vectors(weighted, suitability.spaces["meaning"]))
        owners, neighbours = _cells(table["neighbours"])
        owners, self.slots = owners[:: len(SLOTS)], words.rows(neighbours).reshape(-1, len(SLOTS)).T
        self.example_offsets = offsets_of(np.bincount(owners, minlength=len(table)))
        self.lefts, self.rights = (Rows.of(_matrix(side != UNKNOWN, owners, side, shape)) for side in self.slots[1:3])

    def __len__(self) -> int:
        return len(self._heads)

    def _lemmas_of(self, phrase: str) -> list[int]:
        """Those that it may be a form of, filled up with -1."""
        lemmas = with_lemmas(phrase, "en")
        return [*(self._ids[lemma] for lemma in lemmas if lemma in self._ids), *[-1] * MOST_LEMMAS][:MOST_LEMMAS]

    def relatives(self, senses: Ints) -> Rows:
        """For each sense, weights over other lemmas' senses that have much the same substitutes."""
        return Rows.of_lists(*_relatives(senses, self.fellows, self._with_fellow, self._heads, self._parts), len(self))


@kernel
def _relatives(senses: Ints, fellows: Rows, with_fellow: Rows, heads: Ints, parts: Ints) -> tuple[Ints, Ints, Floats]:
    kinship, offsets = np.zeros(len(heads), np.float32), np.zeros(len(senses) + 1, np.int64)
    found = []
    weights = []
    for row, sense in enumerate(senses):
        own = range(fellows.offsets[sense], fellows.offsets[sense + 1])
        for cell in own:
            for at in range(with_fellow.offsets[fellows.columns[cell]], with_fellow.offsets[fellows.columns[cell] + 1]):
                kinship[with_fellow.columns[at]] += fellows.values[cell] * with_fellow.values[at]
        total = _FEW_RELATIVES
        for cell in own:
            lemma = fellows.columns[cell]
            for other in with_fellow.columns[with_fellow.offsets[lemma] : with_fellow.offsets[lemma + 1]]:
                if kinship[other] > _LEAST_KINSHIP and parts[other] == parts[sense] and heads[other] != heads[sense]:
                    found.append(other)
                    weights.append(kinship[other] ** 2)
                    total += kinship[other] ** 2
                kinship[other] = 0
        offsets[row + 1] = len(found)
        for at in range(offsets[row], len(found)):
            weights[at] /= total
    return offsets, np.array(found), np.array(weights)


def _cells(lists: pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """The items of all lists, each with its row."""
    return np.from_dlpack(pc.list_parent_indices(lists.chunk(0))), lists.chunk(0).flatten()


def _matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    matrix = sparse.csr_array((values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape)
    matrix.eliminate_zeros()
    return matrix
