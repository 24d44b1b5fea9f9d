"""Readers for the public ratings: Pavlick et al.'s pairs, SWORDS, and Paetzold and Specia's substitutions."""

import json
import re
from pathlib import Path

import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import open_bytes, read_lines
from parapivot.corpus.tokenise.rules import token_spans, tokenise_sentence


def read_ppdb(path: Path) -> pd.DataFrame:
    """Mean ratings of meaning, out of context. The label and the single ratings are left behind."""
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        if fields := re.match(r"(\d+(?:\.\d+)?)\t[^\t]*\t([^\t]*)\t([^\t]*)", line):
            rows.append((f"p{number}", fields[2], fields[3], float(fields[1])))
        elif line.strip():
            raise ParapivotError(
                "is not a rated pair.",
                "A line holds the mean rating, a label, the phrase and the paraphrase, with tabs between.",
                path=path,
                line=number,
            )
    return pd.DataFrame(rows, columns=["item", "phrase", "candidate", "rating"])


def read_substitutions(path: Path) -> pd.DataFrame:
    """Shares of yes votes for grammar and for meaning, with the number of `votes`. The sentences come tokenised."""
    cells = [line.split("\t") for line in read_lines(path) if line.strip()]
    votes = pd.DataFrame(cells, columns=["text", "phrase", "candidate", "start", "marks"]).astype({"start": int})
    votes = votes.assign(grammar=votes["marks"].str.contains("G"), meaning=votes["marks"].str.contains("M"))
    by_item = votes.groupby(["text", "start", "phrase", "candidate"], sort=False)
    items = by_item[["meaning", "grammar"]].mean().assign(votes=by_item.size()).reset_index()
    items = items.assign(
        item=[f"s{number}" for number in range(1, len(items) + 1)],
        sentence=items.groupby(["text", "start"], sort=False).ngroup().astype(str),
        tokens=items["text"].str.split(),
        end=items["start"] + 1,
    )
    return items.melt(items.columns.drop(["meaning", "grammar"]), var_name="aspect", value_name="rating")


def read_swords(path: Path) -> pd.DataFrame:
    """Shares of TRUE votes, for the targets that stand in their lemma's form, as the substitutes do."""
    with open_bytes(path) as stream:
        data = json.load(stream)
    targets = {
        name: _span(data["contexts"][target["context_id"]]["context"], target["offset"], target["target"])
        for name, target in data["targets"].items()
        if target["target"].lower() == target["extra"].get("coinco_lemma", "").lower()
    }
    rows = [
        {"item": name, "sentence": entry["target_id"], "candidate": entry["substitute"]}
        | {"rating": votes.count("TRUE") / len(votes), **targets[entry["target_id"]]}
        for name, entry in data["substitutes"].items()
        if entry["target_id"] in targets and (votes := data["substitute_labels"][name])
    ]
    return pd.DataFrame(rows)


def _span(context: str, offset: int, word: str) -> dict[str, object]:
    """The target's own sentence, of the three in its context, and its place among the tokens."""
    breaks = [match.end() for match in re.finditer(r"[.?!][\"”’']?\s+(?=[\"“‘']?[A-Z])", context)]
    first = max((place for place in breaks if place <= offset), default=0)
    sentence = context[first : min((place for place in breaks if place > offset), default=None)]
    tokens = tokenise_sentence(sentence)
    low, high = offset - first, offset - first + len(word)
    inside = [n for n, (start, end) in enumerate(token_spans(sentence, tokens)) if start < high and end > low]
    return {"phrase": word, "tokens": tokens, "start": inside[0], "end": inside[-1] + 1}
