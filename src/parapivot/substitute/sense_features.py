"""How far each candidate belongs to the senses that its sentence makes likely."""

from collections.abc import Sequence

import numpy as np

from parapivot.core.arrays import Floats, offsets_of
from parapivot.core.matrices import unit, vector_products
from parapivot.substitute.choices import Choice, Forms
from parapivot.substitute.mixtures import Rows, mixed_vectors
from parapivot.substitute.sense_table import MOST_LEMMAS
from parapivot.substitute.senses import SenseReader
from parapivot.substitute.suitability import Features

_SELDOM = 0.03


def sense_features(choices: Sequence[Choice], forms: Forms, reader: SenseReader, weights: dict[str, float]) -> Features:
    """A row for each form of each choice. Most are undefined where the inventory lacks the phrase."""
    table, found, owners = reader.table, reader.read(choices), forms.owners
    offsets, values = offsets_of(np.bincount(found.owners, minlength=len(choices))), found.chances(weights)
    chances = Rows.of_lists(offsets, found.rows, values, len(table))
    shares = Rows.of_lists(offsets, found.rows, np.array([sense.share for sense in found.senses]), len(table))
    sureness = np.full(len(choices), np.nan)
    np.fmax.at(sureness, found.owners, values)
    unknown = 0 * sureness[owners]

    all_lemmas = np.array(list(map(table.lemmas_of, forms.texts)))
    lemmas, of_targets, askers = all_lemmas[forms.rows].ravel(), all_lemmas[forms.targets], owners.repeat(MOST_LEMMAS)
    counts = np.sum(of_targets >= 0, axis=1)
    own = Rows.of_lists(offsets_of(counts), of_targets[of_targets >= 0], 1 / counts.repeat(counts), table.listing.width)

    def best(by_lemma: Floats) -> Floats:
        return by_lemma.reshape(-1, MOST_LEMMAS).max(axis=1)

    listed, usually = (best(senses.cells(table.listed, askers, lemmas)) + unknown for senses in (chances, shares))
    centres = unit(mixed_vectors(chances._replace(columns=np.arange(len(values), dtype=np.int32)), found.centres))
    meanings = np.vstack([centres, reader.suitability.meanings(forms.texts)])
    features = {
        "listed": listed,
        "usually": usually,
        "listed_gain": np.log((listed + _SELDOM) / (usually + _SELDOM)),
        "close": best(chances.cells(table.close, askers, lemmas)) + unknown,
        "fellows": best(chances.products(table.fellows, askers, table.company, lemmas)) + unknown,
        "cosine": vector_products(meanings, owners, len(choices) + forms.rows),
        "back": best(own.cells(table.listing, askers, lemmas)),
        "company": best(own.products(table.company, askers, table.company, lemmas)),
        "sureness": sureness[owners],
    }
    return {f"senses.{name}": values for name, values in features.items()}
