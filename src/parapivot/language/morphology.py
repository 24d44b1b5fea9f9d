"""Stems and lemmas in many languages. Words are in lower case.

Stems cost nothing to load. A language's lemmas take from 0.3 s (English) to 2 s (German), on first use.
"""

from collections import defaultdict
from collections.abc import Sequence

import Stemmer

from parapivot.core.languages import base_language

_STEMMER_CODES = {"nb": "no", "nn": "no"}
_LEMMATISER_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}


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


def forms_by_lemma(language: str) -> dict[str, set[str]]:
    """All that simplemma lists. A lemma has its capital, which tells a German noun from a verb."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    forms, code = defaultdict(set), _dictionary_code(language)
    for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items() if code else ():
        forms[lemma].add(form.lower())
    return dict(forms)


def _dictionary_code(language: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _LEMMATISER_CODES.get(base_language(language), base_language(language))
    return code if code in SUPPORTED_LANGUAGES else None
