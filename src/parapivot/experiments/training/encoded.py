"""The workflow's step that computes the pretrained features of the rated pairs."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.experiments.training.features import rated_pairs
from parapivot.scores.learned.pretrained import encode_pairs


def encode_rated(judgments: dict[str, Path], wordnet: Path, out: Path, threads: int) -> None:
    rated = rated_pairs(judgments)
    encoded = encode_pairs(rated["phrase"].tolist(), rated["candidate"].tolist(), wordnet, threads)
    pd.DataFrame(encoded.features).to_parquet(out / "features.parquet")
    for name, view in encoded.views.items():
        np.save(out / f"{name}.npy", view)
