"""The concepts in `vocabulary.yaml`, and the relations that they plant."""

from importlib.resources import files
from typing import NamedTuple

import yaml

from parapivot.corpus.datasets.example.english import inflect_verb


class Concept(NamedTuple):
    kind: str
    english: tuple[str, ...]
    french: tuple[str, ...]
    loose: tuple[str, ...]
    nouns: tuple[str, ...]
    opposite: str | None
    singular: str | None
    bare: bool

    @property
    def name(self) -> str:
        return self.english[0]

    @property
    def is_noun(self) -> bool:
        return self.kind in ("actor", "person", "noun")

    @property
    def is_plural(self) -> bool:
        """In English, where mass nouns are singular."""
        return self.is_noun and self.name.endswith("s") and not self.name.endswith("ss")


def _read_concepts() -> dict[str, Concept]:
    concepts: dict[str, Concept] = {}
    for kind, entries in yaml.safe_load((files(__package__) / "vocabulary.yaml").read_bytes()).items():
        for entry in entries:
            opposite = entry.get("opposite")
            concepts[entry["en"][0]] = Concept(
                kind=kind,
                english=tuple(entry["en"]),
                french=tuple(entry["fr"]),
                loose=tuple(entry.get("loose", ())),
                nouns=concepts[opposite].nouns if opposite else tuple(entry.get("with", ())),
                opposite=opposite,
                singular=entry.get("singular"),
                bare=entry.get("bare", False),
            )
    return concepts


CONCEPTS = _read_concepts()


def _antonyms(concept: Concept) -> tuple[str, ...]:
    opposed = (other for other in CONCEPTS.values() if concept.name == other.opposite or other.name == concept.opposite)
    return tuple(wording for other in opposed for wording in other.english)


def _inflections(concept: Concept, wording: str) -> tuple[str, ...]:
    """French has one infinitive for `reduce` and `reducing`, and one `prix` for `price` and `prices`."""
    if concept.kind == "verb":
        return (inflect_verb(wording, "VBG"),)
    return tuple(
        other.english[concept.english.index(wording)]
        for other in CONCEPTS.values()
        if concept.name == other.singular or other.name == concept.singular
    )


#: Every planted English phrase, with its concept.
WORDINGS = {wording: concept for concept in CONCEPTS.values() for wording in concept.english}
#: Each phrase's synonyms, the most frequent first.
SYNONYMS = {
    wording: tuple(other for other in concept.english if other != wording)
    for wording, concept in WORDINGS.items()
    if len(concept.english) > 1
}
#: Phrases that have the same contexts, and no French translation in common.
ANTONYMS = {wording: found for wording, concept in WORDINGS.items() if (found := _antonyms(concept))}
#: Other forms of a phrase that share its French translation.
INFLECTIONS = {wording: found for wording, concept in WORDINGS.items() if (found := _inflections(concept, wording))}
#: French words with two unrelated senses, and the concepts that they join.
POLYSEMOUS_PIVOTS = {"prix": ("price", "prize"), "avocat": ("lawyer", "avocado")}
