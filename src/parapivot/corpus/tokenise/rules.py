"""The tokeniser's rules: Penn Treebank conventions, since the rated phrases follow them.

Tokenising tokenised text changes nothing, so one code path serves raw text, corpora that come
tokenised, rated phrases and queries.
"""

import unicodedata
from functools import cache

import regex

from parapivot.core.languages import base_language

#: Stands for a placeholder or tag in a translation memory. No phrase contains or crosses it.
BOUNDARY = "\ufffc"

_SPELLING = str.maketrans(
    dict.fromkeys("’‘ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑", "-")
    | {"…": "..."}
    | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff\0")  # invisible
)
_TREEBANK_ESCAPES = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_TREEBANK_ESCAPES |= {"``": '"', "''": '"'}

_LETTER = r"[\p{L}\p{M}\p{N}_\u200c\u200d]"
_WORD = rf"{_LETTER}++(?:(?:[-'&]|(?<=\d)[.,:/](?=\d)){_LETTER}++)*+"
_ADDRESS = r"(?:https?://|www\.)[^\s<>\"()\ufffc]*[\w/]"
_INITIALS = r"(?:\p{L}\.){2,}+(?!\p{L})"

_ABBREVIATIONS = {"en": "mr|mrs|ms|dr|prof|st|pp|etc|vs", "fr": "mm?|etc|cf", "de": "usw|bzw|nr|dr"}
#: Clitics that are split from the front of a word (l'|union), and from its end (do|n't, dit|-il).
_PROCLITICS = {
    "fr": r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'",
    "it": r"(?:[cdlmnstv]|un|(?:a|co|da|de|ne|su|que)ll|quest|senz|tutt|anch|dov|com|cos)'",
    "ca": r"[dlmnst]'",
}
_ENCLITICS = {
    "en": r"n't|'(?:s|re|ve|ll|d|m)",
    "fr": r"(?<!rendez|-t)-(?:t-)?(?:je|tu|ils?|elles?|on|nous|vous|ce|ci|là|moi|toi|lui|les?|la|y|en)",
}
#: Europarl strews spaces after apostrophes. Arrow applies these to whole corpora, so they are in RE2 syntax.
SPACING_REPAIRS = {
    "en": (r"(?i)(\pL)[\s\pZ]*['’][\s\pZ]+(s|t|re|ve|ll|d|m)($|[\s\pZ,.;:?!])", r"\1'\2\3"),
    "fr": (r"(?i)(aujourd|quelqu)[\s\pZ]*['’][\s\pZ]+(hui|un)", r"\1'\2"),
}


@cache
def _patterns(language: str) -> tuple[regex.Pattern, regex.Pattern]:
    never = "(?!)"
    enclitic = _ENCLITICS.get(language, never)
    alternatives = [
        _ADDRESS,
        _INITIALS,
        rf"(?:{_ABBREVIATIONS.get(language, never)})\.(?!\.)",
        _PROCLITICS.get(language, never),
        rf"(?:{enclitic})(?!{_LETTER})",
        _WORD,
        r"\.\.\.|--|\X",
    ]
    return (
        regex.compile("|".join(alternatives), regex.IGNORECASE),
        regex.compile(rf"(?r)(?<={_LETTER})(?:{enclitic})$", regex.IGNORECASE),
    )


def respell(text: str) -> str:
    """One spelling for what looks the same: NFC, plain apostrophes and quotes, nothing invisible."""
    return unicodedata.normalize("NFC", text.translate(_SPELLING))


def split_chunk(chunk: str, language: str) -> list[str]:
    """The tokens of a stretch of text without spaces."""
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    if escaped := _TREEBANK_ESCAPES.get(chunk.lower()):
        return [escaped]
    token_pattern, enclitic_pattern = _patterns(language)
    tokens = []
    for token in token_pattern.findall(respell(chunk)):
        enclitics: list[str] = []
        while enclitic := enclitic_pattern.search(token):
            token = token[: enclitic.start()]
            enclitics.append(enclitic.group())
        tokens += [token, *reversed(enclitics)]
    return tokens


def split_tokenized(chunk: str) -> list[str]:
    """Text that is declared tokenised keeps its tokens, since ready-made links count them."""
    return [unicodedata.normalize("NFC", chunk)]


def tokenise_sentence(sentence: str, language: str = "en", tokenized: bool = False) -> list[str]:
    if tokenized:
        return [token for chunk in sentence.split() for token in split_tokenized(chunk)]
    language = base_language(language)
    if language in SPACING_REPAIRS:
        sentence = regex.sub(*SPACING_REPAIRS[language], sentence)
    return [token for chunk in sentence.split() for token in split_chunk(chunk, language)]


def normalise(phrase: str, language: str = "en", tokenized: bool = False) -> str:
    """A phrase as the tables spell it: lower-case tokens with one space between them."""
    return " ".join(tokenise_sentence(phrase, language, tokenized)).lower()


def token_spans(sentence: str, tokens: list[str]) -> list[tuple[int, int]]:
    """The way back: where each of a sentence's tokens starts and ends in it, in characters."""
    # Tokens keep every visible character in order, so it is enough to count those.
    places = []
    for chunk in regex.finditer(r"[^\s\x1c-\x1f]+", sentence):
        if chunk.group().lower() in _TREEBANK_ESCAPES:
            places.append(chunk.span())
            continue
        for place, character in enumerate(chunk.group(), chunk.start()):
            places += [(place, place + 1)] * _decomposed_length(character)
    spans, used = [], 0
    for token in tokens:
        first, used = used, used + _decomposed_length(token)
        spans.append((places[first][0], places[used - 1][1]))
    return spans


def _decomposed_length(text: str) -> int:
    return len(unicodedata.normalize("NFD", text.translate(_SPELLING)))
