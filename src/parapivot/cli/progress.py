"""What `build` shows: progress bars while it works."""

from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from parapivot.core.config import Config
from parapivot.workflow.driver import run_workflow
from parapivot.workflow.files import Files
from parapivot.workflow.output import check_output, lock_output
from parapivot.workflow.steps import DONE
from parapivot.workflow.targets import plan

_PHASES = {
    "Reading": ("read_", "tokenise_"),
    "Aligning": ("train_aligner", "align", "import_links"),
    "Parsing": ("parse",),
    "Extracting phrases": ("count_words", "word_table", "count_phrases", "count_labelled", "phrase_table"),
    "Pivoting": ("candidates",),
    "Comparing contexts": ("unigrams", "count_contexts", "contexts", "signatures", "train_vectors", "import_vectors"),
    "Ranking": ("",),
}


def build_with_progress(config: Config, cores: int) -> None:
    files = Files(config, Path.cwd())
    check_output(config, files.out)
    with lock_output(files.out):  # the workflow takes the lock itself; this refuses a second run plainly
        steps = plan(config, files.base, "lexicon").closure()
    folders = defaultdict(list)
    for step in steps:
        folders[next(name for name, stages in _PHASES.items() if step.stage.startswith(stages))].append(
            files.cache / step.folder
        )
    columns = SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True)) as bars:
        tasks = {
            name: bars.add_task(name, total=len(folders[name]), start=False) for name in _PHASES if name in folders
        }

        def poll() -> None:
            for name, task in tasks.items():
                done = sum((folder / DONE).exists() for folder in folders[name])
                if done or any(folder.with_suffix(".partial").exists() for folder in folders[name]):
                    bars.start_task(task)
                bars.update(task, completed=done)

        run_workflow(config, ["lexicon"], cores, poll=poll)
        poll()
