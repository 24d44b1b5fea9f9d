"""A thesaurus for PostgreSQL, which indexes a document under the phrases that should find it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import pyarrow as pa
import regex
import snowballstemmer

from parapivot.core.languages import base_language
from parapivot.language.morphology import stems
from parapivot.lexicon.description import Description

Words = tuple[str, ...]

#: As PostgreSQL's parser cuts text. It takes the hyphen of covid-19 for a minus, but not that of sars-cov-2.
_WORD = regex.compile(r"(?<=(?:^| )[\p{L}\p{N}]+)-\d+\b|\d+(?:\.\d+)+|[\p{L}\p{M}\p{N}]+")
_SNOWBALL_NAMES = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english", "es": "spanish",
    "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch",
    "nn": "norwegian", "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip


def postgresql(tables: Iterable[pa.Table], description: Description) -> Iterator[str]:
    """Of the rules whose phrases have the same stems, the server applies only one. So each must do for them all.

    Which stems are the same depends on the server's version, and the file serves for each.
    """
    pairs = [
        (tuple(_WORD.findall(paraphrase)), tuple(_WORD.findall(phrase)))
        for rows in tables
        for phrase, paraphrase in zip(rows["phrase"].to_pylist(), rows["paraphrase"].to_pylist(), strict=True)
    ]
    stemmers = _stemmers(base_language(description.language))
    keys = {written: tuple(enumerate(stem(written) for stem in stemmers)) for written, _ in pairs}
    rules: dict[tuple[tuple[int, Words], ...], Words] = {}
    seekers = defaultdict(list)
    for written, sought in pairs:
        rules.setdefault(keys[written], written)
        for key in keys[written]:
            seekers[key].append(sought)
    yield "# A thesaurus for PostgreSQL, written by parapivot.\n"
    for written in sorted(rules.values()):
        phrases = dict.fromkeys([written, *(sought for key in keys[written] for sought in seekers[key])])
        yield f"{' '.join(written)} : {' '.join(word for words in phrases for word in words)}\n"


def _stemmers(language: str) -> list[Callable[[Words], Words]]:
    """Snowball 3, and Snowball 2.2 as PostgreSQL 15 to 18 have it. Only the older takes organization for organ."""
    stemmers = [lambda words: tuple(stems(words, language))]
    if name := _SNOWBALL_NAMES.get(language):  # by its class, since `stemmer()` would hand over to PyStemmer
        stem = cache(getattr(snowballstemmer, f"{name.title()}Stemmer")().stemWord)
        stemmers.append(lambda words: tuple(map(stem, words)))
    return stemmers
