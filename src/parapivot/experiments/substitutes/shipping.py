"""The workflow's steps that make what `substitute` ships with: the English data, and the three rankers."""

import shutil
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from parapivot.core.shards import Shard
from parapivot.core.storage import write_json
from parapivot.core.text import Text
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.experiments.substitutes.changes import confidence_weights
from parapivot.experiments.substitutes.examples import Example, examples
from parapivot.experiments.substitutes.sets import DataFiles, training_sets
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.experiments.substitutes.thesaurus import meaning_vectors, with_given, wordnet_links
from parapivot.experiments.substitutes.training import Rows, fit, plain_rows, pretrained_rows
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.substitute import confidence, transformer
from parapivot.lexicon.substitute.counting import count_usage
from parapivot.lexicon.substitute.entries import Entries, Entry, stored_entries
from parapivot.lexicon.substitute.features import Describer
from parapivot.lexicon.substitute.language_model import LanguageModel
from parapivot.lexicon.substitute.places import Places
from parapivot.lexicon.substitute.pretrained import PretrainedRanker
from parapivot.lexicon.substitute.ranking import PlainRanker
from parapivot.lexicon.substitute.substituter import Substituter
from parapivot.lexicon.substitute.thesaurus import Thesaurus
from parapivot.lexicon.substitute.usage import Usage
from parapivot.scores.learned.trees import Forest, Model

_STRETCHES = 16
#: The sizes of the corpora for which the `corpus` ranker is trained, in sentences.
_SMALL_CORPORA = (10_000, 100_000)
#: How many of CoInCo's targets the language model reads in training, beside all of SWORDS dev.
_READ_TARGETS = 800


def prepare_english(
    bitexts: list[Path], monolingual: list[Path], wordnet: Path, data: DataFiles, seed: int, out: Path
) -> None:
    """Only every other stretch of the bitexts counts, or parliament's turns of phrase would crowd out the rest."""
    bitext = Text.concatenate([Text.load(folder / "target") for folder in bitexts])
    stretches = (Shard(number, _STRETCHES).rows(len(bitext)) for number in range(0, _STRETCHES, 2))
    half = bitext.select(np.concatenate([np.arange(rows.start, rows.stop) for rows in stretches]))
    usage = count_usage([*(Text.load(folder / "target") for folder in monolingual), half], "en", seed)
    words = WordNet(wordnet)
    usage.spaces["meaning"] = meaning_vectors(words, usage.words, seed)
    usage.save(out / "english")
    with_given(wordnet_links(words, usage.ids), training_sets(data)["coinco-train"].targets).save(out / "english")


def train_rankers(english: Path, bundled: Path, bitexts: list[Path], data: DataFiles, seed: int, out: Path) -> None:
    """On the pools of the bundled lexicon."""
    sets, entries = training_sets(data), partial(stored_entries, StoredLexicon(bundled))
    usage, thesaurus = Usage.load(english / "english"), Thesaurus.load(english / "english")
    found = list(examples(sets, partial(Places, entries, language="en", tokenized=False), thesaurus, seed))
    forests = bundled_rankers(sets, found, usage, LanguageModel(*transformer.load()), seed)
    forests["corpus"] = corpus_ranker(sets, entries, Text.concatenate([Text.load(f / "target") for f in bitexts]), seed)
    (out / "models").mkdir()
    for name, forest in forests.items():
        Model(forest, {}).save(out / "models" / f"{name}.json")


def train_confidence(english: Path, bundled: Path, rankers: Path, news: Path, out: Path) -> None:
    """Writes all of `models`: the rankers, and the confidence of `rewrite` that goes with them."""
    shutil.copytree(rankers / "models", out / "models")
    substituter = Substituter.of(StoredLexicon(bundled), english / "english", out / "models")
    write_json(out / "models" / confidence.FILE, confidence_weights(substituter, news))


def bundled_rankers(
    sets: dict[str, TargetSet], found: Sequence[Example], usage: Usage, model: LanguageModel, seed: int
) -> dict[str, Forest]:
    """The second ranker learns from the scores of a first one that has not seen its targets."""
    read = [*sets["coinco-train"].sample(_READ_TARGETS, seed).targets, *sets["swords-dev"].targets]
    items, describer = {target.item for target in read}, Describer(usage, is_english=True)
    spans = {target.span for target in read}
    rest = plain_rows((each for each in found if each.target.item not in items), describer, seed)
    held = plain_rows((each for each in found if each.target.item in items), describer, seed)
    ranker = PretrainedRanker(PlainRanker(describer, fit(rest, "bundled", seed)), model, None, usage.ids)
    rows = pretrained_rows([each for each in found if each.target.span in spans], ranker)
    return {"bundled": fit(Rows.joined([rest, held]), "bundled", seed), "pretrained": fit(rows, "pretrained", seed)}


def corpus_ranker(sets: dict[str, TargetSet], entries: Entries, text: Text, seed: int) -> Forest:
    """Users' corpora are imitated by the start of ours, with the entries whose words occur there.

    Each is used as English and as an unknown language, which has no inflection, on a share of the targets.
    """
    parts: list[Rows] = []
    turns = 2 * len(_SMALL_CORPORA)
    for size in _SMALL_CORPORA:
        usage = count_usage([text.select(np.arange(min(size, len(text))))], "en", seed)
        for language in ("en", "und"):
            share = {name: TargetSet(name, each.targets[len(parts) :: turns]) for name, each in sets.items()}
            places = partial(Places, partial(_entries_within, entries, usage), language=language, tokenized=False)
            parts.append(plain_rows(examples(share, places, None, seed), Describer(usage, language == "en"), seed))
    return fit(Rows.joined(parts), "corpus", seed)


def _entries_within(entries: Entries, usage: Usage, phrases: Iterable[str]) -> dict[str, list[Entry]]:
    def occurs(phrase: str) -> bool:
        return all(word in usage.ids for word in phrase.split(" "))

    kept = {
        phrase: [e for e in own if occurs(e.paraphrase)] for phrase, own in entries(filter(occurs, phrases)).items()
    }
    return {phrase: [entry._replace(rank=rank) for rank, entry in enumerate(own)] for phrase, own in kept.items()}
