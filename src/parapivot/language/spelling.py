"""One key for all the ways of spelling a phrase. A key need not be a word: it is only compared."""

from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc
import regex

from parapivot.language.facts import language_facts

_ENDING = 3  # letters
_compiled = cache(regex.compile)


def respelled(words: pa.Array, language: str) -> pa.Array:
    """Single lower-case words, each in one spelling of the several that it may have."""
    facts = language_facts(language)
    for pattern, replacement in facts.spellings:
        words = pc.replace_substring_regex(words, pattern, replacement)
    if facts.optional_accents == "inner":
        roots, endings = pc.utf8_slice_codeunits(words, 0, -_ENDING), pc.utf8_slice_codeunits(words, -_ENDING)
        return pc.binary_join_element_wise(_unaccented(roots), endings, pa.scalar("", words.type))
    return _unaccented(words) if facts.optional_accents == "all" else words


@lru_cache(1 << 16)
def respelled_word(word: str, language: str) -> str:
    """For one word at a time, where Arrow would compile every pattern anew. Accents stay."""
    for pattern, replacement in language_facts(language).spellings:
        word = _compiled(pattern).sub(replacement, word)
    return word


def spelling_keys(phrases: pa.Array, language: str) -> pa.Array:
    """Equal for colour and color, or e-mail and email, or health care and healthcare. The phrases are normalised."""
    spaced = pc.replace_substring_regex(phrases.cast(pa.large_string()), r"(\pL)-([\pL\pN])|(\pN)-(\pL)", r"\1\3 \2\4")
    lists = pc.split_pattern(spaced, " ")
    words = lists.flatten().dictionary_encode()
    respelt = pa.ListArray.from_arrays(lists.offsets, respelled(words.dictionary, language).take(words.indices))
    return pc.binary_join(respelt, pa.scalar("", pa.large_string()))


def _unaccented(words: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_normalize(words, "NFD"), r"\p{Mn}", "")
