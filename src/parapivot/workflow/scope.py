"""What a step is planned for: a config, and within it perhaps one corpus and one shard."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from parapivot.core.archives import split_member
from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext, Dictionary, Judgments, Monolingual
from parapivot.core.languages import base_language
from parapivot.core.settings import changed
from parapivot.core.shards import Shard
from parapivot.corpus.bitext.layouts import Corpus
from parapivot.corpus.bitext.sources import as_one_corpus, corpora
from parapivot.corpus.datasets.catalogue import CATALOGUE
from parapivot.corpus.datasets.corpora import tatoeba_roles, wiktionary_roles
from parapivot.corpus.folders import text_files
from parapivot.corpus.left_out import LeftOut, seen_from
from parapivot.experiments.study.sample import read_sample
from parapivot.scores.methods import METHODS
from parapivot.scores.models import RANKERS
from parapivot.workflow.files import Files, text_megabytes

MEMORY_FOR_A_MEGABYTE_OF_TEXT = 125  # in MB, for phrase extraction: the hungriest of the sharded stages
_LARGEST_SHARD_MEGABYTES = 40
_SMALLEST_SHARD_MEGABYTES = 0.02
_MEGABYTES_A_LINE = 300e-6
_OF_TEXT = {"syntbip", "monods", "pmi", "cos", "mipa", "learned"}  # methods that say nothing from a dictionary alone


class Experiment:
    """What follows from one config and the files that it names."""

    def __init__(self, config: Config, files: Files, base: "Experiment | None" = None) -> None:
        self.config, self.files = config, files
        self.base = base or self  # that of the user's own config
        self.steps: dict[Any, Any] = {}  # those planned so far
        self._variants: dict[str, Experiment] = {}
        self._text_files: dict[str, list[tuple[Path, str]]] = {}
        self.left_out: LeftOut = {}  # of the files that were looked at so far

    def variant(self, changes: dict[str, Any]) -> "Experiment":
        if (name := repr(changes)) not in self._variants:
            self._variants[name] = Experiment(changed(self.config, changes), self.files, self.base)
        return self._variants[name]

    @cached_property
    def corpora(self) -> list[Corpus]:
        """With absolute paths, and one entry for each language pair."""
        return [corpus for entry in self.config.bitexts for corpus in self._corpora(entry)]

    @cached_property
    def glossaries(self) -> list[Corpus]:
        """The same, for the user's own dictionaries."""
        return [own for entry in self.config.dictionaries if entry.files for own in self._corpora(entry.as_bitext)]

    def wiktionary_files(self, entry: Dictionary) -> dict[str, Path]:
        roles = wiktionary_roles(self.config.language, entry.pivot_language)
        return dict(zip(roles, self.files.dataset("wiktionary", *roles), strict=True))

    def _corpora(self, entry: Bitext) -> list[Corpus]:
        if entry.dataset == "tatoeba":
            roles = tatoeba_roles(self.config.language, entry.pivot_language)
            return [as_one_corpus(entry, self.files.dataset("tatoeba", *roles))]
        named = entry.model_dump(include={"target", "pivot", "links", "trees"}, exclude_none=True)
        paths: dict[str, Any] = {role: str(self.files.existing(name)) for role, name in named.items()}
        paths["files"] = [str(self.files.existing(name)) for name in entry.files]
        if entry.dataset == "example":
            target, pivot, trees = map(str, self.files.dataset("example", "target", "pivot", "trees"))
            paths = {"trees": trees, **paths, "target": target, "pivot": pivot, "pivot_language": "fr"}
        elif entry.dataset:
            found = self.files.bitext_dataset(entry.dataset)
            paths = {**paths, **found, "pivot_language": CATALOGUE[entry.dataset].pivot_language}
            paths["allow_misaligned"] = True  # the user cannot mend a public corpus
            if paths["pivot_language"] == base_language(self.config.language):  # English is then the pivot
                paths["pivot_language"] = "en"
                if "target" in found:
                    paths["target"], paths["pivot"] = found["pivot"], found["target"]
        return corpora(entry.model_copy(update={**paths, "dataset": None}), self.config.language, self.left_out)

    def text_files(self, entry: Monolingual) -> list[tuple[Path, str]]:
        """Each file on disk, with the path within it if it is an archive."""
        if (name := repr(entry)) not in self._text_files:
            if entry.dataset:
                paths = self.files.dataset(entry.dataset, "text")
            else:
                paths = text_files(self.files.existing(entry.file or ""), entry.format, self.left_out)
            self._text_files[name] = list(map(split_member, paths))
        return self._text_files[name]

    @property
    def unread(self) -> LeftOut:
        return seen_from(self.files.base, self.left_out)

    def megabytes(self, entry: Bitext | Dictionary | Monolingual) -> float:
        if isinstance(entry, Dictionary):
            files = self.wiktionary_files(entry).values() if entry.dataset else map(self.files.existing, entry.files)
            return text_megabytes(list(files))
        if isinstance(entry, Bitext):
            paths, lines = (
                {Path(name) for name in entry.files or (entry.target or "", entry.pivot or "")},
                entry.max_pairs,
            )
        else:
            paths, lines = {path for path, _ in self.text_files(entry)}, entry.max_lines
        return min(text_megabytes(sorted(paths)), (lines or math.inf) * _MEGABYTES_A_LINE)

    @property
    def synthetic(self) -> bool:
        entries: list[Bitext | Monolingual] = [*self.config.bitexts, *self.config.monolingual]
        return any(entry.dataset == "example" for entry in entries)

    @property
    def tokenized(self) -> bool:
        return bool(self.corpora) and all(corpus.tokenized for corpus in self.corpora)

    @property
    def own_methods(self) -> list[str]:
        return [scorer.name for scorer in self.config.scorers]

    @cached_property
    def methods(self) -> list[str]:
        """Those of the config that the language and the text allow. `learned` and spaCy's default model are English."""
        left_out = set()
        if base_language(self.config.language) != "en":
            left_out.add("learned")
            if self.config.syntax.model.startswith("en_") and not all(corpus.trees for corpus in self.corpora):
                left_out.add("syntbip")
        if not self.config.bitexts:
            left_out |= {"syntbip"} if self.config.monolingual else _OF_TEXT
        return [name for name in self.config.all_methods if name not in left_out]

    @property
    def ranking(self) -> str:
        """The method of the lexicon's default order."""
        preferred = (self.config.lexicon.ranking, "swap", "learned", "ppdb", "bip")
        return next(name for name in preferred if name and name in self.methods)

    def needs(self, methods: Iterable[str]) -> set[str]:
        own = {scorer.name: scorer.needs for scorer in self.config.scorers}
        needs = {name: method.needs for name, method in METHODS.items()} | RANKERS
        return {need for name in methods for built_in in own.get(name, [name]) for need in needs[built_in]}

    def judgments_for(self, role: str) -> Judgments:
        """The entry that `evaluation.pairs` or `evaluation.lists` names."""
        name, entries = getattr(self.config.evaluation, role), {entry.name: entry for entry in self.config.judgments}
        if name not in entries:
            raise ParapivotError(
                f"`evaluation.{role}` is {name}, which is not among the `judgments`.",
                f"Choose from: {', '.join(entries) or '(none are listed)'}; or leave out the reports that need it.",
            )
        return entries[name]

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
    def parser(self) -> dict[str, str]:
        """Planning stops here, not an hour later, if spaCy's parser is missing."""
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


@dataclass(frozen=True)
class Scope:
    experiment: Experiment
    entry: Any = None  # of `bitexts`, `monolingual` or `judgments`
    shard: Shard | None = None
    given: dict[str, Any] = field(default_factory=dict)  # by the rule that asks for this step

    @property
    def config(self) -> Config:
        return self.experiment.config

    @property
    def megabytes(self) -> float:
        """Of the entry's text, or else of all bitexts and dictionaries."""
        if isinstance(self.entry, Bitext | Dictionary | Monolingual):
            return self.experiment.megabytes(self.entry)
        entries: list[Bitext | Dictionary] = [*self.experiment.corpora, *self.config.dictionaries]
        return sum(map(self.experiment.megabytes, entries))

    def shards(self, larger: float = 1) -> list["Scope"]:
        resources, megabytes = self.config.resources, self.megabytes
        size = larger * min(_LARGEST_SHARD_MEGABYTES, resources.memory_mb / MEMORY_FOR_A_MEGABYTE_OF_TEXT)
        total = min(resources.shards or math.ceil(megabytes / size), int(megabytes / _SMALLEST_SHARD_MEGABYTES)) or 1
        return [replace(self, shard=Shard(number, total)) for number in range(total)]
