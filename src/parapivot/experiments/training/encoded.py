"""The workflow's step that computes the pretrained features of the rated pairs."""

import numpy as np
import pandas as pd

from parapivot.core.job import Job
from parapivot.experiments.training.features import rated_pairs
from parapivot.scores.learned.pretrained import encode_pairs


def encode_rated(job: Job) -> None:
    rated = rated_pairs(job.inputs)
    encoded = encode_pairs(rated["phrase"].tolist(), rated["candidate"].tolist(), job.inputs["wordnet"], job.threads)
    pd.DataFrame(encoded.features).to_parquet(job.out / "features.parquet")
    for name, view in encoded.views.items():
        np.save(job.out / f"{name}.npy", view)
