"""The French of the example: agreement, adjective order, contraction and elision."""

import re
from functools import cache
from typing import NamedTuple

_FEMININE_ENDINGS = {"eau": "elle", "el": "elle", "eux": "euse", "ien": "ienne", "er": "ère", "e": "e"}
_PLURAL_ENDINGS = {"eau": "eaux", "al": "aux", "s": "s", "x": "x"}
_PARTICIPLE_ENDINGS = {
    "accroître": "accru",
    "acquérir": "acquis",
    "mettre": "mis",
    "battre": "battu",
    "eindre": "eint",
    "endre": "endu",
    "uire": "uit",
    "er": "é",
    "ir": "i",
}
_BEFORE_THE_NOUN = ("nouveau", "ancien", "principal")
_VOWEL = "[aeiouéèêh]"  # the vocabulary has no aspirated h
_ELISION = re.compile(rf"\b(l|d|n|qu)[ea] (?={_VOWEL})")
_LIAISON = re.compile(rf"\b(ce|nouveau) (?={_VOWEL})")
_CONTRACTION = re.compile(r"\b(de|à) (les?) ")
_CONTRACTED = {("de", "le"): "du ", ("de", "les"): "des ", ("à", "le"): "au ", ("à", "les"): "aux "}


class Noun(NamedTuple):
    text: str
    feminine: bool
    plural: bool


@cache
def noun(entry: str) -> Noun:
    """From the vocabulary's `fp villes`."""
    features, text = entry.split(" ", 1)
    return Noun(text, feminine="f" in features, plural="p" in features)


def _with_ending(word: str, endings: dict[str, str], otherwise: str) -> str:
    for old, new in endings.items():
        if word.endswith(old):
            return word.removesuffix(old) + new
    return word + otherwise


@cache
def agree(wording: str, head: Noun) -> str:
    """An adjective, or a phrase in which + marks the word that agrees."""
    if "+" in wording:
        return re.sub(r"(\w+)\+", lambda marked: agree(marked[1], head), wording)
    if head.feminine:
        wording = _with_ending(wording, _FEMININE_ENDINGS, "e")
    return _with_ending(wording, _PLURAL_ENDINGS, "s") if head.plural else wording


@cache
def participle(wording: str) -> str:
    verb, *rest = wording.split()
    return " ".join([_with_ending(verb, _PARTICIPLE_ENDINGS, ""), *rest])


def noun_phrase(head: Noun, adjective: str | None, demonstrative: bool) -> str:
    masculine, feminine, plural = ("ce", "cette", "ces") if demonstrative else ("le", "la", "les")
    determiner = plural if head.plural else feminine if head.feminine else masculine
    if adjective is None:
        return f"{determiner} {head.text}"
    if adjective not in _BEFORE_THE_NOUN:
        return f"{determiner} {head.text} {agree(adjective, head)}"
    return f"{determiner} {agree(adjective, head)} {head.text}"


def finish(sentence: str) -> str:
    """Elision comes before contraction: `de l'accord`, but `du plan`."""
    sentence = _ELISION.sub(r"\1'", " ".join(sentence.split()))
    sentence = _LIAISON.sub(lambda word: "cet " if word[1] == "ce" else "nouvel ", sentence)
    sentence = _CONTRACTION.sub(lambda words: _CONTRACTED[words[1], words[2]], sentence)
    return f"{sentence[0].upper()}{sentence[1:]}."
