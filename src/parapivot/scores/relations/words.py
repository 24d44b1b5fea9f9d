"""The words of the evidence's phrases, each with what the rules ask about it."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from parapivot.core.arrays import Bools, Ints, Keys
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import lemmas, stems
from parapivot.core.stop_words import stop_words
from parapivot.core.text import Text
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.relations.language import Language, language_facts
from parapivot.scores.relations.spelling import respelled

_HYPHEN = regex.compile(r"(?<=\p{L})-(?=[\p{L}\p{N}])|(?<=\p{N})-(?=\p{L})")
_NUMERAL = regex.compile(r"(\d+)(?:st|nd|rd|th|e|er|re|ère|ème|º|°)?")
#: A hyphenated word stays whole if it is also written solid, at least this often for each time with the hyphen.
_SOLID_SHARE = 0.1
#: Where a language has no list of function words, the words above this share of the text stand in.
_FUNCTION_SHARE = 0.003


class Words(NamedTuple):
    """Phrases are split at hyphens too, so that gram-positive and gram-negative differ in one word."""

    phrases: Text
    texts: list[str]  # this and the rest have a row for each word of `phrases`
    lemmas: list[str]
    keys: Keys
    counts: Ints  # in the monolingual text
    spellings: Keys
    stems: Keys
    roots: Keys  # the lemma's stem, which also joins irregular forms
    values: Keys  # equal for 2, two and twice; 0 unless a number, a month, a weekday or a letter
    punctuation: Bools
    negation: Bools
    content: Bools  # none of the last two, and no function word


def language_of(evidence: Evidence) -> Language:
    return language_facts(evidence.scoring.language)


@once
def words_of(evidence: Evidence) -> Words:
    language, phrases = language_of(evidence), _split_at_hyphens(evidence)
    texts, counts = phrases.vocabulary.to_pylist(), evidence.unigrams().counts_of(phrases.word_keys)
    base_forms = lemmas(texts, language.code)
    punctuation = ~np.array(pc.match_substring_regex(phrases.vocabulary, r"[\pL\pN\p{Sc}\p{Sm}%&]"))
    negation = np.array([text in language.negations for text in texts], bool)
    if listed := stop_words(language.code):
        function = np.array([text in listed for text in texts], bool)
    else:
        function = counts > _FUNCTION_SHARE * evidence.unigrams().total
    values = [_value(text, language, is_function) for text, is_function in zip(texts, function, strict=True)]
    return Words(
        phrases,
        texts,
        base_forms,
        phrases.word_keys,
        counts,
        phrase_keys(respelled(phrases.vocabulary, language.code)),
        _stem_keys(texts, language),
        _stem_keys(base_forms, language),
        np.where(np.array(values, object) == "", 0, phrase_keys(values)),
        punctuation,
        negation,
        ~(punctuation | negation | function),
    )


def root_keys(words: list[str], language: Language) -> Keys:
    return _stem_keys(lemmas(words, language.code), language)


def _stem_keys(words: list[str], language: Language) -> Keys:
    spellings = respelled(pa.array(words, pa.large_string()), language.code)
    return phrase_keys(stems(spellings.to_pylist(), language.code))


def _split_at_hyphens(evidence: Evidence) -> Text:
    phrases, counts_of = evidence.words(), evidence.unigrams().counts_of
    solid = pc.replace_substring(phrases.vocabulary, "-", "")
    is_solid = counts_of(phrase_keys(solid)) > _SOLID_SHARE * counts_of(phrases.word_keys)
    is_solid &= ~np.array(pc.match_substring_regex(phrases.vocabulary, r"\pN|^-|-$"))
    words = pc.if_else(is_solid, solid, phrases.vocabulary).to_pylist()
    parts = Text.from_lists([_HYPHEN.split(word) if "-" in word else [word] for word in words]).select(phrases.tokens)
    return Text(parts.vocabulary, parts.tokens, parts.offsets[phrases.offsets])


def _value(word: str, language: Language, is_function: bool) -> str:
    if word.isalpha():
        is_letter = len(word) == 1 and word.islower() and not is_function  # hepatitis b
        return word if is_letter else language.values.get(word, "")
    if numeral := _NUMERAL.fullmatch(word):
        return numeral.group(1).lstrip("0") or "0"
    return word.replace(",", ".") if any(map(str.isdigit, word)) else ""
