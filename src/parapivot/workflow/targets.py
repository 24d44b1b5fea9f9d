"""The steps that evaluate a pipeline, and the named targets that a user asks for."""

import itertools
from functools import cached_property
from pathlib import Path
from typing import Any

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Judgments
from parapivot.core.job import leaves
from parapivot.core.settings import changed, setting_value
from parapivot.workflow.files import Files
from parapivot.workflow.pipeline import Pipeline
from parapivot.workflow.steps import File, Step

TARGETS = ("all", "lexicon", "chan2011", "mipa2017", "learned", "sample", "sheets", "sweep", "compact")
CAPTIONS = Path(__file__).parents[1] / "experiments" / "rendering" / "captions.yaml"
_MIPA_METHODS = ["bip", "bip_kn", "ppdb", "pmi", "cos", "mipa"]


def set_name(entry: Judgments) -> str:
    return entry.set if entry.dataset in (None, "ppdb-judgments") else f"{entry.dataset}-{entry.set}"


class Experiment(Pipeline):
    @property
    def synthetic(self) -> bool:
        return "example" in [e.dataset for e in self.config.bitexts] + [e.dataset for e in self.config.monolingual]

    def variant(self, changes: dict[str, Any]) -> "Experiment":
        return Experiment(changed(self.config, changes), self.files)

    def _sentences(self, parsed: bool) -> dict[str, Any]:
        """The inputs for finding sentences of the bitexts."""
        return {
            "corpora": [
                {"segments": corpus.segments, "tokens": corpus.tokens}
                | ({"parses": self.parses(corpus)} if parsed else {})
                for corpus in self.corpora
            ]
        }

    def judgments(self, entry: Judgments, parsed: bool = False) -> Step:
        example = entry.dataset == "example"
        settings: dict[str, Any] = {
            "set": set_name(entry),
            "rater": "synthetic" if example else entry.rater,
            "language": self.config.language,
            "tokenized": all(corpus.entry.tokenized for corpus in self.corpora),
        }
        inputs: dict[str, Any]
        if sample := self.sample_of(entry):
            sheets = self.files.dataset("example", "sheet") if example else entry.sheets
            inputs = {"sample": self.file(sample), "sheets": list(map(self.file, sheets))} | self._sentences(parsed)
            return Step("read_judgments", settings | {"format": "study"}, inputs, self.megabytes)
        inputs = {"file": self.files.file(*self.files.dataset(entry.dataset or "", entry.set))}
        if entry.dataset == "swords":
            can_parse = parsed and not all(corpus.entry.trees for corpus in self.corpora)
            return Step(
                "read_judgments", settings | {"format": "swords"} | (self.parser() if can_parse else {}), inputs
            )
        return Step("read_judgments", settings | {"format": "ppdb"}, inputs)

    def _role(self, role: str) -> Step:
        """The judgments that `evaluation.pairs` or `evaluation.lists` names."""
        name, entries = getattr(self.config.evaluation, role), {set_name(e): e for e in self.config.judgments}
        if name not in entries:
            raise ParapivotError(
                f"`evaluation.{role}` is {name}, which is not among the `judgments`.",
                f"Choose from: {', '.join(entries) or '(none are listed)'}; or leave out the reports that need it.",
            )
        return self.judgments(entries[name])

    def _statistics(self, *names: str) -> dict[str, Any]:
        return self.config.evaluation.model_dump(include={"resamples", *names}) | {"seed": self.config.seed}

    @property
    def _own_methods(self) -> list[str]:
        return [scorer.name for scorer in self.config.scorers]

    @property
    def _tops(self) -> dict[str, int]:
        return {"bip": self.config.study.bip_top, "syntbip": self.config.study.syntbip_top}

    def scored(self, methods: list[str], outside: bool = False) -> Step:
        if not self.config.judgments:
            raise ParapivotError("There are no `judgments` to evaluate against.", "List some in the config.")
        settings, inputs = self.evidence(methods)
        inputs["judgments"] = [self.judgments(entry, "syntbip" in methods) for entry in self.config.judgments]
        phrases = Step("rated_phrases", {}, {"judgments": inputs["judgments"]})
        if "text" in inputs:
            inputs["contexts"] = self.contexts(phrases)
        if outside and self.outside_text and self.config.contexts.from_bitexts:
            alone = self.variant({"contexts.from_bitexts": False})
            inputs["outside"] = {"unigrams": alone.unigrams, "contexts": alone.contexts(phrases)}
        settings["tops"] = self._tops
        return Step("score_judgments", settings, inputs, self.megabytes)

    @cached_property
    def chan2011(self) -> list[Step]:
        evaluation = self.config.evaluation
        methods = ["bip", *["syntbip"] * ("syntbip" in self.methods), "monods", *self._own_methods]
        scored = self.scored(methods, outside=True)
        statistics = self._statistics("bip_bins", "monods_bins", "bip_thresholds", "monods_thresholds")
        rated: dict[str, Any] = {"scored": scored, "judgments": scored.inputs["judgments"]}
        if evaluation.calibration:
            rated |= {"pairs": self._role("pairs"), "calibration": list(map(self.file, evaluation.calibration))}
        tables = Step("chan_tables", statistics | {"own_methods": self._own_methods}, rated)
        settings, inputs = self.evidence(methods)
        first = self.corpora[0]
        inputs |= {"scored": scored, "tokens": first.tokens, "links": first.links}
        if evaluation.antonyms == "wordnet":
            inputs["antonyms"] = self.wordnet()
        elif evaluation.antonyms:
            inputs["antonyms"] = self.files.file(*self.files.dataset(evaluation.antonyms, "antonyms"))
        settings |= self._statistics("examples") | {"phrases": self.config.phrases.model_dump()}
        return [tables, Step("chan_examples", settings, inputs, self.megabytes)]

    @cached_property
    def mipa2017(self) -> list[Step]:
        evaluation = self.config.evaluation
        settings, inputs = self.evidence([*_MIPA_METHODS, *self._own_methods], table="words")
        rated = {role: self._role(role) for role in ("pairs", "lists")}
        steps = [
            Step("mipa_tables", settings | self._statistics("correct", "examples"), inputs | rated, self.megabytes)
        ]
        if evaluation.sts:
            sts = {"sts": self.files.file(*self.files.dataset(evaluation.sts, "folder"))}
            steps.append(Step("mipa_sts", settings | self._statistics("sts_stop_words"), inputs | sts, self.megabytes))
        return steps

    def _features(self, rated: dict[str, Step]) -> Step:
        settings, inputs = self.evidence(["learned"])
        del settings["model"]  # the features do not depend on the model that is trained from them
        inputs.pop("wordnet", None)
        return Step("rated_features", settings, inputs | rated, self.megabytes)

    @cached_property
    def learned(self) -> list[Step]:
        config = self.config
        rated = {role: self._role(role) for role in ("pairs", "lists")}

        def alone(bitexts: list[dict[str, Any]]) -> Step:
            """As a user's corpus comes: without other text."""
            changes = {"bitexts": bitexts, "monolingual": [], "judgments": [], "contexts.from_bitexts": True}
            return self.variant(changes | {"vectors.file": None})._features(rated)

        slices = [
            [entry.model_dump() | {"max_pairs": size} for entry in config.bitexts] for size in config.learned.slices
        ]
        inputs: dict[str, Any] = {"features": self._features(rated), "slices": list(map(alone, slices)), **rated}
        if config.learned.transfer:
            inputs["transfer"] = alone([entry.model_dump() for entry in config.learned.transfer])
        if not self.synthetic:
            inputs["encoded"] = Step("encode_rated", {}, rated | {"wordnet": self.wordnet()})
        return [Step("train_ranker", self._statistics("correct") | {"folds": config.learned.folds}, inputs)]

    @cached_property
    def sample(self) -> list[Step]:
        methods = [name for name in ("bip", "syntbip") if name in self.methods]
        outside = self.variant({"contexts.from_bitexts": not self.outside_text, "judgments": []})
        settings, inputs = outside.evidence([*methods, "pmi"])
        settings |= {"study": self.config.study.model_dump(), "seed": self.config.seed}
        settings["tops"] = self._tops
        settings["max_length"] = self.config.phrases.max_length
        return [Step("draw_sample", settings, inputs | self._sentences(False), self.megabytes)]

    @cached_property
    def sheets(self) -> list[Step]:
        samples = {set_name(e): self.file(sample) for e in self.config.judgments if (sample := self.sample_of(e))}
        if not samples:
            raise ParapivotError("No entry of `judgments` has a `sample`.", "Draw one with the target `sample`.")
        inputs = {"samples": samples} | self._sentences(False)
        if self.config.evaluation.pairs in [set_name(entry) for entry in self.config.judgments]:
            inputs["pairs"] = self._role("pairs")
        return [Step("task_sheets", {"seed": self.config.seed}, inputs)]

    @cached_property
    def sweep(self) -> list[Step]:
        sweep = self.config.sweep
        combinations = itertools.product(*(axis.values for axis in sweep.grid)) if sweep.grid else ()
        grid = [dict(zip((axis.setting for axis in sweep.grid), values, strict=True)) for values in combinations]
        variants = {", ".join(f"{name}={value}" for name, value in changes.items()): changes for changes in grid}
        variants = {"baseline": {}} | variants | {variant.name: variant.set for variant in sweep.variants}
        if len(variants) == 1:
            raise ParapivotError("The config has no `sweep`.", "Give it a `grid` or `variants`; see docs/sweeps.md.")
        experiments = {name: self.variant(changes) for name, changes in variants.items()}
        # `learned` has seen the ratings, so only its own report, which holds them out, may evaluate it.
        scored = {name: e.scored([m for m in e.methods if m != "learned"]) for name, e in experiments.items()}
        swept = dict.fromkeys(name for changes in variants.values() for name in changes)
        plain = [name for name in swept if not isinstance(setting_value(self.config, name), list | dict)]
        settings = self._statistics("correct", "pairs", "lists") | {
            "development": sweep.development,
            "methods": list(dict.fromkeys(m for step in scored.values() for m in step.settings["methods"])),
            "variants": [
                [
                    name,
                    {"grid": variants[name] in grid} | {setting: setting_value(e.config, setting) for setting in plain},
                ]
                for name, e in experiments.items()
            ],
        }
        return [Step("sweep_table", settings, {"scored": scored})]

    def parts(self, target: str) -> dict[str, Any]:
        """The finished steps that a target puts into the output folder."""
        if target == "all":
            sweeping = self.config.sweep.grid or self.config.sweep.variants
            names = ["sweep"] if sweeping else ["lexicon", *self.config.reports]
        else:
            names = [target]
        parts: dict[str, Any] = {}
        if "lexicon" in names:
            parts["lexicon"] = self.lexicon
            parts["evidence"] = self.lexicon.inputs
            parts["corpora"] = self._sentences(False)["corpora"]
        if "compact" in names:
            settings = {"megabytes": self.config.lexicon.compact_mb, "description": self.description()}
            settings["always"] = self.config.evaluation.examples.model_dump(exclude={"inserted"})
            parts["copied"] = {"compact": Step("cut_lexicon", settings, {"lexicon": self.lexicon}, self.megabytes)}
        for name in {"sample", "sheets"} & {*names}:
            parts["copied"] = {name: getattr(self, name)[0]}
        if reports := {
            name: getattr(self, name) for name in names if name in ("chan2011", "mipa2017", "learned", "sweep")
        }:
            parts["rendered"] = Step(
                "render", {"synthetic": self.synthetic, "captions": self.files.file(CAPTIONS).key}, reports
            )
        return parts

    def description(self) -> dict[str, Any]:
        """What a lexicon says of itself."""
        preferred = [self.config.lexicon.ranking, "learned", "ppdb", "bip"]
        return {
            "ranking": next(name for name in preferred if name in self.methods),
            "synthetic": self.synthetic,
            "pivot_languages": [corpus.entry.pivot_language for corpus in self.corpora],
            "left_out": [name for name in self.config.methods if name not in self.methods],
            "synonyms": self.config.synonyms.model_dump(),
            "settings": self.lexicon.settings,
        }


def plan(config: Config, base: Path, target: str, download: bool = True) -> Step:
    """Describe all of a target's steps in the cache, and return the last, which fills the output folder."""
    experiment = Experiment(config, Files(config, base, download))
    cache, out = experiment.files.cache, experiment.files.out
    parts = experiment.parts(target)
    steps = Step("publish", {}, parts).closure()[:-1]
    settings = {
        "out": str(out),
        "target": target,
        "config": config.model_dump(mode="json", exclude={"resources", "cache", "data_dir"}),
        "checksums": _checksums(steps),
        "steps": [str(step.folder) for step in steps],
        "description": experiment.description() if "lexicon" in parts else None,
    }
    last = Step("publish", settings, parts)
    for step in last.closure():
        step.describe(cache, config.resources.memory_mb)
    return last


def _checksums(steps: list[Step]) -> list[dict[str, str]]:
    """With just enough of each path to know the file by: a manifest may be published."""
    files = {item for step in steps for item in leaves(step.inputs) if isinstance(item, File)}
    named = {("/".join(file.path.parts[-2 if file.path.is_file() else -1 :]), file.key) for file in files}
    return [{"file": name, "sha256": checksum} for name, checksum in sorted(named)]
