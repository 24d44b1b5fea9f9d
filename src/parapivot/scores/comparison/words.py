"""The words of some phrases, each with what the rules and the features ask about it. They need not be in the corpus."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from parapivot.core.arrays import Bools, Floats, Keys
from parapivot.core.keys import phrase_keys
from parapivot.core.text import Text
from parapivot.language.facts import language_facts, word_values
from parapivot.language.morphology import lemmas, stems
from parapivot.language.spelling import respelled, spelling_keys
from parapivot.profile.words import UNKNOWN, Words

_HYPHEN = regex.compile(r"(?<=\p{L})-(?=[\p{L}\p{N}])|(?<=\p{N})-(?=\p{L})")
_NUMERAL = regex.compile(r"(\d+)(?:st|nd|rd|th|e|er|re|ère|ème|º|°)?")
#: A hyphenated word stays whole if it is also written solid, at least this often for each time with the hyphen.
_SOLID_SHARE = 0.1
_COMMON_SHARE = 1e-3  # a word as frequent as this has half the weight of a rare one (Arora et al. 2017)


class PhraseWords:
    """Tokens are split at hyphens too, so that gram-positive and gram-negative differ in one word.

    `parts` has each phrase's words. The arrays have a row for each word of its vocabulary, unless they say otherwise.
    """

    def __init__(self, phrases: pa.Array, known: Words) -> None:
        self.phrases, self.known, self.language = phrases, known, language_facts(known.language)
        tokens = Text.from_lists(pc.split_pattern(phrases, " "))
        split = _split_at_hyphens(tokens.vocabulary, known).select(tokens.tokens)
        self.parts = Text(split.vocabulary, split.tokens, split.offsets[tokens.offsets])
        #: For each place in `parts`: the profile's row of the whole token there, and whether the token starts there.
        self.token_rows = np.repeat(known.rows(tokens.vocabulary)[tokens.tokens], split.lengths)
        self.starts_token = np.zeros(len(split.tokens), bool)
        self.starts_token[split.offsets[:-1]] = True

        vocabulary = self.parts.vocabulary
        self.texts: list[str] = vocabulary.to_pylist()
        self.keys, self.rows = self.parts.word_keys, known.rows(vocabulary)
        self.counts = np.where(self.rows == UNKNOWN, 0, known.counts[self.rows])
        self.spellings = phrase_keys(respelled(vocabulary, self.language.code))
        self.stems = stem_keys(self.texts, self.language.code)
        self.roots = root_keys(self.texts, self.language.code)
        self.punctuation = ~np.array(pc.match_substring_regex(vocabulary, r"[\pL\pN\p{Sc}\p{Sm}%&]"), bool)
        self.negation, self.pronoun = self._among(self.language.negations), self._among(self.language.pronouns)
        self.content = ~(self.punctuation | self.negation | self._among(list(known.function_words)))
        values = [self._value(text) for text in self.texts]
        #: Equal for 2, two and twice; 0 unless a number, a month, a weekday or a letter.
        self.values: Keys = np.where(np.array(values, object) == "", 0, phrase_keys(values))

    @cached_property
    def information(self) -> Floats:
        """From 0 for a very frequent word to 1 for a rare one."""
        return _COMMON_SHARE / (_COMMON_SHARE + self.counts / self.known.total)

    @cached_property
    def phrase_spellings(self) -> tuple[Keys, Keys]:
        """For each phrase: a key for all its spellings, and one that also joins cut-offs with cutoff."""
        spellings = spelling_keys(self.phrases, self.language.code)
        return phrase_keys(spellings), phrase_keys(stems(spellings.to_pylist(), self.language.code))

    def _among(self, listed: list[str]) -> Bools:
        return np.array(pc.is_in(self.parts.vocabulary, pa.array(listed, pa.large_string())), bool)

    def _value(self, word: str) -> str:
        if word.isalpha():
            is_letter = len(word) == 1 and word.islower() and word not in self.known.function_words  # hepatitis b
            return word if is_letter else word_values(self.language.code).get(word, "")
        if numeral := _NUMERAL.fullmatch(word):
            return numeral.group(1).lstrip("0") or "0"
        return word.replace(",", ".") if any(map(str.isdigit, word)) else ""


def stem_keys(words: list[str] | pa.Array, language: str) -> Keys:
    return phrase_keys(stems(respelled(pa.array(words, pa.large_string()), language).to_pylist(), language))


def root_keys(words: list[str], language: str) -> Keys:
    """Of the lemma's stem, which also joins irregular forms."""
    return stem_keys(lemmas(words, language), language)


def _split_at_hyphens(tokens: pa.Array, known: Words) -> Text:
    solid = pc.replace_substring(tokens, "-", "")
    is_solid = known.counts_of(solid) > _SOLID_SHARE * known.counts_of(tokens)
    is_solid &= ~np.array(pc.match_substring_regex(tokens, r"\pN|^-|-$"), bool)
    words = pc.if_else(is_solid, solid, tokens).to_pylist()
    return Text.from_lists([_HYPHEN.split(word) if "-" in word else [word] for word in words])
