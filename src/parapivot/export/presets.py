"""The presets as filters, so that the report can say why each row is not a synonym."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.export.filters import Filter, below, on_either_side
from parapivot.export.synonyms import OBJECTIONS, SAME_MEANING
from parapivot.language.facts import language_facts

#: The least confidence of each.
PRESETS = {"precise": 0.7, "balanced": 0.45, "broad": 0.3}
DEFAULT_PRESET = "balanced"
_WORD = r"[\pL\pN][\pL\pM\pN\x{200c}\x{200d}'&-]*"


def term_filters(language: str) -> list[Filter]:
    """Phrases that nobody searches for."""
    return [
        Filter("--preset", "punctuation, or a number alone", partial(on_either_side, _is_not_words)),
        Filter("--preset", "a stop word at an edge", partial(on_either_side, partial(_has_loose_end, language))),
        Filter("--preset", "a word of a pivot language", lambda rows: rows["untranslated"].fill_null(False)),
    ]


def preset_filters(preset: str, language: str) -> list[Filter]:
    least = PRESETS[preset]
    return [
        *(check.sparing(lambda rows: rows["in_text"]) for check in term_filters(language)),
        Filter("--preset", "a form, a fragment, an opposite, an alternative or only related", _has_other_relation),
        Filter(f"--preset {preset}", f"confidence below {least:g}", partial(below, "confidence", least)),
        *(Filter("--preset", reason, partial(_has_objection, reason)) for reason in OBJECTIONS),
    ]


def _has_loose_end(language: str, phrases: pa.ChunkedArray) -> pa.ChunkedArray:
    """A verb's particle is none: turn off, carry out."""
    facts = language_facts(language)
    phrases = pc.replace_substring_regex(phrases, rf"^(\S+) ({'|'.join(facts.particles)})$", r"\1")
    listed = pa.array(sorted(facts.function_words), phrases.type)
    return pc.or_(*(pc.is_in(pc.replace_substring_regex(phrases, rest, ""), listed) for rest in (" .*", ".* ")))


def _has_objection(reason: str, rows: pa.Table) -> pa.ChunkedArray:
    return pc.equal(rows["objection"], reason).fill_null(False)


def _has_other_relation(rows: pa.Table) -> pa.ChunkedArray:
    return pc.invert(pc.is_in(rows["relation"], pa.array(SAME_MEANING)))


def _is_not_words(phrases: pa.ChunkedArray) -> pa.ChunkedArray:
    only_words = pc.match_substring_regex(phrases, f"^{_WORD}( '?{_WORD})*$")
    return pc.invert(pc.and_(only_words, pc.match_substring_regex(phrases, r"\pL")))
