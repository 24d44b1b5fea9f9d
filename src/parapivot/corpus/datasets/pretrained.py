"""Pretrained models from huggingface.co. They are fetched while planning or at first use, and never by a job."""

import errno
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from parapivot.core.errors import ParapivotError


class Pretrained(NamedTuple):
    repository: str
    revision: str
    files: dict[str, str]  # by role
    runtime: str  # the library that runs it


#: all-MiniLM-L6-v2 (Reimers & Gurevych 2019; Apache 2.0), exported to ONNX.
ENCODER = Pretrained(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {"pieces": "tokenizer.json", "weights": "onnx/model.onnx"},
    "onnxruntime",
)
#: RoBERTa (Liu et al. 2019; MIT licence), of 500 MB.
LANGUAGE_MODEL = Pretrained(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {"pieces": "tokenizer.json", "weights": "model.safetensors"},
    "safetensors",
)


def fetch(model: Pretrained, otherwise: str, download: bool = True) -> dict[str, Path]:
    """Its files in the hub's cache, where they cost no request. `otherwise` tells the user how to do without it."""
    for library in ("huggingface_hub", "tokenizers", model.runtime):
        if not find_spec(library):
            cause = f"The model {model.repository} needs {library}, which is not installed."
            raise ParapivotError(cause, f"Install parapivot with its `pretrained` extra, or {otherwise}.")
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    get = hf_hub_download if download else try_to_load_from_cache
    try:
        found = {role: get(model.repository, name, revision=model.revision) for role, name in model.files.items()}
    except Exception as error:
        remedy = "Run once with a connection to huggingface.co"
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR):
            remedy = f"Make {constants.HF_HUB_CACHE} writable with room to spare, set HF_HOME to a folder that is"
        reason = getattr(error, "strerror", None) or str(error.__cause__ or error).partition("\n")[0]
        cause = f"The model {model.repository} could not be downloaded ({reason or type(error).__name__})."
        raise ParapivotError(cause, f"{remedy}, or {otherwise}.") from None
    return {role: Path(str(path or model.files[role])).absolute() for role, path in found.items()}
