"""A blind rating sheet for `rewrite` and for nlpaug's WordNet augmenter, which needs NLTK with its WordNet and tagger.

The sentences are the news of SWORDS test, which none of our corpora hold, in a seeded order until `rewrite` has
changed 100. nlpaug changes one word in each of those, as `rewrite` does at this length. `--ratings` takes the filled
sheet, writes the labels that labels/rewrite/rewrites.tsv holds, and prints the table of docs/augment.md.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import regex
from harness import data

from parapivot import Lexicon
from parapivot.core.lines import open_bytes
from parapivot.experiments.statistics.bootstrap import Bootstrap

SENTENCES = 100
WORDS = range(8, 41)
SENTENCE = regex.compile(r"(?<=[a-z0-9]{3}[.?!]\"?)\s+(?=[\"A-Z])|\n\s*\n")


def news() -> list[str]:
    with open_bytes(data("swords")["test"]) as stream:
        contexts = json.load(stream)["contexts"].values()
    texts = (each["context"] for each in contexts if each["extra"]["coinco_ids"][0].startswith(("wsj", "NYT")))
    sentences = {" ".join(sentence.split()) for text in texts for sentence in SENTENCE.split(text)}
    kept = sorted(each for each in sentences if len(each.split()) in WORDS and regex.fullmatch(r'"?[A-Z].*\."?', each))
    random.Random(1).shuffle(kept)
    return kept


def variants() -> pd.DataFrame:
    from nlpaug.augmenter.word import SynonymAug
    from nlpaug.util import Randomness

    Randomness.seed(1)
    lexicon, peer, rows, changed = Lexicon.open(), SynonymAug(aug_src="wordnet", aug_min=1, aug_max=1), [], 0
    for number, sentence in enumerate(news()):
        found = {"default": lexicon.rewrite(sentence), "pretrained": lexicon.rewrite(sentence, pretrained=True)}
        if found["default"]:
            found["nlpaug"], changed = [_respaced(each, sentence) for each in peer.augment(sentence)], changed + 1
        for method, own in found.items():
            variant = own[0] if own else sentence
            rows.append({"method": method, "sentence": number, "original": sentence, "variant": variant})
        if changed == SENTENCES:
            break
    return pd.DataFrame(rows)


def _respaced(variant: str, sentence: str) -> str:
    """nlpaug moves the spaces around punctuation, which would give it away and count against it."""
    old, new = list(regex.finditer(r"\w+|\S", sentence)), list(regex.finditer(r"\w+|\S", variant))
    start, end = 0, 0
    while start < min(len(old), len(new)) and old[start][0] == new[start][0]:
        start += 1
    if start == len(old):
        return sentence
    while start + end + 1 < min(len(old), len(new)) and old[-1 - end][0] == new[-1 - end][0]:
        end += 1
    change = variant[new[start].start() : new[-1 - end].end()].replace(" - ", "-")
    return sentence[: old[start].start()] + change + sentence[old[-1 - end].end() :]


def shares(ratings: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """A sentence that a method left alone has no ratings."""
    ratings = ratings.assign(both=ratings["grammatical"] * ratings["same_meaning"])
    bootstrap = Bootstrap(ratings["sentence"], 1000, 1)
    for method, rows in ratings.groupby("method", sort=False):
        rated = rows.dropna(subset="both")
        for measure, among in (("changed", rows), ("grammatical", rated), ("same_meaning", rated), ("both", rated)):
            share = bootstrap.mean(among[measure], among["sentence"])
            yield {"method": method, "measure": measure, **share.columns("value"), "sentences": len(among)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ratings", type=Path, help="TSV with the columns id, grammatical and same_meaning (0 or 1)")
    options = parser.parse_args()
    key, pair = options.folder / "key.tsv", ["original", "variant"]
    if options.ratings:
        rows = pd.read_csv(key, sep="\t").merge(pd.read_csv(options.ratings, sep="\t"), "left", "id")
        rows["changed"] = rows["id"].notna()
        rows = rows.astype(dict.fromkeys(["changed", "grammatical", "same_meaning"], "Int64"))
        rows.drop(columns=[*pair, "id"]).to_csv(options.folder / "rewrites.tsv", sep="\t", index=False)
        pd.DataFrame(shares(rows)).to_csv(sys.stdout, sep="\t", index=False, float_format="%.2f")
    else:
        rows = variants()
        sheet = rows.loc[rows["original"] != rows["variant"], pair].drop_duplicates().sample(frac=1, random_state=1)
        sheet.insert(0, "id", range(1, len(sheet) + 1))
        options.folder.mkdir(parents=True, exist_ok=True)
        sheet.to_csv(options.folder / "sheet.tsv", sep="\t", index=False)
        rows.merge(sheet, "left", pair).to_csv(key, sep="\t", index=False)


if __name__ == "__main__":
    main()
