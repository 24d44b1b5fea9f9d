"""What the rankers of `substitute` are asked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, offsets_of, row_numbers
from parapivot.substitute.suitability import numbered


class Choice(NamedTuple):
    """A phrase among its neighbours, and the forms to compare for its place. All are normalised."""

    before: list[str]
    phrase: str
    after: list[str]
    forms: list[str]
    support: Floats  # a row of `Support` for each form
    is_given: bool  # by the user, and not found in the pool
    bound_in: str | None  # the fixed expression that it forms with words beside it
    tags: Floats | None  # in English, the chance of each of `tags.TAGS` for the phrase


class Forms(NamedTuple):
    """Those of some choices, end to end."""

    texts: list[str]  # the distinct ones, and the choices' own phrases
    rows: Ints  # each form's place among those
    targets: Ints  # and each choice's phrase's
    owners: Ints  # each form's choice

    @classmethod
    def of(cls, choices: Sequence[Choice]) -> "Forms":
        rows, texts = numbered([*(choice.forms for choice in choices), (choice.phrase for choice in choices)])
        owners = row_numbers(offsets_of(np.array([len(choice.forms) for choice in choices])))
        return cls(texts, rows[: len(owners)], rows[len(owners) :], owners)
