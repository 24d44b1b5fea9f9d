"""The presets as filters, so that the report can say why each row is not a synonym."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.config import Synonyms
from parapivot.lexicon.export.filters import (
    SIDES,
    Filter,
    below,
    is_untranslated,
    on_either_side,
    standard_settings,
    stop_word_at_edge,
)
from parapivot.lexicon.export.synonyms import OBJECTIONS, SAME_MEANING

#: The least confidence of each.
PRESETS = {"precise": 0.7, "balanced": 0.45, "broad": 0.3}
DEFAULT_PRESET = "balanced"
_WORD = r"[\pL\pN][\pL\pM\pN\x{200c}\x{200d}'&-]*"
#: The relations that come back when the user switches a setting off.
_WAIVERS = {"variants": ["form", "fragment"], "negations": ["opposite"]}


def term_filters(settings: Synonyms, language: str) -> list[Filter]:
    """Phrases that nobody searches for. Each check gives way to its setting, whether that is on or off."""
    filters = {
        "symbols": Filter("--preset", "punctuation, or a number alone", partial(on_either_side, _is_not_words)),
        "stop_words": Filter("--preset", "a stop word at an edge", partial(_has_loose_end, language)),
        "pivot_words": Filter("--preset", "a word of a pivot language", is_untranslated),
    }
    return [check for name, check in filters.items() if getattr(settings, name) is None]


def preset_filters(preset: str, settings: Synonyms, language: str) -> list[Filter]:
    least = PRESETS[preset]
    waived = [
        relation for name, relations in _WAIVERS.items() if getattr(settings, name) is False for relation in relations
    ]
    meaning = [
        Filter("--preset", "a form, a fragment, an opposite or only related", _has_other_relation),
        Filter(f"--preset {preset}", f"confidence below {least:g}", partial(below, ["confidence"], least)),
    ]
    return [
        *(check.sparing(lambda rows: rows["in_text"]) for check in term_filters(settings, language)),
        *(check.sparing(partial(_is_well_attested, waived)) if waived else check for check in meaning),
        *(Filter("--preset", reason, partial(_has_objection, reason)) for reason in OBJECTIONS),
    ]


def _has_loose_end(language: str, rows: pa.Table) -> pa.ChunkedArray:
    """A verb's particle is none: turn off, carry out."""
    verbs = {side: pc.replace_substring_regex(rows[side], r"^(\S+) (up|down|out|off)$", r"\1") for side in SIDES}
    return stop_word_at_edge(language, pa.table(verbs))


def _is_well_attested(relations: list[str], rows: pa.Table) -> pa.ChunkedArray:
    """`swap` is low for these relations by design, so the limits of a lexicon without it stand in."""
    limits = standard_settings(None)
    rare = below(["support"], limits.min_support or 0, rows)
    unlikely = below(["bip", "bip_reverse"], limits.min_probability or 0, rows)
    return pc.and_not(pc.is_in(rows["relation"], pa.array(relations)), pc.or_(rare, unlikely))


def _has_objection(reason: str, rows: pa.Table) -> pa.ChunkedArray:
    return pc.equal(rows["objection"], reason).fill_null(False)


def _has_other_relation(rows: pa.Table) -> pa.ChunkedArray:
    return pc.invert(pc.is_in(rows["relation"], pa.array(SAME_MEANING)))


def _is_not_words(phrases: pa.ChunkedArray) -> pa.ChunkedArray:
    only_words = pc.match_substring_regex(phrases, f"^{_WORD}( '?{_WORD})*$")
    return pc.invert(pc.and_(only_words, pc.match_substring_regex(phrases, r"\pL")))
