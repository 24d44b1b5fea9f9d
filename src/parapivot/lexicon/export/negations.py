"""Spotting pairs that say the opposite. Pivoting finds them because a negation often goes unaligned."""

from functools import cache
from itertools import product

from parapivot.lexicon.export.variants import same_word

_WORDS = {
    "en": "not n't no non never cannot without neither nor none nothing unable",
    "fr": "pas non sans jamais aucun aucune rien ni impossible",
    "de": "nicht nichts kein keine keiner keinen keinem keines nie niemals ohne weder",
    "es": "no sin nunca jamás ningún ninguno ninguna nada ni",
    "it": "non no senza mai nessun nessuno nessuna niente né",
    "pt": "não sem nunca nenhum nenhuma nada nem",
    "nl": "niet geen nooit zonder niets",
}
_COMMON_PREFIXES = "un in im il ir non dis de des anti"
_PREFIXES = {"en": "mis ab", "fr": "dé dés mal mé", "de": "nicht ent miss", "it": "s", "nl": "on ont niet"}
#: Words, or starts of words with the same remainder: left and right, import and export.
_OPPOSITES = {
    "en": """
        en/dis en/de in/de in/ex im/ex in/out up/down over/under min/max pre/post pre/suf a/de sub/super
        left/right top/bottom upper/lower above/below high/low higher/lower first/last next/previous
        before/after start/end begin/end open/close show/hide add/remove true/false on/off more/less
        horizontal/vertical forward/backward read/write old/new width/height row/column source/destination
        raise/lower undo/redo permanent/temporary
    """,
    "de": """
        ein/aus an/ab auf/ab auf/zu ver/ent im/ex in/ex min/max ober/unter über/unter vor/nach vor/rück
        anfangs/end start/end quell/ziel link/recht links/rechts oben/unten erste/letzte öffnen/schließen
        horizontal/vertikal waagerecht/senkrecht breite/höhe zeile/spalte zeilen/spalten mehr/weniger
        lese/schreib lesen/schreiben
    """,
    "fr": """
        im/ex in/ex en/dé min/max sur/sous gauche/droite haut/bas avant/après premier/dernier
        suivant/précédent début/fin ouvrir/fermer horizontal/vertical plus/moins
    """,
}


def are_opposed(first: str, second: str, language: str) -> bool:
    """Two negations cancel out: `not valid` and `invalid` agree."""
    negations = _WORDS.get(language, "").split()
    sides = [phrase.replace("-", " ").split() for phrase in (first, second)]
    count = sum(word in negations for words in sides for word in words)
    ones, others = (set(words).difference(negations) for words in sides)
    count += any(
        _negates(one, other, language) or _negates(other, one, language)
        for one, other in product(ones - others, others - ones)
    )
    return count % 2 == 1


def _negates(word: str, other: str, language: str) -> bool:
    if language == "en" and word.endswith("less") and same_word(word.removesuffix("less"), other, language):
        return True
    for prefix, opposite in _prefix_pairs(language):
        if word.startswith(prefix) and other.startswith(opposite):
            rest, other_rest = word.removeprefix(prefix), other.removeprefix(opposite)
            if same_word(rest, other_rest, language) if len(rest) > 2 else opposite and rest == other_rest:
                return True
    return False


@cache
def _prefix_pairs(language: str) -> list[tuple[str, str]]:
    negative = f"{_COMMON_PREFIXES} {_PREFIXES.get(language, '')}".split()
    opposed = (pair.partition("/")[::2] for pair in _OPPOSITES.get(language, "").split())
    return [*((prefix, "") for prefix in negative), *opposed]
