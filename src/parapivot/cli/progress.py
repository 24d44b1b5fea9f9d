"""What `build` shows: progress bars while it works, and a summary when it is done."""

import shlex
from collections import defaultdict
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from parapivot.core.config import Config
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.layout import read_description
from parapivot.lexicon.reader import Lexicon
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
_SAMPLES = 5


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


def summary(out: Path) -> str:
    description, lexicon, lines = read_description(out), Lexicon.open(out), []
    for corpus, language in zip(description["corpora"], description["pivot_languages"], strict=True):
        lines.append(
            f"Read {corpus['read']:,} pairs{f' with {language}' * bool(language)}, and used {corpus['used']:,}."
        )
        lines += [f"  skipped {count:,}: {reason}" for reason, count in corpus["skipped"].items()]
        lines += [f"  warning: {warning}" for warning in corpus["warnings"]]
    if description["left_out"]:
        lines.append(f"Left out, as they are for English only: {', '.join(description['left_out'])}.")
    folder = out / description["folder"]
    phrases, pairs = (pq.read_table(folder / "phrases.parquet"), pq.read_metadata(folder / "entries.parquet").num_rows)
    size = f"{pairs:,} paraphrases of {len(phrases):,} phrases"
    model = f" (the {lexicon.learned_model} model)" * (lexicon.default_method == "learned")
    lines.append(f"\nThe lexicon has {size}, ranked by {lexicon.default_method}{model}.")
    if not pairs:
        return "\n".join([*lines, "No two phrases share a translation: the corpus is too small.\n"])

    words = phrases.filter(pc.match_substring_regex(phrases["phrase"], r"^[\pL\pM]{6,}$"))
    commonest = (words if len(words) else phrases).sort_by([("occurrences", "descending")])["phrase"][:100].to_pylist()
    samples = [word for word in commonest if word not in stop_words(description["settings"]["language"])][:_SAMPLES]
    lines += [f"  {word}: {', '.join(entry.paraphrase for entry in lexicon.lookup(word, top=4))}" for word in samples]
    place = f"--lexicon {shlex.quote(str(out))}"
    lines.append(f"\nNext:\n  parapivot lookup {shlex.quote((samples or commonest)[0])} {place} --why")
    return "\n".join([*lines, f"  parapivot export --format solr {place} --out synonyms.txt\n"])
