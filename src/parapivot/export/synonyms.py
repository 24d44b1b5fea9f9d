"""Judging which pairs are synonyms for search: by `swap` and `relation`, and by what the text has shown.

A pair is judged once, for both directions, and the presets differ only in the confidence that they ask.
"""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from parapivot.export.pivoted import Pivoted, pivoted_pairs
from parapivot.language.facts import function_words
from parapivot.language.inflection import is_adverb, with_lemmas
from parapivot.language.inventory import Inventory
from parapivot.profile.spellings import same_to_engines
from parapivot.profile.terms import Terms

SAME_MEANING = ("synonym", "spelling", "abbreviation")
#: The trees often hesitate between these and `synonym`. Any other relation is settled by a rule, or a reversal.
_NEAR_SYNONYMS = {"synonym", "broader", "narrower", "related"}
_HESITATION = 0.7
_SPELLING_CONFIDENCE = 0.95
_ABBREVIATION_SWAP = 0.85  # stands in for `swap`, which knows little of abbreviations
_FILLER_WEIGHT = 0.5
_LOOSE_WEIGHT = 0.6  # of a sense in which one phrase is only a looser substitute for the other

_ALSO_A_WORD = "an acronym that is also a word"
_NOT_SPELLED_OUT = "an acronym with anything but its whole expansion"
_SAME_TERMS = "the same words to a search engine"
_NOT_BOTH_WAYS = "a form, a fragment or an opposite in the other direction"
OBJECTIONS = (_NOT_BOTH_WAYS, _SAME_TERMS, _NOT_SPELLED_OUT, _ALSO_A_WORD)


class Judgment(NamedTuple):
    relation: str
    confidence: float
    in_text: bool = False  # whether the text itself shows it
    objection: str | None = None
    included: bool = False  # by the user, whom no filter overrules


Judgments = dict[tuple[str, str], Judgment]  # a pair's phrases are in order


def in_order(first: str, second: str) -> tuple[str, str]:
    return min(first, second), max(first, second)


class Judge:
    def __init__(self, terms: Terms, inventory: Inventory | None = None) -> None:
        """The `inventory` is for a lexicon of general language. A domain's own text shows which senses it uses."""
        self._terms, self._inventory = terms, inventory
        self._in_text: Judgments = {}
        for short, long, confidence, _ in sorted(terms.definitions, key=lambda found: found.confidence):
            self._in_text[in_order(short, long)] = Judgment(
                "abbreviation", confidence, True, self._against_short(short)
            )
        for first, second, uses in terms.spellings:
            # A space or hyphen that the text has once, or lacks once, may be a slip.
            confidence = _SPELLING_CONFIDENCE * (_attested(uses) if _differ_in_breaks(first, second) else 1)
            self._in_text[in_order(first, second)] = Judgment("spelling", confidence, True)

    def judgments(self, entries: Iterable[pa.Table]) -> Judgments:
        """Every pair that some preset might take."""
        judged = (((pair.first, pair.second), self._judgment(pair)) for pair in pivoted_pairs(entries))
        return {pair: judgment for pair, judgment in judged if judgment} | self._in_text

    def _judgment(self, pair: Pivoted) -> Judgment | None:
        short, long = sorted((pair.first, pair.second), key=len)
        attested = _attested(pair.support)
        if "spelling" in pair.relations:
            objection = _SAME_TERMS if same_to_engines(short, long) else None
            return Judgment("spelling", _SPELLING_CONFIDENCE, objection=objection)
        if "abbreviation" in pair.relations:
            confidence = max(pair.swap, _ABBREVIATION_SWAP) * attested
            if len(short) <= 2:  # two initials often match by chance
                confidence *= attested
            return Judgment("abbreviation", confidence, objection=self._against_short(short))
        if "synonym" not in pair.relations:
            return None
        confidence = pair.swap * pair.meaning * attested
        if pair.relations != {"synonym"} or long.endswith(short):  # as reinstall does, but telephone too
            confidence *= _HESITATION
        if self._is_filler(short, long):
            confidence *= _FILLER_WEIGHT
        confidence *= min(self._shared_uses(short, long), self._shared_uses(long, short)) ** 2
        return Judgment("synonym", confidence, objection=self._against_synonym(short, long, pair.relations))

    def _shared_uses(self, phrase: str, other: str) -> float:
        """The share of a phrase's uses in which the other has its sense. A query does not say which sense it means."""
        senses = [sense for sense, _ in self._inventory.of(phrase)] if self._inventory else []
        if not senses:
            return 1
        lemmas, shared = set(with_lemmas(other, "en")), 0.0
        for sense in senses:
            if lemmas.intersection(sense.substitutes):
                shared += sense.share * (1 if lemmas.intersection(sense.substitutes[: sense.close]) else _LOOSE_WEIGHT)
        return shared / sum(sense.share for sense in senses)

    def _against_short(self, short: str) -> str | None:
        """Engines ignore case, and stem. So a rule for WHO would match `who`, and one for AIDS would match `aid`."""
        return _ALSO_A_WORD if self._terms.is_also_word(short) else None

    def _against_synonym(self, short: str, long: str, relations: set[str]) -> str | None:
        if not relations <= _NEAR_SYNONYMS:
            return _NOT_BOTH_WAYS
        if same_to_engines(short, long):
            return _SAME_TERMS
        return _NOT_SPELLED_OUT if self._terms.is_acronym(short) or self._terms.is_acronym(long) else None

    def _is_filler(self, first: str, second: str) -> bool:
        """What hardly anyone searches for: pieces of sentences, and adverbs, as in lastly and finally."""
        sides, language = (first.split(" "), second.split(" ")), self._terms.language
        if not any(function_words(language).isdisjoint(words) for words in sides):
            return True
        return all(any(is_adverb(word, language) for word in words) for words in sides)


def _attested(count: int) -> float:
    """Laplace's rule of succession: a half where nothing shows a pair, and nearly 1 where much does."""
    return (count + 1) / (count + 2)


def _differ_in_breaks(first: str, second: str) -> bool:
    return len(first.replace("-", " ").split()) != len(second.replace("-", " ").split())
