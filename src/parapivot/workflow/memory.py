"""Stopping a job with advice before the system kills it without any."""

import os
import threading
import time
from collections.abc import Callable

import psutil

from parapivot.core.errors import ParapivotError

_SECONDS_BETWEEN_LOOKS = 0.05
_RESERVE_MB = 200  # a job stops when the machine has less than this left
_SMALLER_TABLE = "Set phrases.tight or lower phrases.max_length"
_ADVICE = {
    "train_aligner": "Lower align.max_training_pairs or raise align.prune",
    "candidates": "Raise lexicon.min_count or lexicon.min_candidate_count, or set phrases.tight",
    "contexts": "Raise lexicon.min_count or lower contexts.width",
    "signatures": "Lower monods.bits, raise lexicon.min_count, or set monods.weighting to count",
    "score_lexicon": "Raise lexicon.min_count, lower lexicon.top, or list fewer `methods`",
    "train_vectors": "Raise vectors.min_count or lower vectors.dimensions",
    "import_vectors": "Give vectors.file fewer words",
    "unigrams": "Set max_lines in `monolingual`",
    **dict.fromkeys(["phrase_table", "score_judgments", "chan_examples", "draw_sample"], _SMALLER_TABLE),
}


def advice(stage: str, shards: int | None) -> str:
    """`shards` is how many the stage has, if it is sharded."""
    return f"Raise resources.shards above {shards}" if shards else _ADVICE.get(stage, "Set max_pairs in `bitexts`")


class MemoryWatch(threading.Thread):
    def __init__(self, stage: str, shards: int | None, budget_mb: int, stop: Callable[[ParapivotError], None]) -> None:
        super().__init__(daemon=True)
        self._stage, self._advice, self._budget_mb, self._stop_job = stage, advice(stage, shards), budget_mb, stop
        self.peak_mb = 0

    def run(self) -> None:
        # SLURM kills a job at its allocation, which the first attempts keep below the budget.
        limit = min(self._budget_mb, int(os.environ.get("SLURM_MEM_PER_NODE", 0)) or self._budget_mb)
        process = psutil.Process()
        while self.peak_mb <= limit and psutil.virtual_memory().available >> 20 > _RESERVE_MB:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            self.peak_mb = max(self.peak_mb, process.memory_info().rss >> 20)
        if self.peak_mb <= limit:
            self._stop_job(self.exhausted())
        cause = f"The stage {self._stage} needs more than its memory budget of {limit:,} MB."
        self._stop_job(ParapivotError(cause, f"{self._advice}; or raise resources.memory_mb."))

    def exhausted(self) -> ParapivotError:
        cause = f"The stage {self._stage} has run out of memory on this machine, after taking {self.peak_mb:,} MB."
        return ParapivotError(cause, f"{self._advice}; or use fewer --cores.")
