"""The workflow's step that makes a language's table of inflections. It learns from no tagged text."""

from os.path import commonprefix
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from parapivot.core.arrays import Floats
from parapivot.corpus.dictionary.cognates import borrowed_terms
from parapivot.corpus.dictionary.dsl import read_entries
from parapivot.corpus.dictionary.foreign_terms import foreign_terms
from parapivot.experiments.training.forms.lexemes import Lexeme, lexemes_of
from parapivot.language.frequency import frequencies
from parapivot.language.grammar.forms import Forms
from parapivot.language.grammar.rules import grammar_of
from parapivot.language.grammar.table import Table, table_path
from parapivot.language.grammar.tagging import NAME, small_words, word_kinds
from parapivot.profile import USAGE
from parapivot.profile.storage import load
from parapivot.profile.usage import Usage
from parapivot.profile.words import Words

_ROUNDS_FOR_WEIGHTS, _ROUNDS_FOR_LIFTS = 30, 8
_WORDS = 1e9  # a level is of the count in so many
_LEAST_SHARE = 0.3  # of its uses are taken to be in the forms that a word has
_UNLISTED = 2e-9
_CHANCE_MEETINGS = 0.5  # added to what is seen and to what is expected


def inflection_table(files: dict[str, Path], profile: Path, language: str, out: Path) -> None:
    """`files` are Wiktionary's, and `profile` is of a text in the language."""
    grammar = grammar_of(language)
    assert grammar, "the config asks only for languages that have one"
    entries = {name: read_entries(path) for name, path in files.items()}
    own = foreign_terms(entries, language)
    terms = pd.concat([own, borrowed_terms(entries, own, language)], ignore_index=True)
    table = _table(lexemes_of(terms, grammar, language), language)
    kinds, lifts = _lifts(Forms(table, language), profile / USAGE)
    (out / "models").mkdir()
    table._replace(kinds=kinds, lifts=_rounded(lifts)).save(table_path(out / "models", language))


def _table(lexemes: list[Lexeme], language: str) -> Table:
    lexemes = sorted(lexemes, key=lambda lexeme: lexeme.lemma)
    tags = {tag: number for number, tag in enumerate(sorted({tag for lexeme in lexemes for tag in lexeme.forms}))}
    paradigms: dict[tuple[tuple[int, str, str], ...], int] = {}
    paradigm_ids, cells = [], []
    for row, (lemma, forms, _) in enumerate(lexemes):
        cuts = [len(commonprefix([lemma, form])) for form in forms.values()]  # noqa: RUF071 (by characters)
        changes = ((tags[tag], lemma[cut:], form[cut:]) for (tag, form), cut in zip(forms.items(), cuts, strict=True))
        paradigm_ids.append(paradigms.setdefault(tuple(changes), len(paradigms)))
        cells += [(row, tags[tag], form) for tag, form in forms.items()]
    weights, shares = _weights(pd.DataFrame(cells, columns=["row", "tag", "form"]), lexemes, language)
    levels = np.log2(weights * _WORDS).round().astype(int).tolist()
    lemmas = [lexeme.lemma for lexeme in lexemes]
    return Table(list(tags), _rounded(shares), list(map(list, paradigms)), lemmas, paradigm_ids, levels, [], [])


def _weights(cells: pd.DataFrame, lexemes: list[Lexeme], language: str) -> tuple[Floats, Floats]:
    """By EM, so that a form's frequency is the sum over its readings of the word's weight times the tag's share."""
    rows, tags, (forms, texts) = cells["row"].to_numpy(), cells["tag"].to_numpy(), cells["form"].factorize()
    seen = frequencies(texts, language).astype(float) + _UNLISTED / np.bincount(rows)[rows].mean()
    weights, shares = np.array([lexeme.rows for lexeme in lexemes], float), np.ones(tags.max() + 1)
    parts = pd.factorize(np.array([next(iter(lexemes[row].forms)).part for row in rows[np.unique(tags, True)[1]]]))[0]
    for _ in range(_ROUNDS_FOR_WEIGHTS):
        expected = weights[rows] * shares[tags]
        counts = seen[forms] * expected / np.bincount(forms, expected)[forms]
        shares = np.bincount(tags, counts) / np.bincount(tags, weights[rows])
        shares /= np.bincount(parts, shares)[parts]
        weights = np.bincount(rows, counts) / np.bincount(rows, shares[tags]).clip(min=_LEAST_SHARE)
    return weights.clip(min=1 / _WORDS), shares


def _lifts(forms: Forms, usage: Path) -> tuple[list[str], Floats]:
    """By EM over the text's bigrams. The words that have only one kind show which kinds go together."""
    words, small = Words.load(usage), small_words(forms)
    texts = np.where(words.name_shares > 0.5, NAME, words.texts.to_pylist())
    chances = pd.DataFrame([word_kinds(text.replace("UNKNOWN", NAME), forms, small) for text in texts])
    chances = chances.sort_index(axis=1).fillna(0)
    of_words, bigrams = chances.to_numpy(), load(Usage, usage).bigrams
    (firsts, seconds), lifts = bigrams.words(), np.ones((chances.shape[1],) * 2)
    following = sparse.csr_array(of_words)[seconds].tocoo()
    for _ in range(_ROUNDS_FOR_LIFTS):
        terms = (of_words @ lifts)[firsts[following.row], following.col] * following.data
        weights = sparse.csr_array(
            (bigrams.counts / np.bincount(following.row, terms), (firsts, seconds)), (len(words),) * 2
        )
        seen = lifts * (of_words.T @ (weights @ of_words))
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
        lifts = (seen + _CHANCE_MEETINGS) / (expected + _CHANCE_MEETINGS)
    return list(chances.columns), lifts


def _rounded(values: Floats) -> list:
    return np.vectorize(lambda value: float(f"{value:.2g}"))(values).tolist()
