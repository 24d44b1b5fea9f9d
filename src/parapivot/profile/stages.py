"""The workflow's two steps that make the profile, and the class that reads what they wrote."""

from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from parapivot.core.arrays import Floats, Ints, ranges
from parapivot.profile import COMPANY, GRAMMAR, RARE_WORDS, TERMS, USAGE
from parapivot.profile.company import Company, company_of
from parapivot.profile.grammar import Grammar, grammar_of
from parapivot.profile.neighbours import count_neighbours, stream_of
from parapivot.profile.running_text import RunningText, texts_in
from parapivot.profile.storage import COARSE, load, save
from parapivot.profile.terms import Terms, find_terms
from parapivot.profile.translations import Translations, translations_of
from parapivot.profile.usage import Usage, usage_of
from parapivot.profile.words import Words, collect_words
from parapivot.translation.pivot.table import open_tables

_GRAMMAR_WEIGHT = 8


def profile_text(
    bitexts: list[list[Path]], monolingual: list[list[Path]], dictionary: Path | None, language: str, out: Path
) -> None:
    """What the running text says. Each corpus comes as its shards of tokens."""
    occurrences = Counter[str]()
    for shard in texts_in([shard for shards in bitexts for shard in shards]):
        lowered = shard.lowercased()
        occurrences.update(dict(zip(lowered.vocabulary.to_pylist(), lowered.word_counts.tolist(), strict=True)))
    text = RunningText.sampled([*bitexts, *monolingual], language)
    words = collect_words(text, _with_terms(+occurrences, dictionary))
    words.save(out / USAGE, out / RARE_WORDS)
    find_terms(text, words).save(out / TERMS)
    stream = stream_of(text, words)
    del text  # which takes twice the memory
    neighbours = count_neighbours(stream, words)
    save(usage_of(words, neighbours), out / USAGE, COARSE)
    save(company_of(words, neighbours), out / COMPANY)
    save(grammar_of(words, neighbours.bigrams.pairs.matrix(len(words))), out / GRAMMAR)


def _with_terms(occurrences: Counter[str], dictionary: Path | None) -> Counter[str]:
    """A word occurs once in each row that it has to itself. The words of longer terms are known too."""
    terms = pq.read_table(dictionary / "targets.parquet").to_pydict() if dictionary else defaultdict(list)
    for term, rows in zip(terms["phrase"], terms["occurrences"], strict=True):
        occurrences.update(dict.fromkeys(term.split(" "), 0 if " " in term else rows))
    return occurrences


def profile_translations(
    profile: Path,
    words: list[Path],
    phrases: list[Path],
    dictionary: Path | None,
    pivot_languages: list[str],
    out: Path,
) -> None:
    """What the count tables say. `profile` is what `profile_text` wrote."""
    known = Profile(profile, out)
    tables = open_tables(words), open_tables(phrases), open_tables([dictionary] if dictionary else [])
    save(translations_of(known.words, known.grammar.endings, *tables, pivot_languages), out)


class Profile:
    """Each part is read when it is first asked for."""

    def __init__(self, text: Path, translations: Path) -> None:
        self._text, self._translations = text, translations

    @cached_property
    def words(self) -> Words:
        return Words.load(self._text / USAGE, self._text / RARE_WORDS)

    @cached_property
    def usage(self) -> Usage:
        return load(Usage, self._text / USAGE)

    @cached_property
    def terms(self) -> Terms:
        return Terms.load(self._text / TERMS)

    @cached_property
    def company(self) -> Company:
        return load(Company, self._text / COMPANY)

    @cached_property
    def grammar(self) -> Grammar:
        return load(Grammar, self._text / GRAMMAR)

    @cached_property
    def translations(self) -> Translations:
        return load(Translations, self._translations)

    def agreement(self, firsts: Ints, seconds: Ints) -> Floats:
        """How well two words' inflections agree, by their endings. Only differences mean anything."""
        grammar, is_lemma = self.grammar, self.words.is_lemma
        endings = grammar.endings[firsts], grammar.endings[seconds]
        likeness = (is_lemma[firsts] == is_lemma[seconds]) + grammar.common_tails(firsts, seconds)
        by_endings = self.translations.between_endings[endings] + _GRAMMAR_WEIGHT * grammar.between_endings[endings]
        return by_endings + likeness / 2

    def forms_of(self, lemmas: Ints) -> tuple[Ints, Ints]:
        """All forms of some lemmas, end to end, and how many each has."""
        forms = self.words.forms
        lengths = np.diff(forms.indptr)[lemmas]
        return forms.indices[ranges(forms.indptr[lemmas], lengths)], lengths
