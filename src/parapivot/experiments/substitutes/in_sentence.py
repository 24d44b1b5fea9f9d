"""`substitute` on the held-out sets, with the bundled lexicon and the shipped rankers: as a user gets it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.substitutes.baselines import ModelAlone, Scores, listed_scores, looked_up
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.readers import read_marked, read_sws
from parapivot.experiments.substitutes.sets import DataFiles, held_out_sets, judged_sets
from parapivot.experiments.substitutes.targets import Target, TargetSet
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.requests import Request
from parapivot.substitute.substituter import ModelFiles, Substituter

Row = dict[str, Any]
_LISTED_SETS = ["benchls", "mwls1-words", "mwls1-phrases-outside-europarl", "mwls1-phrases-in-europarl"]
_LISTED_SETS += ["sense-pairs", "sws-phrases"]
#: The language model is slow, so it is tried only on these.
_LISTED_WITH_MODEL = ("benchls", "mwls1-phrases-outside-europarl", "sense-pairs")
_SWORDS_TOP = 50  # as in the benchmark's own runs
#: As the repositories Samsung/LexSubGen and twadada/lexsub_decontextualised give them.
_PUBLISHED = [
    ("semeval-2007", "gap", "word vectors, no context", 0.447),
    ("semeval-2007", "gap", "context2vec", 0.558),
    ("semeval-2007", "gap", "BERT", 0.544),
    ("semeval-2007", "gap", "XLNet with embeddings", 0.596),
    ("semeval-2007", "gap", "Wada et al. 2022", 0.650),
    ("swords-test", "gap", "Wada et al. 2022", 0.629),
    ("swords-test", "lenient_f", "Wada et al. 2022", 0.336),
]


def in_sentence_tables(
    data: DataFiles,
    essays: Path,
    pairs: Path,
    bundled: Path,
    senses: Path,
    models: Path,
    language_model: ModelFiles,
    sample: int,
    resampling: Resampling,
    out: Path,
) -> None:
    """Every method is measured again beside the language model, on `sample` targets of each set, unless that is 0."""
    stored, sets = StoredLexicon(bundled), held_out_sets(data) | judged_sets(data)
    sets["semeval-2007"] = sets["semeval-2007"].single_word_candidates()
    sets["sense-pairs"] = TargetSet("sense-pairs", read_marked(pairs))
    sets["sws-phrases"] = TargetSet("sws-phrases", [target for target in read_sws(essays) if " " in target.phrase])
    substituter = Substituter.of(stored, models, language_model, senses=senses)
    rows = list(_Trial(stored, substituter, False, resampling).rows(sets))
    if sample:
        samples = {name: each.sample(sample, resampling.seed) for name, each in sets.items()}
        rows += _Trial(stored, substituter, True, resampling).rows(samples)
    for name, measure, method, value in _PUBLISHED:
        rows.append({"set": name, "condition": "published", "measure": measure, "method": method, "value": value})
    write_table(out / "in-sentence.tsv", rows)


class _Trial:
    def __init__(
        self, stored: StoredLexicon, substituter: Substituter, with_model: bool, resampling: Resampling
    ) -> None:
        self._stored, self._substituter, self._resampling = stored, substituter, resampling
        self._alone = ModelAlone(substituter.language_model) if with_model else None
        self._ours = {"default": False, "pretrained": True} if with_model else {"default": False}

    def rows(self, sets: dict[str, TargetSet]) -> Iterator[Row]:
        for name in _LISTED_WITH_MODEL if self._alone else _LISTED_SETS:
            yield from self._whole_lists(sets[name])
        for name in ("semeval-2007", "swords-test"):
            measures, scores = self._measures(sets[name]), self._scores(sets[name].targets)
            yield from self._compared(sets[name], "gap", {key: measures.gap(_ranked(scores[key])) for key in scores})
        swords = sets["swords-test"]
        measures, lists = self._measures(swords), self._lists(swords.targets, _SWORDS_TOP)
        yield from self._compared(swords, "lenient_f", {key: measures.lenient_f(lists[key]) for key in lists})
        yield from self._judgments([sets["judgments-grammar"], sets["judgments-meaning"]])

    def _whole_lists(self, targets: TargetSet) -> Iterator[Row]:
        measures, lists = self._measures(targets), self._lists(targets.targets, None)
        shares = {method: measures.whole_lists(own) for method, own in lists.items()}
        for method, pretrained in self._ours.items():
            pools = self._own_lists(targets.targets, None, pretrained, everything=True)
            shares[method]["pool"] = measures.whole_lists(pools)["pool"]
        for measure in shares["default"]:
            yield from self._compared(targets, measure, {method: own[measure] for method, own in shares.items()})

    def _judgments(self, aspects: list[TargetSet]) -> Iterator[Row]:
        targets = aspects[0].targets
        scores = self._scores(targets)
        if not self._alone:
            scores |= {
                method: listed_scores(self._stored, targets, method) for method in self._stored.description.methods
            }
        for aspect in aspects:
            measures = self._measures(aspect)
            values = {method: [list(each.values()) for each in own] for method, own in scores.items()}
            yield from self._compared(aspect, "concordance", {key: measures.concordance(values[key]) for key in values})

    def _lists(self, targets: list[Target], top: int | None) -> dict[str, list[list[str]]]:
        lists = {method: self._own_lists(targets, top, pretrained) for method, pretrained in self._ours.items()}
        lists["lookup"] = looked_up(self._stored, targets)
        if self._alone:
            lists["model alone"] = list(map(self._alone.whole, targets))
            if any(" " in target.phrase for target in targets):
                lists["model alone, by parts"] = list(map(self._alone.by_parts, targets))
        return lists

    def _own_lists(
        self, targets: list[Target], top: int | None, pretrained: bool, everything: bool = False
    ) -> list[list[str]]:
        answers = self._substituter.substitute([Request(each.span) for each in targets], top, pretrained, everything)
        return [[substitute.paraphrase for substitute in found] for found in answers]

    def _scores(self, targets: list[Target]) -> dict[str, list[Scores]]:
        """For the targets' candidates, in their order."""
        scores = {method: self._own_scores(targets, pretrained) for method, pretrained in self._ours.items()}
        if self._alone:
            return scores | {"model alone": list(map(self._alone.scores, targets))}
        bare = [replace(target, left="", right="") for target in targets]
        return scores | {"default without the sentence": self._own_scores(bare, False)}

    def _own_scores(self, targets: list[Target], pretrained: bool) -> list[Scores]:
        answers = self._substituter.substitute([Request(t.span, t.candidates) for t in targets], None, pretrained)
        found = ({substitute.paraphrase: substitute.score for substitute in own} for own in answers)
        return [{each: own.get(each, 0) for each in t.candidates} for t, own in zip(targets, found, strict=True)]

    def _measures(self, targets: TargetSet) -> Measures:
        return Measures(targets, *self._resampling)

    def _compared(self, targets: TargetSet, measure: str, estimates: dict[str, Estimate]) -> Iterator[Row]:
        """Each method, with how far ours is ahead of it on the same resamples."""
        ours, condition = ("pretrained", "sample") if self._alone else ("default", "all")
        for method, estimate in estimates.items():
            row: Row = {"set": targets.name, "condition": condition, "measure": measure, "method": method}
            row |= estimate.columns("value") | {"targets": len(targets.targets)}
            yield row if method == ours else row | (estimates[ours] - estimate).columns("behind", "behind_")


def _ranked(scores: Sequence[Scores]) -> list[list[str]]:
    """Ties go by the alphabet, since SemEval's file lists the first target's own substitutes first."""
    return [sorted(own, key=lambda candidate: (-own[candidate], candidate)) for own in scores]
