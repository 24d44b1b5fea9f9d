"""The steps from raw text to the lexicon. Each gets only the settings that it depends on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext, Judgments, Monolingual
from parapivot.core.languages import base_language
from parapivot.corpus.bitext.sources import corpora
from parapivot.corpus.datasets.catalogue import CATALOGUE
from parapivot.experiments.study.sample import read_sample
from parapivot.scores.learned import MODELS, model_name
from parapivot.scores.methods import METHODS
from parapivot.workflow.files import Files, files_in, text_megabytes
from parapivot.workflow.steps import File, Step

_LARGEST_SHARD_MEGABYTES = 40
MEMORY_FOR_A_MEGABYTE_OF_TEXT = 125  # in MB, for phrase extraction: the hungriest of the sharded stages
_MEGABYTES_A_LINE = 300e-6
_MEGABYTES_A_BUCKET = 10
_FEWEST_BUCKETS = 64


@dataclass(frozen=True)
class Corpus:
    """One bitext's steps. Lists have one step a shard."""

    entry: Bitext
    segments: Step
    tokens: list[Step]
    links: list[Step]
    words: Step
    phrases: Step


def scatter(stage: str, settings: dict[str, Any], like: list[Step], **inputs: Any) -> list[Step]:
    """One step for each shard of `like`. An input that is a list is dealt out to the shards."""
    return [
        Step(
            stage,
            settings,
            {name: value[index] if isinstance(value, list) else value for name, value in inputs.items()},
            shard.megabytes,
            shard.shard,
        )
        for index, shard in enumerate(like)
    ]


def gather(stage: str, shards: list[Step], settings: dict[str, Any] | None = None, name: str = "shards") -> Step:
    return Step(stage, settings or {}, {name: shards}, sum(shard.megabytes for shard in shards))


class Pipeline:
    def __init__(self, config: Config, files: Files) -> None:
        self.config, self.files = config, files
        self.english = base_language(config.language) == "en"

    @cached_property
    def corpora(self) -> list[Corpus]:
        return [self._corpus(entry) for listed in self.config.bitexts for entry in self._expand(listed)]

    @cached_property
    def megabytes(self) -> float:
        return sum(corpus.segments.megabytes for corpus in self.corpora)

    def file(self, name: str | Path) -> File:
        return self.files.file(self.files.existing(name))

    def _expand(self, entry: Bitext) -> list[Bitext]:
        """With absolute paths, and one entry for each language pair."""
        names = {name: getattr(entry, name) for name in ("target", "pivot", "links", "trees")}
        update: dict[str, Any] = {key: str(self.files.existing(name)) for key, name in names.items() if name}
        update["files"] = [str(self.files.existing(name)) for name in entry.files]
        if not entry.dataset:
            return corpora(entry.model_copy(update=update), self.config.language)
        roles = ["target", "pivot", *["trees"] * (entry.dataset == "example" and not entry.trees)]
        update |= zip(roles, map(str, self.files.dataset(entry.dataset, *roles)), strict=True)
        language = "fr" if entry.dataset == "example" else CATALOGUE[entry.dataset].pivot_language
        return [entry.model_copy(update=update | {"dataset": None, "pivot_language": language})]

    def _shards(self, stage: str, settings: dict[str, Any], name: str, whole: Step) -> list[Step]:
        resources = self.config.resources
        size = min(_LARGEST_SHARD_MEGABYTES, resources.memory_mb / MEMORY_FOR_A_MEGABYTE_OF_TEXT)
        count = resources.shards or max(1, math.ceil(whole.megabytes / size))
        return [Step(stage, settings, {name: whole}, whole.megabytes / count, (i, count)) for i in range(count)]

    def _corpus(self, entry: Bitext) -> Corpus:
        config = self.config
        paths = [Path(name) for name in entry.files or (entry.target or "", entry.pivot or "")]
        files = [self.files.file(path) for path in paths]
        segments = Step(
            "read_bitext",
            {
                "language": config.language,
                "corpus": entry.model_dump(mode="json", exclude={"target", "pivot", "files", "links", "trees"}),
            },
            {"files": files} if entry.files else {"target": files[0], "pivot": files[1]},
            min(text_megabytes(paths), (entry.max_pairs or math.inf) * _MEGABYTES_A_LINE),
        )
        tokenising = {
            "languages": [config.language, entry.pivot_language or ""],
            "tokenized": entry.tokenized,
            "max_length": config.corpus.max_sentence_length,
        }
        tokens = self._shards("tokenise_bitext", tokenising, "segments", segments)
        if entry.links:
            lines = self._annotations(entry, entry.links, segments)
            links = scatter("import_links", {}, tokens, tokens=tokens, lines=lines, links=self.file(entry.links))
        else:
            aligner = gather("train_aligner", tokens, config.align.model_dump(exclude={"threshold"}), "tokens")
            decoding = config.align.model_dump(include={"threshold", "null_probability"})
            links = scatter("align", decoding, tokens, tokens=tokens, aligner=aligner)
        words = gather("word_table", scatter("count_words", {}, tokens, tokens=tokens, links=links))
        counts = scatter("count_phrases", self._extracting(segments), tokens, tokens=tokens, links=links, words=words)
        return Corpus(entry, segments, tokens, links, words, gather("phrase_table", counts))

    def _extracting(self, segments: Step) -> dict[str, Any]:
        """More text is spilled in more buckets, so that adding up one of them takes no more memory."""
        buckets = max(_FEWEST_BUCKETS, math.ceil(segments.megabytes / _MEGABYTES_A_BUCKET))
        return {"phrases": self.config.phrases.model_dump(), "buckets": buckets}

    def _annotations(self, entry: Bitext, name: str, segments: Step) -> Step:
        return Step("read_annotations", {"max_pairs": entry.max_pairs}, {"file": self.file(name), "segments": segments})

    def parser(self) -> dict[str, str]:
        """The settings of spaCy's parser. Planning stops here, not an hour later, if it is missing."""
        model = self.config.syntax.model
        try:
            metadata.version("spacy")
            return {"model": model, "version": metadata.version(model)}
        except metadata.PackageNotFoundError as error:
            raise ParapivotError(
                f"Parsing needs spaCy and its model {model}, and {error.name} is not installed.",
                f"Install them with `pip install 'spacy<3.9' && python -m spacy download {model}`, or from conda-forge "
                f"(spacy-model-{model}). Or give the bitext your own `trees`, or leave syntbip out of `methods`.",
            ) from None

    def parses(self, corpus: Corpus) -> list[Step]:
        if trees := corpus.entry.trees:
            lines = self._annotations(corpus.entry, trees, corpus.segments)
            return scatter("parse", {}, corpus.tokens, tokens=corpus.tokens, lines=lines, trees=self.file(trees))
        return scatter("parse", self.parser(), corpus.tokens, tokens=corpus.tokens)

    def labelled(self, corpus: Corpus) -> Step:
        inputs = {"tokens": corpus.tokens, "links": corpus.links, "parse": self.parses(corpus)}
        return gather(
            "phrase_table", scatter("count_labelled", self._extracting(corpus.segments), corpus.tokens, **inputs)
        )

    def _monolingual(self, entry: Monolingual) -> list[Step]:
        paths = (
            self.files.dataset(entry.dataset, "text")
            if entry.dataset
            else files_in(self.files.existing(entry.file or ""))
        )
        # Web 1T also holds indexes of its files, and its unigrams a second time, sorted by count.
        paths = [path for path in paths if path.suffix != ".idx" and not path.name.startswith(("vocab_cs", "total"))]
        lines = Step(
            "read_monolingual",
            entry.model_dump(include={"format", "encoding", "max_lines"}),
            {"files": [self.files.file(path) for path in paths]},
            min(text_megabytes(paths), (entry.max_lines or math.inf) * _MEGABYTES_A_LINE),
        )
        settings = {"language": self.config.language, "tokenized": entry.tokenized or entry.format != "text"}
        return self._shards("tokenise_monolingual", settings, "lines", lines)

    @cached_property
    def outside_text(self) -> list[Step]:
        return [shard for entry in self.config.monolingual for shard in self._monolingual(entry)]

    @cached_property
    def text(self) -> list[Step]:
        own = [shard for corpus in self.corpora for shard in corpus.tokens if self.config.contexts.from_bitexts]
        return [*own, *self.outside_text]

    @cached_property
    def unigrams(self) -> Step:
        return gather("unigrams", self.text, name="text")

    @cached_property
    def vectors(self) -> Step:
        settings = self.config.vectors
        if settings.file:
            return Step(
                "import_vectors",
                {},
                {"file": self.file(settings.file)},
                text_megabytes([self.file(settings.file).path]),
            )
        return gather("train_vectors", self.text, {"vectors": settings.model_dump(), "seed": self.config.seed}, "text")

    def sample_of(self, entry: Judgments) -> Path | None:
        if entry.dataset == "example" and entry.set == "study":
            return self.files.dataset("example", "sample")[0]
        return self.files.existing(entry.sample) if entry.sample else None

    @cached_property
    def held_out(self) -> list[str]:
        """The hashes of the studies' sentences, which contexts leave out."""
        samples = filter(None, map(self.sample_of, self.config.judgments))
        return sorted({item.sentence_hash for sample in samples for item in read_sample(sample)})

    @cached_property
    def methods(self) -> list[str]:
        """Those of the config that the language allows: the ranker and spaCy's default model are English."""
        parsed = (
            self.english or not self.config.syntax.model.startswith("en_") or all(c.entry.trees for c in self.corpora)
        )
        left_out = {"learned": not self.english, "syntbip": not parsed}
        return [name for name in self.config.all_methods if not left_out.get(name)]

    def needs(self, methods: Iterable[str]) -> set[str]:
        own = {scorer.name: scorer.needs for scorer in self.config.scorers}
        return {need for name in methods for built_in in own.get(name, [name]) for need in METHODS[built_in].needs}

    def evidence(self, methods: list[str], table: str = "phrases") -> tuple[dict[str, Any], dict[str, Any]]:
        """The settings and inputs with which `scores` can score any pair by these methods."""
        config, needs = self.config, self.needs(methods) | {table}
        scorers = [scorer for scorer in config.scorers if scorer.name in methods]
        settings: dict[str, Any] = {
            "methods": methods,
            "language": config.language,
            "tokenized": all(corpus.entry.tokenized for corpus in self.corpora),
            "smoothing": config.mipa.smoothing,
            "scorers": {
                scorer.name: scorer.model_dump(exclude={"name"}) | {"function": scorer.function.rpartition(":")[2]}
                for scorer in scorers
            },
        }
        inputs: dict[str, Any] = {
            kind: [getattr(c, kind) for c in self.corpora] for kind in needs & {"phrases", "words"}
        }
        inputs["scorers"] = {scorer.name: self.file(scorer.function.rpartition(":")[0]) for scorer in scorers}
        if "labelled" in needs:
            settings["min_label_count"] = config.syntax.min_label_count
            inputs["labelled"] = [self.labelled(corpus) for corpus in self.corpora]
        if "text" in needs:
            settings |= {"width": config.contexts.width, "held_out": self.held_out}
            inputs |= {"text": self.text, "unigrams": self.unigrams}
        if "signatures" in needs:
            settings |= {"monods": config.monods.model_dump(), "seed": config.seed}
        if "vectors" in needs:
            inputs["vectors"] = self.vectors
        if "learned" in methods:
            name = model_name(config.learned.pretrained)
            settings["model"] = {"name": name, "checksum": self.files.file(MODELS / f"{name}.json").key}
            if config.learned.pretrained:
                inputs["wordnet"] = self.wordnet()
        return settings, inputs

    def wordnet(self) -> File:
        return self.files.file(*self.files.dataset("wordnet", "folder"))

    def contexts(self, phrases: Step) -> Step:
        """The contexts of the phrases that a step lists."""
        width = self.config.contexts.width
        counting = {"width": width, "held_out": self.held_out}
        counts = scatter("count_contexts", counting, self.text, text=self.text, phrases=phrases)
        return Step(
            "contexts", {"width": width}, {"shards": counts, "unigrams": self.unigrams}, self.unigrams.megabytes
        )

    @cached_property
    def lexicon(self) -> Step:
        config, needs = self.config, self.needs(self.methods)
        settings, inputs = self.evidence(self.methods)
        choice = config.lexicon.model_dump(include={"min_count", "min_candidate_count", "top"})
        candidates = Step("candidates", choice, {"phrases": inputs["phrases"]}, self.megabytes)
        inputs |= {"candidates": candidates, "words": [corpus.words for corpus in self.corpora]}
        if "contexts" in needs or ("signatures" in needs and config.monods.exact):
            inputs["contexts"] = self.contexts(candidates)
        if "signatures" in needs and not config.monods.exact:
            contexts = self.contexts(candidates)
            source: dict[str, Any] = {"shards": contexts.inputs["shards"]}
            if config.monods.weighting == "ppmi":
                source = {"contexts": contexts, "unigrams": self.unigrams}
            signing = config.monods.model_dump(exclude={"exact"}) | contexts.settings | {"seed": config.seed}
            inputs["signatures"] = Step("signatures", signing, source | {"phrases": candidates}, self.megabytes)
        return Step("score_lexicon", settings, inputs, self.megabytes)
