"""One key for all the ways of spelling a phrase. A key need not be a word: it is only compared."""

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.languages import base_language

#: Patterns for one word, in RE2's syntax, with their replacements. They apply in order. \pL is slow to compile.
_ANY = [(r"(\pL)\.", r"\1"), ("œ", "oe"), ("æ", "ae"), ("ё", "е")]
_RULES = {
    "en": [
        (r"^[ao]e([a-z]{4})", r"e\1"),  # oedema
        (r"([a-z])[ao]e([^sdr][a-z]|[sr][a-z]{3}|d[a-z]{2}|a$)", r"\1e\2"),  # haemoglobin, but not shoes
        (r"([a-z][a-eg-z])our(s|ed|ing|a[bl][a-z]*|i[ts][a-z]*|less|ful|hoods?|ly|ers?|igen[a-z]*)?$", r"\1or\2"),
        (r"([a-z]{3}[iy])s(e[sdr]?|ers|ing|ation[a-z]*|able)$", r"\1z\2"),
        (r"([a-z]{2}[tbv])re(s?)$", r"\1er\2"),
        (r"centred$", "centered"),
        (r"([a-z]{3})ogue(s?)$", r"\1og\2"),
        (r"([a-z]{3}[aeio]|^fue|^dia)ll(ed|ing|[eo]rs?|ous|ment|s)?$", r"\1l\2"),  # labelled, but not filled
        (r"^(def|off|lic|pret)ence", r"\1ense"),
        (r"(dg|^ag)e(ments?|ing)$", r"\1\2"),
        (r"gramme(s?)$", r"gram\1"),
        (r"^focuss", "focus"),
        (r"^(m|sm)ould", r"\1old"),
        (r"^(toward|backward|afterward|onward|upward|downward)s$", r"\1"),
        (r"^n't$", "not"),
        *[
            (f"^{british}", american)
            for british, american in [
                ("practis", "practic"), ("practiz", "practic"), ("sulph", "sulf"), ("leuc", "leuk"), ("grey", "gray"),
                ("aluminium", "aluminum"), ("tyre", "tire"), ("sceptic", "skeptic"), ("cheque", "check"),
                ("plough", "plow"), ("artefact", "artifact"), ("enquir", "inquir"), ("aeroplane", "airplane"),
                ("jeweller", "jewelr"), ("speciality", "specialty"), ("disc$", "disk"), ("discs$", "disks"),
                ("skilful", "skillful"), ("wilful", "willful"), ("adviser", "advisor"), ("advizer", "advisor"),
            ]
        ],
    ],
    "de": [("ß", "ss"), ("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ph", "f"), (r"nti(al|ell)", r"nzi\1")],
    "fr": [("^clef", "clé"), ("èrent$", "errent")],  # diffèrent is not différent
}  # fmt: skip
#: An accent is optional here, unless it tells short words or endings apart: sur and sûr, traite and traité.
_LOOSE_ACCENTS = ("en", "fr", "it", "nl")
_ENDING = 3


def respelled(words: pa.Array, language: str) -> pa.Array:
    """Single lower-case words, each in one spelling of the several that it may have."""
    language = base_language(language)
    for pattern, replacement in _ANY + _RULES.get(language, []):
        words = pc.replace_substring_regex(words, pattern, replacement)
    if language not in _LOOSE_ACCENTS:
        return words
    if language == "en":
        return _unaccented(words)
    roots, endings = pc.utf8_slice_codeunits(words, 0, -_ENDING), pc.utf8_slice_codeunits(words, -_ENDING)
    return pc.binary_join_element_wise(_unaccented(roots), endings, pa.scalar("", words.type))


def spelling_keys(phrases: pa.Array, language: str) -> pa.Array:
    """Equal for colour and color, or e-mail and email, or health care and healthcare. The phrases are normalised."""
    spaced = pc.replace_substring_regex(phrases.cast(pa.large_string()), r"(\pL)-([\pL\pN])|(\pN)-(\pL)", r"\1\3 \2\4")
    lists = pc.split_pattern(spaced, " ")
    words = lists.flatten().dictionary_encode()
    respelt = pa.ListArray.from_arrays(lists.offsets, respelled(words.dictionary, language).take(words.indices))
    return pc.binary_join(respelt, pa.scalar("", pa.large_string()))


def _unaccented(words: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_normalize(words, "NFD"), r"\p{Mn}", "")
