"""Where a text is in another language than the lexicon's, in which `car` or `chance` is another word."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import regex

from parapivot.core.languages import lower_case
from parapivot.language.facts import function_words, language_facts, languages_with_function_words
from parapivot.language.vocabulary import is_common_word
from parapivot.profile.words import Words

_STRETCH = regex.compile(r"""[^.!?;:«»"“”„\n]+""")
_WORD = regex.compile(r"(?<![\p{L}\p{M}'’])\p{L}[\p{L}\p{M}]*(?:['’](?=\p{L}))?")
_FEWEST_SIGNS = 2


def foreign_ranges(text: str, words: Words) -> Iterator[tuple[int, int]]:
    """Sentences and quotations in which the words of another language outnumber the function words of this one.

    Those are one language's function words; or any unknown words in lower case, if they are half of all.
    """
    language, others = words.language, _others(language_facts(words.language).code)
    for stretch in _STRETCH.finditer(text):
        written = _WORD.findall(stretch[0].replace("’", "'"))
        tokens = [lower_case(word, language) for word in written]
        own = sum(token in words.function_words for token in tokens)
        signs = max(Counter(code for token in tokens for code in others.get(token, ())).values(), default=0)
        unknown = sum(
            each.islower() and each not in words.ids and not is_common_word(each, language) for each in written
        )
        signs = max(signs, unknown if 2 * unknown >= len(tokens) else 0)
        if signs >= _FEWEST_SIGNS and signs > own:
            yield stretch.span()


@cache
def _others(language: str) -> dict[str, list[str]]:
    """Other languages' function words that are no words of this one, if it has a list, each with their languages."""
    found = defaultdict(list)
    for code in languages_with_function_words() if function_words(language) else ():
        for word in function_words(code) - function_words(language):
            if not is_common_word(word, language):
                found[word].append(code)
    return dict(found)
