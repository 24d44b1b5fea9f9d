"""Phrase vectors from a small pretrained sentence encoder, run through ONNX."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from parapivot.core.arrays import Floats, run_starts
from parapivot.core.matrices import unit
from parapivot.core.parallel import thread_map

DIMENSIONS = 384
_BATCH = 256


@cache
def _load(pieces: Path, weights: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # threads take whole batches instead, which cannot change a result
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return Tokenizer.from_file(str(pieces)).compile(), session


def encode(phrases: Sequence[str], files: dict[str, Path], threads: int = 1) -> Floats:
    """Unit vectors. A batch holds phrases of one length, so nothing is padded."""
    tokenizer, session = _load(**files)
    encodings = (tokenizer.encode(_detokenised(phrase)) for phrase in phrases)
    pieces = [encoding.ids[: sum(encoding.attention_mask)] for encoding in encodings]
    lengths = np.array([len(ids) for ids in pieces], int)
    order = np.argsort(lengths, kind="stable")
    groups = np.split(order, run_starts(lengths[order])[1:])
    batches = [group[start : start + _BATCH] for group in groups for start in range(0, len(group), _BATCH)]
    vectors = np.zeros((len(phrases), DIMENSIONS), np.float32)

    def run(rows: np.ndarray) -> None:
        ids = np.array([pieces[row] for row in rows], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors[rows] = session.run(None, inputs)[0].mean(axis=1)

    list(thread_map(run, batches, threads, "encoding phrases"))
    return unit(vectors)


def _detokenised(phrase: str) -> str:
    return phrase.replace(" n't", "n't")  # the encoder's own tokeniser splits off all else that we do
