"""A phrase's paraphrases by sense. Two belong together if they have one gloss or pivot, or paraphrase each other."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from parapivot.language.inventory import LITERAL, inventory_of
from parapivot.language.vocabulary import lemmas_and_parts
from parapivot.lexicon.derived import entries_of
from parapivot.lexicon.lookup import HIDDEN, Paraphrase, Selection, look_up
from parapivot.lexicon.stored import StoredLexicon

_MOST_ANSWERS = 100
_SAME_GLOSS, _SAME_PIVOT = 0.6, 0.4  # beside the `swap` of two answers
_LEAST_LINK = 0.2  # the mean between two groups that are one sense


@dataclass(frozen=True)
class Sense:
    part_of_speech: str | None  # noun, verb, adjective, adverb or other
    gloss: str | None
    pivots: list[str]  # the main translations behind its paraphrases
    paraphrases: list[Paraphrase]


class _Answer(NamedTuple):
    entry: Paraphrase
    parts: set[str]  # that it may have in the phrase's place; empty if nothing is known
    gloss: str | None
    pivot: str | None


class _Group(NamedTuple):
    rows: list[int]  # of its answers
    parts: set[str]
    gloss: str | None = None  # if it is a sense of the inventory


def senses_of(stored: StoredLexicon, phrase: str, selection: Selection) -> list[Sense]:
    """For a normalised phrase. Each answer is in one sense, of which the selection's `top` are kept."""
    answers = _answers(stored, phrase, replace(selection, top=max(selection.top, _MOST_ANSWERS)))
    groups = _merged(_first_groups(phrase, answers, stored.description.language), _links(stored, answers))
    senses = (_named(group, answers, selection.top) for group in sorted(groups, key=lambda group: min(group.rows)))
    return [sense for sense in senses if sense.paraphrases]


def _answers(stored: StoredLexicon, phrase: str, selection: Selection) -> list[_Answer]:
    language, answers = stored.description.language, []
    rows = {row["paraphrase"]: row for row in entries_of(stored, [phrase], selection.hidden == HIDDEN).to_pylist()}
    own = {part for _, part in lemmas_and_parts(phrase, language)}
    for entry in look_up(stored, [phrase], selection)[0]:
        row, parts = rows[entry.paraphrase], {part for _, part in lemmas_and_parts(entry.paraphrase, language)}
        parts = parts & own or (own if len(own) == 1 else set())
        if (listed := row.get("part")) and (listed != "other" or not parts):  # dictionaries call adverbs `other`
            parts = {listed}
        answers.append(_Answer(entry, parts, row.get("sense") or None, row.get("pivot")))
    return answers


def _first_groups(phrase: str, answers: list[_Answer], language: str) -> list[_Group]:
    """The inventory's senses with the answers that they list, then the dictionaries' senses, then each other answer."""
    inventory, groups = inventory_of(language), dict[int | str, _Group]()
    senses = [sense for sense, _ in inventory.of(phrase) if sense.gloss != LITERAL] if inventory else []
    for row, answer in enumerate(answers):
        text = answer.entry.paraphrase
        lemmas = {text, *(lemma for lemma, _ in lemmas_and_parts(text, language))}
        listing = [
            (sense.share**0.5 / (2 + rank), sense)
            for sense in senses
            for rank, substitute in enumerate(sense.substitutes)
            if substitute in lemmas
        ]
        if listing:
            _, sense = max(listing)
            groups.setdefault(sense.row, _Group([], {sense.part}, sense.gloss)).rows.append(row)
        else:
            groups.setdefault(answer.gloss or -1 - row, _Group([], answer.parts)).rows.append(row)
    return list(groups.values())


def _links(stored: StoredLexicon, answers: list[_Answer]) -> np.ndarray:
    texts = [answer.entry.paraphrase for answer in answers]
    rows, links = {text: row for row, text in enumerate(texts)}, np.zeros((len(texts), len(texts)))
    columns = ["phrase", "paraphrase", "swap" if stored.description.has_relations else "bip"]
    for first, second, score in zip(*entries_of(stored, texts).select(columns).to_pydict().values(), strict=True):
        if second in rows:
            links[rows[first], rows[second]] = score or 0
    links = np.maximum(links, links.T)
    for (row, one), (column, other) in combinations(enumerate(answers), 2):
        shared = _SAME_GLOSS * bool(one.gloss and one.gloss == other.gloss)
        shared += _SAME_PIVOT * bool(one.pivot and one.pivot == other.pivot)
        links[[row, column], [column, row]] += shared
    return links


def _merged(groups: list[_Group], links: np.ndarray) -> list[_Group]:
    """Clustering by average linkage, within a part of speech. Two senses of the inventory stay apart."""
    while len(groups) > 1:
        means = np.zeros((len(groups), len(links)))
        for row, group in zip(means, groups, strict=True):
            row[group.rows] = 1 / len(group.rows)
        between = (means @ links @ means.T).tolist()
        pairs = (
            (between[first][second], first, second)
            for (first, one), (second, other) in combinations(enumerate(groups), 2)
            if not (one.gloss and other.gloss) and (one.parts & other.parts or not (one.parts and other.parts))
        )
        link, first, second = max(pairs, default=(0, 0, 0))
        if link < _LEAST_LINK:
            break
        other, one = groups.pop(second), groups[first]
        parts = one.parts & other.parts or one.parts | other.parts
        groups[first] = _Group(sorted(one.rows + other.rows), parts, one.gloss or other.gloss)
    return groups


def _named(group: _Group, answers: list[_Answer], top: int) -> Sense:
    own = [answers[row] for row in group.rows]
    glosses = Counter(answer.gloss for answer in own if answer.gloss)
    gloss = group.gloss or max(glosses, key=glosses.__getitem__, default=None)
    pivots = list(dict.fromkeys(answer.pivot for answer in own if answer.pivot))
    return Sense(" or ".join(sorted(group.parts)) or None, gloss, pivots, [answer.entry for answer in own[:top]])
