"""The entries of a config's `bitexts`, `dictionaries`, `monolingual` and `judgments` lists."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PositiveInt, model_validator

from parapivot.core.languages import base_language
from parapivot.core.lines import is_encoding


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


def _norwegian(code: Any) -> Any:
    return "no" if code is False else code  # YAML reads a bare `no` as false


def _short_code(label: str) -> str:
    """`en` for `eng` or `English`, since stop words, clitics and casing go by the two-letter code."""
    if len(base_language(label)) == 2 and label.isascii():
        return label
    from parapivot.core.language_labels import named_tag

    return named_tag(label, rare=True) or label


def _known_encoding(name: str) -> str:
    if not is_encoding(name):
        raise ValueError("is not an encoding; try utf-8, utf-16, latin-1 or cp1252")
    return name


Language = Annotated[str, BeforeValidator(_norwegian), AfterValidator(_short_code)]
Encoding = Annotated[str, AfterValidator(_known_encoding)]


class Bitext(Settings):
    dataset: str | None = None
    target: str | None = None
    pivot: str | None = None
    files: list[str] = []  # each holds both sides: see docs/bitext-formats.md
    pivot_language: Language | None = None
    columns: tuple[str, str] | None = None  # target, then pivot: header names or numbers from 1
    encoding: Encoding | None = None  # UTF-8, unless the format declares another
    tokenized: bool = False
    links: str | None = None
    trees: str | None = None
    max_pairs: PositiveInt | None = None
    allow_misaligned: bool = False

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        sources = [self.dataset, self.target or self.pivot, self.files]
        if sum(map(bool, sources)) != 1 or bool(self.target) != bool(self.pivot):
            raise ValueError("needs one of: `dataset`; `target` and `pivot`; `files`")
        return self


class Dictionary(Settings):
    dataset: Literal["wiktionary"] | None = None
    files: list[str] = []  # in any format of a bitext
    pivot_language: Language | None = None
    columns: tuple[str, str] | None = None
    encoding: Encoding | None = None

    @property
    def as_bitext(self) -> Bitext:
        """A term is a pivot whole, so its language needs no spaces between words."""
        return Bitext(**self.model_dump(), tokenized=True)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.dataset) == bool(self.files):
            raise ValueError("needs either `dataset` or `files`")
        return self


class Monolingual(Settings):
    dataset: str | None = None
    file: str | None = None  # or a folder of files
    format: Literal["text", "web1t", "books"] = "text"
    encoding: Encoding = "utf-8"
    tokenized: bool = False
    max_lines: PositiveInt | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.dataset) == bool(self.file):
            raise ValueError("needs either `dataset` or `file`")
        return self


class Judgments(Settings):
    """Public ratings (`dataset` and `set`), or your own: a frozen `sample` with its filled `sheets`."""

    dataset: str | None = None
    set: str
    sample: str | None = None
    sheets: list[str] = []
    rater: Literal["human", "model", "synthetic"] = "human"

    @property
    def name(self) -> str:
        return self.set if self.dataset in (None, "ppdb-judgments") else f"{self.dataset}-{self.set}"

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.dataset) == bool(self.sample):
            raise ValueError("needs either `dataset` or `sample`")
        return self
