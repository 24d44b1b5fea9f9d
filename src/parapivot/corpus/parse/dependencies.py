"""Dependency parses from spaCy, kept by sentence so that no sentence is ever parsed twice.

Parsing is the slowest stage by far. Its store lets a killed job resume, and lets slices of a corpus
and other shard counts reuse what is there.
"""

import hashlib
import io
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import Keys, find
from parapivot.core.fingerprint import own_fingerprint
from parapivot.core.keys import phrase_keys
from parapivot.core.libraries import versions_behind
from parapivot.core.storage import atomic
from parapivot.core.text import Text

_SENTENCES_A_FILE = 5_000
_SCHEMA = pa.schema(
    {
        "sentence_key": pa.uint64(),
        "tags": pa.list_(pa.string()),
        "heads": pa.list_(pa.int16()),
        "relations": pa.list_(pa.string()),
    }
)


class Parser(NamedTuple):
    model: str  # of spaCy
    version: str


def parse(text: Text, parser: Parser, store: Path) -> pa.Table:
    """Tags, heads and relations, one row a sentence."""
    store = store / "-".join([*parser, *versions_behind(["spacy"]).values(), own_fingerprint(__name__)[:16]])
    keys = phrase_keys(text.strings())
    parses = [_stored(path, keys) for path in sorted(store.glob("[0-9a-f]*.parquet"))]
    known = np.sort(pa.concat_tables([_SCHEMA.empty_table(), *parses])["sentence_key"].to_numpy())
    firsts = np.sort(np.unique(keys, return_index=True)[1])
    missing = firsts[find(known, keys[firsts]) < 0]
    pipeline = _load(parser.model) if len(missing) else None
    for start in range(0, len(missing), _SENTENCES_A_FILE):
        rows = missing[start : start + _SENTENCES_A_FILE]
        parses.append(_parse(pipeline, text.select(rows), keys[rows]))
        _store(parses[-1], store)
    table = pa.concat_tables([_SCHEMA.empty_table(), *parses]).sort_by("sentence_key")
    return table.take(find(table["sentence_key"].to_numpy(), keys))


def _file_name(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:16]}.parquet"


def _store(parses: pa.Table, store: Path) -> None:
    pq.write_table(parses, buffer := io.BytesIO())
    with atomic(store / _file_name(buffer.getvalue())) as scratch:
        scratch.write_bytes(buffer.getvalue())


def _stored(path: Path, keys: Keys) -> pa.Table:
    """A file is named for its bytes. A damaged one is passed over, so its sentences are parsed again."""
    if _file_name(content := path.read_bytes()) != path.name:
        return _SCHEMA.empty_table()
    file = pq.ParquetFile(pa.BufferReader(content))
    wanted = np.isin(file.read(["sentence_key"])["sentence_key"].to_numpy(), keys)
    return file.read().filter(wanted).cast(_SCHEMA) if wanted.any() else _SCHEMA.empty_table()


def _load(model: str) -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS nearly doubles the speed
    return spacy.load(model, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])


def _parse(pipeline: Any, text: Text, keys: Keys) -> pa.Table:
    from spacy.tokens import Doc

    sentences = (
        Doc(pipeline.vocab, words=words, sent_starts=[True, *[False] * (len(words) - 1)] if words else None)
        for words in text.lists().to_pylist()
    )
    parsed = pipeline.pipe(sentences, batch_size=128)
    tags, heads, relations = np.concatenate(
        [sentence.to_array(["TAG", "HEAD", "DEP"]).reshape(-1, 3) for sentence in parsed]
    ).T

    def names(hashes: Keys) -> pa.Array:
        kinds, ids = np.unique(hashes, return_inverse=True)
        return pa.array([pipeline.vocab.strings[kind] for kind in kinds.tolist()], pa.string()).take(ids)

    columns = [names(tags), heads.astype(np.int16), names(relations)]  # heads are relative
    lists = [pa.ListArray.from_arrays(text.offsets.astype(np.int32), column) for column in columns]
    return pa.table([keys, *lists], schema=_SCHEMA)
