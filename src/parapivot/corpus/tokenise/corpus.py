"""Tokenising many sentences at once. The rules run once for each distinct chunk between spaces."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.languages import base_language
from parapivot.core.text import Text
from parapivot.corpus.tokenise.rules import SPACING_REPAIRS, split_chunk, split_tokenized


def tokenise(sentences: pa.Array | Sequence[str], language: str = "en", tokenized: bool = False) -> Text:
    """Tokenise sentences, keeping their case. Equal to `tokenise_sentence` on each."""
    language = base_language(language)
    strings = pa.array(sentences, pa.large_string())
    if not tokenized and language in SPACING_REPAIRS:
        strings = pc.replace_substring_regex(strings, *SPACING_REPAIRS[language])
    chunks = Text.from_lists(pc.utf8_split_whitespace(strings))
    pieces = Text.from_lists(
        [
            [] if not chunk else split_tokenized(chunk) if tokenized else split_chunk(chunk, language)
            for chunk in chunks.vocabulary.to_pylist()
        ]
    ).select(chunks.tokens)
    return Text(pieces.vocabulary, pieces.tokens, pieces.offsets[chunks.offsets], language)


def normalise_all(phrases: Sequence[str], language: str = "en", tokenized: bool = False) -> list[str]:
    """`normalise` for many phrases."""
    return tokenise(list(phrases), language, tokenized).lowercased().strings().to_pylist()
