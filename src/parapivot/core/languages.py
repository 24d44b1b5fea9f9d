"""Language codes, and what depends on them in every stage."""

import re

#: Their tokens and casing are those of the rated phrases and of published results, and never change.
FIXED_LANGUAGES = ("en", "fr")

_DOTTED_I = str.maketrans({"İ": "i"})  # Python would leave the dot behind, as a mark of its own
_TURKIC_I = str.maketrans({"İ": "i", "I": "ı"})
_TURKIC = {"tr", "az", "crh", "gag"}
_IRISH_PREFIX = re.compile(r"(?<!\S)[nt](?=[AEIOUÁÉÍÓÚ])")  # nAthair is n-athair, and nathair another word


def base_language(code: str) -> str:
    """`en` for `EN-us` or `en_GB`."""
    return re.split("[-_@.]", code.lower())[0]


def lower_case(text: str, language: str) -> str:
    """As the language itself writes it: Turkish `Işık` is `ışık`."""
    return lower_case_all([text], language)[0]


def lower_case_all(texts: list[str], language: str) -> list[str]:
    language = base_language(language)
    if language == "ga":
        texts = [_IRISH_PREFIX.sub(r"\g<0>-", text) for text in texts]
    if language not in FIXED_LANGUAGES:
        capitals = _TURKIC_I if language in _TURKIC else _DOTTED_I
        texts = [text.translate(capitals) if "İ" in text or "I" in text else text for text in texts]
    return [text.lower() for text in texts]
