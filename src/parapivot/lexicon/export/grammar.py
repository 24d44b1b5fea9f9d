"""Spotting pairs that could not stand in each other's place, from their endings and word order alone."""

import regex

#: One group for each inflection that both phrases must have, or neither.
_ENDINGS = {
    "en": regex.compile(r"(\w\wing\b)|(\w[^\We]ed\b)|(\w[^\Wisu]s\b)"),
    "de": regex.compile(r"(\w\we[lr]?n\b)"),  # infinitives, and most plurals and oblique cases
    "fr": regex.compile(r"(\w\w[sx]\b)"),
}
_IRREGULAR = {
    "en": regex.compile(
        r"\b(?:broken|built|chosen|done|drawn|forbidden|found|given|held|hidden|kept|known|lost|made|seen"
        r"|sent|shown|taken|undone|unknown|written)\b"
    )
}


def forms_disagree(first: str, second: str, language: str) -> bool:
    ones, others = first.split(), second.split()
    shared = set(ones) & set(others)
    if len(ones) == len(others) and any(ones.index(word) != others.index(word) for word in shared):
        return True  # two windows on one sentence: `partition name`, `set partition`
    return _inflections(first, language) != _inflections(second, language)


def _inflections(phrase: str, language: str) -> set[int | None]:
    if language in _IRREGULAR:
        phrase = _IRREGULAR[language].sub("participled", phrase)
    matches = _ENDINGS[language].finditer(phrase) if language in _ENDINGS else ()
    return {match.lastindex for match in matches}
