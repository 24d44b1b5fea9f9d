"""What Wiktionary says of the terms of a language other than English."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.corpus.dictionary.dsl import glosses, translations
from parapivot.corpus.dictionary.rows import ROWS, with_column
from parapivot.language.facts import language_facts

_MARK = "\ue000"  # of private use: it stands before a gender while the other markup is stripped
_GENDER = r"\[p\]<([mfn](?:-[mfn])?(?:-p)?|p)>\[/p\]"
_VOWEL_POINTS = "[\u064b-\u0652\u0670\u05b0-\u05bd\u05c1\u05c2]"  # Arabic and Hebrew text does without
_UNUSUAL = r"\\\[[^\]]*\b(obsolete|archaic|dated|rare|vulgar|offensive|nonstandard|dialectal)\b"
_UNUSUAL_TERM = rf"[^,;]*{_UNUSUAL}[^\]]*\][^,;]*"
_COARSE = r"\\\[[^\]]*\b(slang|colloquial|pejorative|derogatory)\b"
_NO_MEANING = r"(?i)^(gerund|variant|abbreviation|contraction|initialism|common misspelling|eye dialect) of "
_OTHER_NAME = r"(?i)^(?:alternative (?:form|spelling)|variant|synonym) of ([^,;(]+)$"
_REFLEXIVE = r"(?i)^reflexive [a-z ]*form of [^,;]+[,;]"


def foreign_terms(entries: dict[str, pa.Table], language: str) -> pd.DataFrame:
    """Rows of `term`, the English `headword`, `part`, `sense` and `gender`. A gloss has no sense.

    `entries` are by file. A gender is some of the letters m, f, n and, for a plural, p.
    """
    parts = [ROWS.empty_table()]
    if translated := entries.get(f"en-{language}"):
        cells = pc.replace_substring(translated["translations"], "،", ",")
        cells = pc.replace_substring_regex(cells, f"{_UNUSUAL_TERM}|{_VOWEL_POINTS}", "")
        marked = pc.replace_substring_regex(cells, _GENDER, rf"{_MARK}\1")
        parts.append(translations(with_column(translated, "translations", marked), language))
    if glossed := entries.get(f"{language}-en"):
        parts.append(glosses(_marked_headwords(_usual_senses(glossed), language), language))
    rows = pa.concat_tables(parts).to_pandas().rename(columns={"target": "headword"})
    rows["term"] = rows["pivot"].str.replace(rf"\s*{_MARK}[mfnp-]+", "", regex=True).str.strip()
    rows["gender"] = rows["pivot"].str.replace(rf"{_MARK}([mfn]?)-?([mfn]?)-?(p?)|.", r"\1\2\3", regex=True)
    rows["headword"] = rows["headword"].str.lower()
    rows = rows[rows["term"].str.fullmatch(r"\pL[\pL\pM\pN'’ .\x{200c}-]*")]
    return _with_other_names(rows[["term", "headword", "part", "sense", "gender"]].reset_index(drop=True), glossed)


def _usual_senses(entries: pa.Table) -> pa.Table:
    """A coarse one counts only for a word that has no other, or an everyday word would get a crude substitute."""
    is_odd = pc.or_(
        pc.match_substring_regex(entries["notes"], _UNUSUAL),
        pc.match_substring_regex(entries["translations"], _NO_MEANING),
    )
    entries = entries.filter(pc.invert(is_odd))
    is_plain = pc.invert(pc.match_substring_regex(entries["notes"], _COARSE))
    has_plain = pc.is_in(entries["headword"], entries["headword"].filter(is_plain).unique())
    return entries.filter(pc.or_(is_plain, pc.invert(has_plain)))


def _marked_headwords(entries: pa.Table, language: str) -> pa.Table:
    """A noun gets its gender, and a verb its reflexive pronoun in the senses that take one."""
    rows = entries.to_pandas()
    rows["translations"] = rows["translations"].str.replace(_REFLEXIVE, "", regex=True)
    is_reflexive = rows["label"].isin(["vr", "vp"])
    for pattern, replacement in language_facts(language).reflexive:
        rows["headword"] = rows["headword"].mask(
            is_reflexive, rows["headword"].str.replace(pattern, replacement, regex=True)
        )
    rows["headword"] += (_MARK + rows["label"]).where(rows["label"].str.fullmatch(r"[mf]{1,2}p?"), "")
    return pa.Table.from_pandas(rows, preserve_index=False)


def _with_other_names(rows: pd.DataFrame, glossed: pa.Table | None) -> pd.DataFrame:
    """A term that is only said to be a variant of another gets that one's rows."""
    if glossed is None:
        return rows
    plain = pc.replace_substring_regex(glossed["translations"], r"\[/?\w+\]", "").to_pandas()
    names = pd.DataFrame({"name": glossed["headword"].to_pandas(), "term": plain.str.extract(_OTHER_NAME)[0]})
    borrowed = names[~names["name"].isin(rows["term"])].dropna().drop_duplicates().merge(rows)
    return pd.concat([rows, borrowed.assign(term=borrowed["name"], gender="")[rows.columns]], ignore_index=True)
