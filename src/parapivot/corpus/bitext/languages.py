"""Which language a label, a file name or some text stands for."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import regex

from parapivot.core.languages import base_language
from parapivot.core.stop_words import LANGUAGES, stop_words
from parapivot.corpus.bitext.parts import plain_name
from parapivot.corpus.tokenise.rules import respell

_CODES = """
    af am ar as az be bg bn bo br bs ca cs cy da de el en eo es et eu fa fi fo fr fy ga gd gl gu ha he hi hr
    ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no
    oc or pa pl ps pt ro ru rw sd si sk sl sn so sq sr st su sv sw ta te tg th ti tk tl tr tt ug uk ur uz vi
    wo xh yi yo zh zu
"""
_NAMES = """
    ar ara arabic, bg bul bulgarian, ca cat catalan, cs ces czech, da dan danish dansk, de deu ger german
    deutsch, el ell greek, en eng english, es spa spanish español, et estonian, fa persian, fi finnish suomi,
    fr fra fre french français francais, he heb hebrew, hi hin hindi, hr hrv croatian, hu hun hungarian,
    id ind indonesian, it ita italian italiano, ja jpn japanese, ko kor korean, lt lithuanian, lv latvian,
    nl nld dutch nederlands, no norwegian norsk, pl pol polish polski, pt por portuguese português,
    ro ron romanian, ru rus russian русский, sk slk slovak, sl slv slovenian, sv swe swedish svenska,
    th tha thai, tr tur turkish, uk ukr ukrainian, vi vietnamese, zh zho cmn chinese
"""
_CODE_OF = {code: code for code in _CODES.split()}
_CODE_OF |= {name: names[0] for names in map(str.split, _NAMES.split(",")) for name in names}
_LOCALE = regex.compile(r"(\p{L}+)(?:[-_](?:[a-z]{2}|\d{3}|latn|cyrl|han[st]))*(?:@\w+)?")
_WORD = regex.compile(r"\p{L}+")
_IN_HOW_MANY_LISTS = Counter(word for language in LANGUAGES for word in stop_words(language))


def named_language(label: str) -> str | None:
    """`fr` for `FR-ca`, `fra` or `French`. None for a label that is not a well-known language."""
    locale = _LOCALE.fullmatch(respell(label).strip().lower())
    return _CODE_OF.get(locale[1]) if locale else None


def language_code(code: str) -> str:
    """One spelling for a code that is known to be a language's, however rare."""
    return named_language(code) or base_language(code.strip())


def languages_in_name(path: Path) -> list[str]:
    """`en` and `fr` for `corpus.en-fr.tsv` or `corpus.enfr`; `fr` alone for `fra.txt`."""
    pieces = plain_name(path).name.lower().split(".")
    for piece in reversed(pieces):
        words = [piece[:2], piece[2:]] if len(piece) == 4 else regex.split("[-_]", piece)[-2:]
        if len(set(words)) == 2 and all(word in _CODE_OF for word in words):
            return [_CODE_OF[word] for word in words]
    return [_CODE_OF[piece] for piece in pieces if piece in _CODE_OF][-1:]


def side_of(path: Path) -> tuple[Path, str | None]:
    """`train` and `fr` for `train.fr`, `train.fr.xz`, `train.fr.txt` or `train_fr.txt`."""
    name = plain_name(path).name
    stem, _, label = name.removesuffix(".txt").rpartition(".")
    if name.endswith(".txt") and not named_language(label):
        stem, _, label = name.removesuffix(".txt").replace("-", "_").rpartition("_")
    is_pair = label.islower() and "-" in label and all(map(named_language, label.split("-")))
    return path.parent / stem, None if is_pair else named_language(label)


def evident_language(sentences: Iterable[str]) -> str | None:
    """The language whose function words fill the text, if one clearly does."""
    words = Counter(_WORD.findall(respell(" ".join(sentences)).lower()))
    # Neighbouring languages share many function words, so only those in a single list vote.
    votes = Counter(
        {
            language: sum(words[word] for word in stop_words(language) if _IN_HOW_MANY_LISTS[word] == 1)
            for language in LANGUAGES
        }
    )
    (best, best_votes), (_, next_votes) = votes.most_common(2)
    found = stop_words(best) & words.keys()
    is_frequent = len(found) >= 3 and sum(words[word] for word in found) >= 0.15 * words.total()
    return best if is_frequent and best_votes >= max(2, 3 * next_votes) else None
