"""What a language's table of inflections says of a word, whichever kind of table it has."""

from parapivot.language.grammar.forms import forms_of
from parapivot.language.inflection import readings
from parapivot.language.inventory import PARTS

_PART_OF_TAG = {start: part for part, start in PARTS.items()}


def is_common_word(word: str, language: str) -> bool:
    """Whether the table lists a word in lower case, and so not only as a name. Without a table, none is."""
    forms = forms_of(language)
    return bool(forms.words.readings(word) if forms else readings(word, language))


def lemmas_and_parts(phrase: str, language: str) -> set[tuple[str, str]]:
    """Each lemma that a word or expression may be a form of, with its part of speech."""
    if forms := forms_of(language):
        return {(reading.lemma, reading.tag.part) for reading in forms.readings(phrase)}
    return {(lemma, _PART_OF_TAG[tag[:2]]) for lemma, tag in readings(phrase, language)}
