"""The inflections of words and phrases, in the languages that have a table of them: so far English.

In any other language no word has a reading or a form. Words are in lower case, and tags are the Penn Treebank's,
with VB also for the present tense. The table takes 0.1 s to load, on first use.
"""

import csv
import gzip
from collections import defaultdict
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from parapivot.language.facts import language_facts

#: The tags of a row of LemmInflect's table: the lemma's, then those of its other cells.
_ROW_TAGS = {
    "noun": ("NN", "NNS"),
    "verb": ("VB", "VBD", "VBN", "VBG", "VBZ"),
    "adj": ("JJ", "JJR", "JJS"),
    "adv": ("RB", "RBR", "RBS"),
}
TAGS = [tag for tags in _ROW_TAGS.values() for tag in tags]
#: The bits of the tags that end in -s.
PLURAL_BITS = 1 << TAGS.index("NNS") | 1 << TAGS.index("VBZ")
_BE = ["be", "verb", "was/were", "been", "being", "is"]  # the table leaves the auxiliaries out
_REMEMBERED = 1 << 17


class Reading(NamedTuple):
    """One way to parse a word or phrase."""

    lemma: str
    tag: str


class _Table(NamedTuple):
    forms: dict[str, dict[str, str]]  # by lemma, then by tag
    readings: dict[str, list[Reading]]


@cache
def _table(language: str) -> _Table:
    """Read from LemmInflect's file, since importing that package also imports spaCy wherever it is installed."""
    if not language_facts(language).inflection_table:
        return _Table({}, {})
    package = find_spec("lemminflect")
    assert package and package.origin, "lemminflect is a dependency"
    with gzip.open(Path(package.origin).parent / "resources" / "infl_lu.csv.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row[0].islower() and row[0] != "be"]
    by_lemma: dict[str, dict[str, str]] = defaultdict(dict)
    by_form = defaultdict(list)
    for lemma, part, *cells in [*rows, _BE]:
        if part == "verb":
            cells[1] = cells[1] or cells[0]  # a regular participle is the past tense
        for tag, cell in zip(_ROW_TAGS[part], [lemma, *cells], strict=False):
            spellings = cell.split("/") if cell else []
            for place, spelling in enumerate(spellings):
                by_lemma[lemma].setdefault(tag, spelling)
                if place == 0 or spelling != lemma:  # the table lets most nouns be their own plural as well
                    by_form[spelling].append(Reading(lemma, tag))
    for lemma, tag, form, *wrong in language_facts(language).usual_forms:
        by_form.update({each: [own for own in by_form[each] if own.lemma != lemma] for each in wrong})
        by_lemma[lemma][tag] = form
        if (lemma, tag) not in by_form[form]:
            by_form[form].append(Reading(lemma, tag))
    return _Table(dict(by_lemma), dict(by_form))


def readings(phrase: str, language: str) -> list[Reading]:
    """(leaf, NNS) and (leave, VBZ), and more, for leaves. A phrase has those of its head."""
    known = _table(language).readings
    if " " not in phrase:
        return known.get(phrase, [])
    words = phrase.split(" ")
    return [
        Reading(" ".join([*words[:head], lemma, *words[head + 1 :]]), tag)
        for is_verb in (True, False)
        for head in [_head(words, is_verb, language)]
        for lemma, tag in known.get(words[head], ())
        if tag.startswith("VB") == is_verb
    ]


def with_lemmas(phrase: str, language: str) -> list[str]:
    """The phrase, and then each other lemma that it may be a form of."""
    return list(dict.fromkeys([phrase, *(lemma for lemma, _ in readings(phrase, language))]))


def _head(words: list[str], is_verb: bool, language: str) -> int:
    """A verb inflects in its first word. All else does in its last; or before a complement, as in points of view."""
    if is_verb:
        return 0
    complements = language_facts(language).complements
    return next((at for at in range(len(words) - 2) if words[at + 1] in complements), len(words) - 1)


def forms(lemma: str, language: str) -> dict[str, str]:
    """A word's usual spelling for each tag that it can take."""
    return _table(language).forms.get(lemma, {})


def inflected(lemma: str, tag: str, language: str) -> str | None:
    """`gave up` for give up and VBD. None if it has no such form."""
    words = lemma.split(" ")
    head = _head(words, tag.startswith("VB"), language)
    form = forms(words[head], language).get(tag)
    if form is None:
        return None
    words[head] = form
    return " ".join(words)


@lru_cache(_REMEMBERED)
def tag_bits(phrase: str, language: str) -> int:
    """A bit for each of `TAGS` that a word or phrase may have."""
    return sum({1 << TAGS.index(tag) for _, tag in readings(phrase, language)})


@cache
def false_forms(language: str) -> frozenset[str]:
    """Those of the table that are no words. A lexicon that was inflected by it may list them."""
    wrong = (form for _, _, _, *own in language_facts(language).usual_forms for form in own)
    return frozenset(form for form in wrong if not readings(form, language))


def is_adverb(word: str, language: str) -> bool:
    """And nothing else."""
    return {tag[:2] for _, tag in readings(word, language)} == {"RB"}
