"""The workflow's step that shows what each group of features earns, on the development fifth of each ranker's data."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from parapivot.core.parallel import thread_map
from parapivot.experiments.relations.fitting import relation_tasks
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.statistics.splits import is_development
from parapivot.experiments.substitutes import training as substitute
from parapivot.experiments.substitutes.sets import DataFiles, Labelled
from parapivot.experiments.training.boosting import Task, group_of
from parapivot.experiments.training.learned.validation import Data
from parapivot.experiments.training.swap.fitting import people_task, ratings_task, read_examples


def ablate_pairs(
    people: dict[str, Path],
    rated: dict[str, Path],
    relations: list[Path],
    judgments: dict[str, Path],
    features: list[Path],
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    data = Data.load(judgments, features, None, resampling.seed)
    tasks = {
        "swap, on people's substitutes": people_task(read_examples(people), resampling.seed),
        "swap, on model labels": ratings_task(read_examples(rated)),
        "learned": data.splits(1)[-1].task("corpus-only")[0],
        **relation_tasks(relations),
    }
    write_table(out / "ablation.tsv", ablations(tasks, resampling, threads))


def ablate_sentences(
    bundled: Path,
    senses: Path,
    profiles: list[Path],
    data: DataFiles,
    labelled: Labelled,
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    rows = substitute.Teaching(bundled, senses, data, labelled, resampling.seed).rows(profiles)
    tasks = {f"substitute, {name}": substitute.task(own, name) for name, own in rows.items()}
    write_table(out / "ablation.tsv", ablations(tasks, resampling, threads))


def ablations(tasks: dict[str, Task], resampling: Resampling, threads: int) -> Iterator[dict[str, Any]]:
    for ranker, task in tasks.items():
        groups = list(dict.fromkeys(map(group_of, task.names)))
        whole, *others = thread_map(partial(_loss_without, task, resampling), ["", *groups], threads, ranker)
        for group, loss in zip(groups, others, strict=True):
            rise = Estimate(100 * (loss.replicates / whole.replicates - 1))
            yield {"model": ranker, "without": group, **rise.columns("percent_more_loss")}


def _loss_without(task: Task, resampling: Resampling, group: str) -> Estimate:
    held_out = is_development(task.rows)
    names, rows = [name for name in task.names if group_of(name) != group], task.rows[held_out]
    forest = task._replace(rows=task.rows[~held_out], names=names).fit(resampling.seed)
    losses = task._replace(rows=rows).losses(forest) * rows["weight"].to_numpy()
    return resampling.over(rows["phrase"]).mean(losses, rows["phrase"])
