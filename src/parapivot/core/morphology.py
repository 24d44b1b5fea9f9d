"""Stems and lemmas in many languages, and English inflection. Words are in lower case.

Stems cost nothing to load. A language's lemmas take from 0.3 s (English) to 2 s (German), and the English
inflections 0.1 s, each on first use.
"""

import csv
import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import Stemmer

from parapivot.core.languages import base_language

_STEMMER_CODES = {"nb": "no", "nn": "no"}
_LEMMATISER_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
#: The Penn Treebank tags of a row of LemmInflect's table: the lemma's, then those of its other cells.
_TAGS = {
    "noun": ("NN", "NNS"),
    "verb": ("VB", "VBD", "VBN", "VBG", "VBZ"),
    "adj": ("JJ", "JJR", "JJS"),
    "adv": ("RB", "RBR", "RBS"),
}
_BE = ["be", "verb", "was/were", "been", "being", "is"]  # the table leaves the auxiliaries out


def stems(words: Sequence[str], language: str) -> list[str]:
    """Snowball's stems, which also join derivations: `decid` for decided. Without a stemmer, the words."""
    code = base_language(language)
    try:
        stemmer = Stemmer.Stemmer(_STEMMER_CODES.get(code, code), 0)
    except (KeyError, UnicodeError):
        return list(words)
    return stemmer.stemWords(words)


def lemmas(words: Sequence[str], language: str) -> list[str]:
    """One dictionary form for each word, by simplemma: `buy` for bought. Without a dictionary, the stems."""
    import simplemma

    code = _dictionary_code(language)
    if code is None:
        return stems(words, language)
    lemmatiser = simplemma.Lemmatizer(cache_max_size=0)
    return [lemmatiser.lemmatize(word, code).lower() if word[:1].isalpha() else word for word in words]


def in_dictionary(words: Sequence[str], language: str) -> list[bool]:
    """Whether simplemma lists each word, as it seldom does foreign words and typos. Without a dictionary, all pass."""
    from simplemma.strategies import DictionaryLookupStrategy

    code, lookup = _dictionary_code(language), DictionaryLookupStrategy()
    return [code is None or lookup.get_lemma(word, code) is not None for word in words]


def _dictionary_code(language: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _LEMMATISER_CODES.get(base_language(language), base_language(language))
    return code if code in SUPPORTED_LANGUAGES else None


class Reading(NamedTuple):
    """One way to parse an English word. Its tag is the Penn Treebank's, with VB also for the present tense."""

    lemma: str
    tag: str


class _Inflections(NamedTuple):
    forms: dict[str, dict[str, str]]  # by lemma, then by tag
    readings: dict[str, list[Reading]]


@cache
def _english() -> _Inflections:
    """Read from LemmInflect's file, since importing that package also imports spaCy wherever it is installed."""
    package = find_spec("lemminflect")
    assert package and package.origin, "lemminflect is a dependency"
    with gzip.open(Path(package.origin).parent / "resources" / "infl_lu.csv.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row[0].islower() and row[0] != "be"]
    forms: dict[str, dict[str, str]] = defaultdict(dict)
    readings = defaultdict(list)
    for lemma, part, *cells in [*rows, _BE]:
        if part == "verb":
            cells[1] = cells[1] or cells[0]  # a regular participle is the past tense
        for tag, cell in zip(_TAGS[part], [lemma, *cells], strict=False):
            spellings = cell.split("/") if cell else []
            for place, spelling in enumerate(spellings):
                forms[lemma].setdefault(tag, spelling)
                if place == 0 or spelling != lemma:  # the table lets most nouns be their own plural as well
                    readings[spelling].append(Reading(lemma, tag))
    return _Inflections(dict(forms), dict(readings))


def english_readings(word: str) -> list[Reading]:
    """(leaf, NNS) and (leave, VBZ), among others, for leaves. Empty for an unknown word."""
    return _english().readings.get(word, [])


def english_forms(lemma: str) -> dict[str, str]:
    """A lemma's usual spelling for each tag that it can take. Empty for an unknown lemma."""
    return _english().forms.get(lemma, {})


def english_inflected(lemma: str, tag: str) -> str | None:
    """`gave up` for give up and VBD. A verb's first word inflects, and otherwise the last. None if it cannot."""
    words = lemma.split(" ")
    head = 0 if tag.startswith("VB") else -1
    form = english_forms(words[head]).get(tag)
    if form is None:
        return None
    words[head] = form
    return " ".join(words)


def english_inflected_like(candidate: str, word: str) -> list[str]:
    """A word or lemma in each inflection that `word` may be in: `purchased` for purchases and bought."""
    candidate_lemmas = dict.fromkeys([candidate, *(reading.lemma for reading in english_readings(candidate))])
    forms = (english_inflected(lemma, tag) for _, tag in english_readings(word) for lemma in candidate_lemmas)
    return list(dict.fromkeys(form for form in forms if form))
