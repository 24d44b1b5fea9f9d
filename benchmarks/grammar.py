"""How often `substitute` and `rewrite` leave a sentence grammatical outside English. See docs/languages.md.

    python benchmarks/grammar.py > results/languages/grammar.tsv

The sentences are synthetic: a model wrote them, and nothing was fitted to them. `substitute` gets one random
content word of each, and its first choice counts. Changes that have no label yet are added to the labels with empty
cells: have them filled with 1 or 0 by a rater who sees nothing else, and run this again.
"""

import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pandas as pd
import regex
from harness import with_labels

from parapivot import Lexicon
from parapivot.experiments.statistics.bootstrap import Bootstrap
from parapivot.language.facts import function_words

LABELS = Path(__file__).parents[1] / "labels" / "languages"
CHANGES = 100
SEED = 2
_WORD = regex.compile(r"(?<![\p{L}-])\p{L}{4,}(?![\p{L}'’-])")


def substitutions(lexicon: Lexicon, language: str, sentences: list[str]) -> Iterator[tuple[str, str | None]]:
    for sentence in sentences:
        words = [each for each in _WORD.finditer(sentence) if each[0].lower() not in function_words(language)]
        word = random.Random(f"{SEED} {sentence}").choice(words)
        found = lexicon.substitute(f"{sentence[: word.start()]}[{word[0]}]{sentence[word.end() :]}", top=1)
        yield sentence, found[0].sentence if found else None


def changes(language: str, sentences: list[str]) -> Iterator[pd.DataFrame]:
    lexicon = Lexicon.open(language=language)
    rewrites = ((sentence, next(iter(lexicon.rewrite(sentence, seed=SEED)), None)) for sentence in sentences)
    for command, pairs in (("substitute", substitutions(lexicon, language, sentences)), ("rewrite", rewrites)):
        made = [pair for pair in pairs if pair[1]]
        rows = pd.DataFrame(islice(made, CHANGES), columns=["sentence", "changed"])
        yield rows.assign(language=language, command=command, share=len(made) / len(sentences))


def main() -> None:
    sentences = pd.read_csv(LABELS / "test-sentences.tsv", sep="\t").groupby("language")["sentence"]
    made = pd.concat(table for language, own in sentences for table in changes(str(language), own.tolist()))
    distinct = made[["language", "sentence", "changed"]].drop_duplicates()
    rated, rows = made.merge(with_labels(distinct, LABELS / "test-changes.tsv")), []
    for (command, language), own in rated.groupby(["command", "language"]):
        bootstrap = Bootstrap(own["sentence"], 1000, SEED)
        row = {"command": command, "language": language, "changed": own["share"].iloc[0], "rated": len(own)}
        row |= bootstrap.mean(own["grammatical"], own["sentence"]).columns("grammatical")
        rows.append(row | {"same_meaning_too": (own["grammatical"] * own["same_meaning"]).mean()})
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.2f")


if __name__ == "__main__":
    main()
