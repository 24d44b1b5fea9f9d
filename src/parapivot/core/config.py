"""The types and limits of every setting. Their defaults and meanings are in config.yaml alone."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from parapivot.core.inputs import Bitext, Dictionary, Judgments, Language, Monolingual, Settings
from parapivot.core.languages import base_language

PaperMethod = Literal["bip", "bip_kn", "syntbip", "monods", "ppdb", "pmi", "cos", "mipa"]
Method = Literal[PaperMethod, "learned", "swap"]
_OTHER_COLUMNS = (
    "phrase",
    "paraphrase",
    "candidate",
    "rating",
    "bip_reverse",
    "support",
    "pivot",
    "label",
    "set",
    "relation",
)
Probability = Annotated[float, Field(gt=0, lt=1)]
ListLength = Annotated[int, Field(ge=1, le=10_000)]


class Scorer(Settings):
    name: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
    function: Annotated[str, Field(pattern=r"^.+\.py:\w+$")]
    parameters: dict[str, Any] = Field(default_factory=dict)
    needs: list[PaperMethod] = Field(default_factory=list)  # not `learned`, which has seen the ratings

    @property
    def file(self) -> str:
        return self.function.rpartition(":")[0]

    @property
    def function_name(self) -> str:
        return self.function.rpartition(":")[2]


class Resources(Settings):
    shards: Annotated[int, Field(ge=1, le=10_000)] | None
    memory_mb: Annotated[int, Field(ge=100)]


class Corpus(Settings):
    max_sentence_length: Annotated[int, Field(ge=1, le=1000)]


class Training(Settings):
    model1_iterations: PositiveInt
    hmm_iterations: NonNegativeInt
    null_probability: Probability
    prune: Annotated[float, Field(ge=0, le=0.01)]
    max_training_pairs: PositiveInt


class Align(Training):
    threshold: Annotated[float, Field(ge=0.01, lt=1)]


class Phrases(Settings):
    max_length: Annotated[int, Field(ge=1, le=7)]  # a pair's links are the bits of one integer
    tight: bool | Literal["pivot"]


class Syntax(Settings):
    model: str
    min_label_count: PositiveInt
    share: Annotated[float, Field(gt=0, le=1)]


class Contexts(Settings):
    width: Annotated[int, Field(ge=1, le=4)]
    from_bitexts: bool


class MonoDS(Settings):
    weighting: Literal["count", "ppmi"]
    bits: Annotated[int, Field(ge=8, le=8192, multiple_of=8)]
    pool: Annotated[int, Field(ge=2, le=10_000_000)]
    exact: bool


class Vectors(Settings):
    file: str | None
    dimensions: PositiveInt
    window: PositiveInt
    epochs: PositiveInt
    min_count: PositiveInt


class Mipa(Settings):
    smoothing: bool


class Learned(Settings):
    pretrained: bool
    folds: Annotated[int, Field(ge=2)]
    slices: list[PositiveInt]
    transfer: list[Bitext]


class Variant(Settings):
    name: str
    set: dict[str, Any]


class Swap(Settings):
    pretrained: bool
    ratings: str | None
    expressions: str | None
    corpora: list[Variant]
    lists: str | None
    other_corpora: list[Variant]


class LexiconSettings(Settings):
    min_count: PositiveInt | None
    min_candidate_count: PositiveInt | None
    top: ListLength
    max_entries: PositiveInt | None
    only_lemmas: bool
    always: list[str]
    ranking: str | None
    min_swap: Annotated[float, Field(ge=0, le=1)]
    compact_mb: PositiveFloat


class Rankers(Settings):
    retrain: bool | Literal["languages"]
    changes: str | None
    phrases: str | None
    senses: str | None
    english: dict[str, Any]
    languages: list[dict[str, Any]]
    sentences: str | None
    other_changes: str | None


class Study(Settings):
    phrases_per_length: PositiveInt
    sentences: PositiveInt
    min_count: PositiveInt
    min_candidates: PositiveInt
    bip_top: ListLength
    syntbip_top: ListLength


class Examples(Settings):
    table1: str
    table2: str
    inserted: list[str]
    figure1: str
    words: list[str]


class Evaluation(Settings):
    resamples: Annotated[int, Field(ge=20)]
    correct: float
    pairs: str | None
    lists: str | None
    calibration: list[str]
    sts: str | None
    sts_stop_words: bool
    antonyms: str | None
    pretrained_swap: bool
    language_model_sample: NonNegativeInt
    examples: Examples
    bip_bins: list[float]
    monods_bins: list[float]
    bip_thresholds: list[float]
    monods_thresholds: list[float]


class Axis(Settings):
    setting: str
    values: Annotated[list[Any], Field(min_length=1)]


class Sweep(Settings):
    grid: list[Axis]
    variants: list[Variant]
    development: bool
    whole_lists: bool


class Config(Settings):
    out: str
    keep_text: bool
    cache: str
    data_dir: str | None
    seed: NonNegativeInt
    language: Language
    bitexts: list[Bitext]
    dictionaries: list[Dictionary]
    monolingual: list[Monolingual]
    judgments: list[Judgments]
    methods: list[Method]
    scorers: list[Scorer]
    reports: list[Literal["chan2011", "mipa2017", "substitutes", "relations", "learned", "swap", "ablation"]]
    resources: Resources
    corpus: Corpus
    align: Align
    phrases: Phrases
    syntax: Syntax
    contexts: Contexts
    monods: MonoDS
    vectors: Vectors
    mipa: Mipa
    learned: Learned
    swap: Swap
    lexicon: LexiconSettings
    rankers: Rankers
    study: Study
    evaluation: Evaluation
    sweep: Sweep

    @property
    def all_methods(self) -> list[str]:
        return [*self.methods, *(scorer.name for scorer in self.scorers)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.bitexts and not self.dictionaries:
            raise ValueError("there are no translations: list `bitexts` or `dictionaries`")
        if "bip" not in self.methods:
            raise ValueError("`methods` must include bip, which chooses the candidates")
        names = [*get_args(Method), *_OTHER_COLUMNS, *(scorer.name for scorer in self.scorers)]
        if len(set(names)) < len(names) or len(set(self.methods)) < len(self.methods):
            raise ValueError("a name in `methods` or `scorers` is given twice, or is that of a built-in column")
        if self.lexicon.ranking not in [None, *self.all_methods]:
            raise ValueError(f"`lexicon.ranking` must be one of {', '.join(self.all_methods)}")
        if self.swap.pretrained and base_language(self.language) != "en":
            raise ValueError("`swap.pretrained` is for English alone")
        if not self.monolingual and not self.contexts.from_bitexts:
            raise ValueError("there is no text for contexts: set `contexts.from_bitexts` or list `monolingual`")
        return self
