"""The workflow's step that lists the rated phrases, so that their contexts are counted once for all variants."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from parapivot.core.arrays import number
from parapivot.core.keys import phrase_keys
from parapivot.core.tables import write_parquet
from parapivot.core.text import phrase_list


def all_judgments(folders: list[Path]) -> pd.DataFrame:
    return pd.concat([pd.read_parquet(folder / "judgments.parquet") for folder in folders], ignore_index=True)


def rated_phrases(judgments: list[Path], out: Path) -> None:
    rated = all_judgments(judgments)
    texts = pa.array([*rated["phrase"], *rated["candidate"]], pa.large_string())
    _, examples = number(phrase_keys(texts))
    write_parquet(out / "phrases.parquet", [phrase_list(texts.take(examples))])
