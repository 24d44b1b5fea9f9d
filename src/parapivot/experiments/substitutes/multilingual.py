"""The workflow's step that fits `substitute` and `rewrite` outside English, to sentences that a model wrote."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.storage import write_json
from parapivot.experiments.statistics.results import read_table
from parapivot.experiments.substitutes.changes import logistic_weights
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute import confidence
from parapivot.substitute.features import Features
from parapivot.substitute.places import Place
from parapivot.substitute.ranking import WEIGHTS, linear_clues
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Span
from parapivot.substitute.substituter import Substituter

_DIGITS = 4
_OF_CORPUS_SIZE = "size.frequency"  # it means nothing in a lexicon that has no text


def train_sentence_weights(bundled: Path, forms: Path, sentences: Path, changes: Path, out: Path) -> None:
    """`sentences` have lists of substitutes. `changes` are single substitutes in sentences, rated as `acceptable`."""
    write_json(out / WEIGHTS, {})
    tables = []
    for substituter, rows, places in _places(read_table(sentences), bundled, forms, out):
        marks = []
        for place, sentence, given in zip(places, rows["sentence"], rows["substitutes"], strict=True):
            listed = {" ".join(substituter.places.words(each)) for each in given.split(";")}
            marks += [(sentence, form in listed) for form in place.choice.forms]
        index = pd.MultiIndex.from_tuples(marks, names=["sentence", "is_listed"])
        tables.append(pd.DataFrame(linear_clues(substituter.plain.score(places).features), index))
    write_json(out / WEIGHTS, _order_weights(pd.concat(tables)))

    clues, labels = [], []
    for substituter, rows, places in _places(read_table(changes), bundled, forms, out):
        offered = [form in place.choice.forms for place, form in zip(places, rows["substitute"], strict=True)]
        own = [
            place.with_forms([form] * is_offered)
            for place, form, is_offered in zip(places, rows["substitute"], offered, strict=True)
        ]
        scored = substituter.plain.score(own)
        clues.append(confidence.clues(scored) | confidence.commonness(scored, substituter.language))
        labels += rows["acceptable"][offered].tolist()
    columns = {name: column for name, column in _joined(clues).items() if name != _OF_CORPUS_SIZE}
    write_json(out / confidence.FILE, {"plain": logistic_weights(columns, np.array(labels))})


def _order_weights(clues: pd.DataFrame) -> dict[str, float]:
    """From pairs of a listed and an unlisted form. A list is never whole, so `swap` gives the scale and the level."""
    rows = clues.index.to_frame(index=False).reset_index()
    pairs = rows[rows["is_listed"]].merge(rows[~rows["is_listed"]], on="sentence")
    gaps = clues.to_numpy()[pairs["index_x"]] - clues.to_numpy()[pairs["index_y"]]
    both_ways = dict(zip(clues.columns, np.concatenate([gaps, -gaps]).T, strict=True))
    both_ways["constant"] += 1
    weights = pd.Series(logistic_weights(both_ways, np.arange(2 * len(gaps)) < len(gaps)))
    weights /= weights["swap"]
    weights["constant"] += (clues["swap"] - clues @ weights).mean()
    return {str(name): round(weight, _DIGITS) for name, weight in weights.items()}


def _places(
    table: pd.DataFrame, bundled: Path, forms: Path, models: Path
) -> Iterator[tuple[Substituter, pd.DataFrame, list[Place]]]:
    for language, rows in table.groupby("language"):
        substituter = Substituter.of(StoredLexicon(bundled / str(language)), models, forms_folder=forms)
        places = substituter.places.of([Request(Span.marked(sentence)) for sentence in rows["sentence"]])
        yield substituter, rows, [own[0] for own in places]


def _joined(parts: list[Features]) -> Features:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
