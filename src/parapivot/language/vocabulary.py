"""Telling a language's common words from its names."""

from parapivot.language.grammar.forms import forms_of
from parapivot.language.inflection import readings


def is_common_word(word: str, language: str) -> bool:
    """Whether a table of inflections lists a word in lower case. Without a table, none is."""
    forms = forms_of(language)
    return bool(forms.words.readings(word) if forms else readings(word, language))
