"""Further pivots for a language that Wiktionary pairs with English alone, so that no ambiguous English word decides.

Spanish `aceite` and `petróleo` are both `oil`. But they translate different senses of it, which the other languages
also tell apart: huile and pétrole, olio and petrolio.
"""

from enum import IntEnum
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.matrices import RowProducts

#: What a row counts for, beside 1 for a third language's word, of which a sense has dozens.
LISTED_COUNT, _SENSE_COUNT, _NEAR_COUNT = 8, 8, 16
_OWN_NEARNESS = 2  # of an English word to itself, where a paraphrase has the square of its `swap`
_SIZE_WEIGHT = 0.1  # where nothing else tells, a gloss means the sense with most translations
_HEADWORD = ["headword", "part"]


class Hop(IntEnum):
    """How a term comes by a pivot."""

    LISTED = 0  # by a dictionary
    COGNATE = 1  # for its cognate in another language
    SENSE = 2  # of the English word
    TRANSLATED = 3  # that sense, into a third language
    NEAR = 4  # a paraphrase of the English word


def further_rows(rows: pd.DataFrame, others: pd.DataFrame, english: Path) -> pd.DataFrame:
    """`rows` have English pivots, and `others` English targets. The result has their columns, `count` and `hop`."""
    terms = rows.rename(columns={"pivot": "headword"})[["target", *_HEADWORD, "sense"]].drop_duplicates()
    others = others.assign(headword=others["target"].str.lower(), pivot=others["language"] + ": " + others["pivot"])
    by_sense, near = _by_sense(terms, others[[*_HEADWORD, "sense", "pivot"]]), _near(terms, english)
    further = pd.concat([by_sense, near.assign(hop=Hop.NEAR, sense="")], ignore_index=True)
    return further.assign(language="")[[*rows.columns, "count", "hop"]]


def _by_sense(terms: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    named = terms[terms["sense"] != ""]
    glosses = terms.merge(named[["target", *_HEADWORD]].drop_duplicates(), "left", indicator=True)
    glosses = glosses[glosses["_merge"] == "left_only"][["target", *_HEADWORD]]
    senses = pd.concat([named, _likeliest_senses(glosses, terms, others)], ignore_index=True)
    own = senses.assign(pivot="en: " + senses["headword"] + " (" + senses["sense"] + ")", count=_SENSE_COUNT)
    rows = pd.concat(
        [own.assign(hop=Hop.SENSE), senses.merge(others).assign(count=1, hop=Hop.TRANSLATED)], ignore_index=True
    )
    return rows.assign(sense=(rows["headword"] + ": " + rows["sense"]).str.removesuffix(": "))


def _likeliest_senses(glosses: pd.DataFrame, terms: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """A gloss names no sense. It gets the one whose translations also translate the term's other English words."""
    sense_ids, pivot_ids = others.groupby([*_HEADWORD, "sense"]).ngroup(), others.groupby("pivot").ngroup()
    senses = others[[*_HEADWORD, "sense"]].assign(row=sense_ids).drop_duplicates()
    senses["headword_id"] = senses.groupby(_HEADWORD).ngroup()
    terms = terms[["target", *_HEADWORD]].drop_duplicates().merge(senses)
    terms["term_id"] = terms.groupby("target").ngroup()
    choices = glosses.merge(terms)
    if choices.empty:
        return choices[["target", *_HEADWORD, "sense"]]

    def marks(rows: pd.Series, columns: pd.Series, width: int) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), (rows.max() + 1, width)).sign()

    of_senses = marks(sense_ids, pivot_ids, pivot_ids.max() + 1)
    of_headwords = (marks(senses["headword_id"], senses["row"], len(senses)) @ of_senses).sign()
    of_terms = marks(terms["term_id"], terms["headword_id"], of_headwords.shape[0]) @ of_headwords
    rows, products = choices["row"].to_numpy(), RowProducts(sparse.vstack([of_senses, of_terms], format="csr"))
    sizes, shared = np.diff(of_senses.indptr)[rows], products.between(rows, len(senses) + choices["term_id"].to_numpy())
    best = choices.iloc[np.argsort(sizes - shared - _SIZE_WEIGHT * sizes, kind="stable")]
    return best.drop_duplicates(["target", *_HEADWORD])[["target", *_HEADWORD, "sense"]]


def _near(terms: pd.DataFrame, english: Path) -> pd.DataFrame:
    """The English lexicon's paraphrases of each English word, which join terms that share none."""
    listed = pq.read_table(english / "entries.parquet", columns=["phrase", "paraphrase", "swap", "relation"])
    pairs = listed.to_pandas().query("relation != 'opposite'").rename(columns={"phrase": "headword"})
    terms = terms[["target", *_HEADWORD]].drop_duplicates()
    own = terms.assign(paraphrase=terms["headword"], nearness=_OWN_NEARNESS)
    rows = pd.concat([own, terms.merge(pairs.assign(nearness=pairs["swap"] ** 2))], ignore_index=True)
    rows = rows.assign(pivot="en: like " + rows["paraphrase"], count=(_NEAR_COUNT * rows["nearness"]).round())
    return rows[rows["count"] > 0].astype({"count": int})
