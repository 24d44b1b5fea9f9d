"""Inflecting by analogy, for the languages that have simplemma's forms and no grammar of ours."""

from os.path import commonprefix

from parapivot.language.morphology import in_dictionary, lemmas

_MOST_LOST = 3  # letters of a lemma that an ending may replace
_MOST_SHARED = 2  # letters of the stem that count as part of the ending


def lemma_of(word: str, language: str) -> str | None:
    """If it is a listed form of another."""
    (lemma,) = lemmas([word], language)
    return lemma if lemma != word and " " not in word and in_dictionary([word], language)[0] else None


def inflected_alike(answer: str, word: str, lemma: str, language: str) -> str | None:
    """The form of the answer that ends most as the word does. An ending may serve several cases or persons."""
    stem = len(commonprefix([word, lemma]))  # noqa: RUF071 (by characters, as meant)
    endings = [word[start:] for start in range(max(stem - _MOST_SHARED, 1), min(stem + 1, len(word)))]
    forms = [answer[: len(answer) - lost] + ending for ending in endings for lost in range(_MOST_LOST + 1)]
    return next((form for form in forms if lemma_of(form, language) == answer), None)
