"""Which language some text is in, by its function words."""

from collections import Counter
from collections.abc import Iterable

import regex

from parapivot.corpus.tokenise.rules import respell
from parapivot.language.facts import function_words, languages_with_function_words

_WORD = regex.compile(r"\p{L}+")
_LANGUAGES = languages_with_function_words()
_IN_HOW_MANY_LISTS = Counter(word for language in _LANGUAGES for word in function_words(language))


def evident_language(sentences: Iterable[str]) -> str | None:
    """The language whose function words fill the text, if one clearly does."""
    words = Counter(_WORD.findall(respell(" ".join(sentences)).lower()))
    # Neighbouring languages share many function words, so only those in a single list vote.
    votes = Counter(
        {
            language: sum(
                words[word] for word in function_words(language) & words.keys() if _IN_HOW_MANY_LISTS[word] == 1
            )
            for language in _LANGUAGES
        }
    )
    (best, best_votes), (_, next_votes) = votes.most_common(2)
    found = function_words(best) & words.keys()
    is_frequent = len(found) >= 3 and sum(words[word] for word in found) >= 0.15 * words.total()
    return best if is_frequent and best_votes >= max(2, 3 * next_votes) else None
