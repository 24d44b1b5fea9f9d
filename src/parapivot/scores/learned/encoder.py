"""Phrase vectors from a small pretrained sentence encoder, run through ONNX."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from parapivot.core.arrays import Floats, run_starts
from parapivot.core.errors import ParapivotError
from parapivot.core.parallel import thread_map

#: all-MiniLM-L6-v2 (Reimers & Gurevych 2019; Apache 2.0), exported to ONNX.
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
_BATCH = 256


@cache
def fetch_encoder() -> tuple[str, str]:
    """The files of the weights and the word pieces. Planning calls this, so that no job needs a connection."""
    for library in ("huggingface_hub", "onnxruntime", "tokenizers"):
        if not find_spec(library):
            raise ParapivotError(
                f"The pretrained ranker needs {library}, which is not installed.",
                "Install parapivot with its `pretrained` extra, or set learned.pretrained to false.",
            )
    from huggingface_hub import hf_hub_download

    try:  # a file of a fixed revision that is already in the hub's cache costs no request
        weights, pieces = (
            hf_hub_download(REPOSITORY, name, revision=REVISION) for name in ("onnx/model.onnx", "tokenizer.json")
        )
    except Exception as error:
        remedy = "Run once with a connection to huggingface.co, or set learned.pretrained to false."
        raise ParapivotError(f"{REPOSITORY} could not be downloaded ({type(error).__name__}).", remedy) from None
    return weights, pieces


@cache
def _load() -> tuple[Any, Any]:
    weights, pieces = fetch_encoder()
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # threads take whole batches instead, which cannot change a result
    return Tokenizer.from_file(pieces).compile(), onnxruntime.InferenceSession(
        weights, options, ["CPUExecutionProvider"]
    )


def encode(phrases: Sequence[str], threads: int = 1) -> Floats:
    """Unit vectors. A batch holds phrases of one length, so nothing is padded."""
    tokenizer, session = _load()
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
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _detokenised(phrase: str) -> str:
    return phrase.replace(" n't", "n't")  # the encoder's own tokeniser splits off all else that we do
