"""One call of Snakemake: reading its rules, planning its targets, and running its jobs."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient, apply_wildcards, directory, report, temp
from snakemake.settings.types import Quietness

from parapivot.core.errors import ParapivotError
from parapivot.core.settings import validate
from parapivot.core.step_files import STEP_RECORD, read_record
from parapivot.workflow import workers
from parapivot.workflow.cache import Cache, Condition, read_plan
from parapivot.workflow.destination import Destination
from parapivot.workflow.files import Files
from parapivot.workflow.jobs import Job, Jobs
from parapivot.workflow.pending import our_turn, pending_steps, with_forced
from parapivot.workflow.planner import Planner, Rule
from parapivot.workflow.progress import Bars
from parapivot.workflow.provenance import Seen, tell_snakemake
from parapivot.workflow.scope import Experiment
from parapivot.workflow.steps import Stage, closure
from parapivot.workflow.wiring import Wire

#: Set by the command line, which runs Snakemake inside the cache to leave the user's folder clean.
USERS_FOLDER = "PARAPIVOT_USERS_FOLDER"
#: Tells a job that reads the Snakefile again, as on a cluster, where its run's plan is.
_PLAN = "PARAPIVOT_PLAN"
_SMALL_MEGABYTES = 10
_SHOWN_CHARACTERS = 500  # of a parameter


class Function(NamedTuple):
    """A rule's `function`, within the package. `advice` names the settings that lower its memory."""

    name: str
    advice: str = "Set max_pairs in `bitexts`"

    def __repr__(self) -> str:
        return self.name


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Snakemake would bury the message in a traceback."""
    try:
        yield
    except ParapivotError as error:
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(1)


class Run:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        self._workflow = workflow
        with _plain_errors():
            self._config = validate(config, workflow.overwrite_configfiles or [])
        self.base = Path(os.environ.get(USERS_FOLDER) or Path.cwd())
        self._destination = Destination.of(self._config, self.base)
        self._cache = Cache(self._destination.cache)
        # Relative, because Snakemake would take braces in the folders above for wildcards.
        self._cache_path = Path(os.path.relpath(self._cache.root.resolve()))
        self._temporary: dict[str, bool] = {}  # for each rule that makes steps
        self._jobs: Jobs = {}
        self._by_key: dict[str, Job] = {}
        self._pending: set[str] = set()
        self._requested_files: list[Path] = []
        self._errors: list[str] = []
        self._bars: Bars | None = None
        self._held = ExitStack()
        # Snakemake has no hook between knowing its targets and building its graph, so this one is made.
        # pyproject.toml therefore allows only the minor version that was tested.
        self._prepare_dag, workflow._prepare_dag = workflow._prepare_dag, self._plan_and_prepare_dag

    def in_cache(self, name: str) -> str:
        return (self._cache_path / name).as_posix()

    def keyed(self, rule: str, *files: str, temporary: bool = False) -> list[str]:
        """A rule always writes these into `<cache>/<rule>/<key>/`, and its record. A folder ends in a slash."""
        self._temporary[rule] = temporary
        step = self.in_cache(f"{rule}/{{key}}")
        outputs = [directory(f"{step}/{name[:-1]}") if name.endswith("/") else f"{step}/{name}" for name in files]
        record = report(f"{step}/{STEP_RECORD}", category="steps", labels=lambda wildcards: self._labels(wildcards.key))
        return [*(map(temp, outputs) if temporary else outputs), record]

    def log(self, rule: str) -> str:
        return self.in_cache(f"{rule}/{{key}}.log")

    def _labels(self, key: str) -> dict[str, str]:
        job = self._by_key[key]
        record = read_record(self._cache.root / job.folder) or {}
        return {"Rule": job.rule, "Key": key, "Seconds": str(record.get("seconds")), "MB": str(record.get("peak_mb"))}

    def all_cores(self, wildcards: Any) -> int:
        """Unless the rule has several shards: those get a core each."""
        return self._workflow.cores if self._by_key[wildcards.key].shard[1] == 1 else 1

    def all_cores_if_large(self, wildcards: Any) -> int:
        """On a small corpus more is gained by running beside another rule."""
        return self.all_cores(wildcards) if self._by_key[wildcards.key].megabytes > _SMALL_MEGABYTES else 1

    def memory(self, per_megabyte: float = 25) -> Callable[[Any, int], int]:
        """An estimate from the size of the text, doubled for each retry, up to the budget."""

        def megabytes(wildcards: Any, attempt: int) -> int:
            job = self._by_key[wildcards.key]
            return int(min(job.memory_mb, (1000 + per_megabyte * job.megabytes) * 2 ** (attempt - 1)))

        return megabytes

    def minutes(self, per_megabyte: float = 0.05) -> Callable[[Any, int], int]:
        return lambda wildcards, attempt: int(
            (30 + per_megabyte * self._by_key[wildcards.key].megabytes) * 2 ** (attempt - 1)
        )

    def _rule(self, rule: Any) -> Rule:
        params = dict(rule.params.items())
        function = params.pop("function")
        group = Path(str(rule.snakefile)).stem
        stage = Stage(rule.name, group, f"parapivot.{function.name}", function.advice, self._temporary[rule.name])
        return Rule(stage, dict(rule.input.items()), params)

    def _plan_and_prepare_dag(self, **options: Any) -> None:
        workflow, dag = self._workflow, self._workflow.dag_settings
        self._rules = {rule.name: self._rule(rule) for rule in workflow.rules if rule.name in self._temporary}
        Wire.planned = self._planned
        executing = workflow.executor_plugin is not None and not workflow.dryrun
        with _plain_errors():
            if dag.target_jobs:
                self._use(read_plan(Path(os.environ[_PLAN])) if _PLAN in os.environ else {})
                self._pending = set(self._jobs)
            elif set(dag.targets) != {"figures"}:
                self._plan(dag, executing)
        self._prepare_dag(**{**options, "ignore_incomplete": True})  # a step appears whole or not at all
        for job in () if executing else self._jobs.values():
            if record := read_record(self._cache.root / job.folder):
                tell_snakemake(workflow.persistence, job, record, self._as_snakemake_sees(job))

    def _as_snakemake_sees(self, job: Job) -> Seen:
        rule = self._workflow.get_rule(job.rule)
        return Seen(
            inputs=[file for wire in rule.input for file in self._planned(wire, job.key)],
            outputs=self._outputs(job.folder),
            params=[self._planned(own, job.key) if isinstance(own, Wire) else own for own in rule.params],
            log=self.in_cache(f"{job.folder}.log"),
        )

    def _plan(self, dag: Any, executing: bool) -> None:
        """Turns the targets and forced rules that the user named into those that Snakemake knows."""
        workflow = self._workflow
        self._destination.check(self._config)
        if executing:
            self._held.enter_context(self._destination.claimed())
        targets = {rule.name: dict(rule.input.items()) for rule in workflow.rules if rule.input and not rule.output}
        planner = Planner(self._rules, targets, Experiment(self._config, Files(self._config, self.base, executing)))
        Wire.step = planner.step
        requests = sorted(set(dag.targets or ["all"]) - {"figures"})
        names = list(dict.fromkeys(map(planner.target_of, requests)))
        self._requested_files = [self.base / request for request in requests if not workflow.is_rule(request)]

        last = planner.publishing(names)
        self._last, self._keys = last.folder, last.settings["keys"]
        memory_mb = self._config.resources.memory_mb
        jobs = {step.folder: Job.of(step, self._cache.root, memory_mb) for step in closure(last)}
        forcing = [*dag.forcerun, *(requests if dag.forcetargets else ())]
        forced = set(jobs) if dag.forceall else planner.named_steps(forcing, last)
        self._use(with_forced(jobs, forced))
        self._find_pending(executing)

        dag.targets = frozenset(
            [
                *(name if name in targets else self._record(self._last) for name in names),
                *set(dag.targets) & {"figures"},
            ]
        )
        unnoticed = filter(self._looks_finished, self._pending)
        dag.forcerun, dag.forcetargets = frozenset(map(self._record, unnoticed)), False

    def _looks_finished(self, folder: str) -> bool:
        """Snakemake sees for itself that a step is pending only if it misses a file that the rule names."""
        return all(map(os.path.exists, self._outputs(folder))) or self._cache.condition(folder) is Condition.DAMAGED

    def _use(self, jobs: Jobs) -> None:
        self._jobs, self._by_key = jobs, {job.key: job for job in jobs.values()}

    def _find_pending(self, executing: bool) -> None:
        is_published = self._destination.has(self._keys, executing) and os.path.exists(self._record(self._last))
        wanted = [] if is_published else [self._last]
        if not executing:
            self._pending = pending_steps(self._jobs, self._cache, wanted)
            return
        with our_turn(self._jobs, self._cache, wanted) as pending:
            self._pending = pending
            if pending:
                os.environ[_PLAN] = str(self._cache.lease(self._jobs))
                os.environ["PYTHONSAFEPATH"] = "1"  # a job that Snakemake spawns must not import the user's scripts
        if not pending:
            self._conclude()

    def _record(self, folder: str) -> str:
        return self.in_cache(f"{folder}/{STEP_RECORD}")

    def _outputs(self, folder: str) -> list[str]:
        job = self._jobs[folder]
        return [apply_wildcards(name, {"key": job.key}) for name in self._workflow.get_rule(job.rule).output]

    def _planned(self, wire: Wire, key: str | None) -> Any:
        """What a wire stands for in a job, as Snakemake is to see it."""
        if key is None:
            return self._record(self._last)
        job = self._by_key[key]
        rule = self._rules[job.rule]
        for name in (name for name, own in rule.inputs.items() if own is wire):
            folders = job.upstream[name]
            if job.folder not in self._pending:  # it stays finished, whatever has become of its inputs since
                folders = [f for f in folders if f not in self._pending and os.path.exists(self._record(f))]
            # Keys make a finished step up to date whatever the files' times, so its files are ancient.
            return [file if f in self._pending else ancient(file) for f in folders for file in self._outputs(f)]
        return _shown(next(job.settings[name] for name, own in rule.params.items() if own is wire))

    def start(self) -> None:
        quiet = self._workflow.output_settings.quiet or ()
        if self._pending and (Quietness.ALL in quiet or Quietness.RULES in quiet):
            self._bars = Bars([job for job in self._jobs.values() if job.folder in self._pending], self._cache.root)
            self._bars.start()

    def execute(self, key: str, threads: int) -> None:
        try:
            workers.perform(self._by_key[key]._asdict(), self._cache.root, threads, verbose=not self._bars)
        except ParapivotError as error:
            self._errors.append(str(error))
            raise WorkflowError(str(error)) from None

    def redraw(self, log: str) -> None:
        from parapivot.experiments.rendering.render import render_again

        with _plain_errors():
            message = render_again(self.base / "results" / "papers")
        Path(log).write_text(f"{message}\n", encoding="utf-8")
        print(message, file=sys.stderr)

    def end(self, succeeded: bool) -> None:
        if self._bars:
            self._bars.end(succeeded)
        workers.dismiss()
        if succeeded:
            for folder in self._jobs:  # Snakemake has touched the files, and the next run should not have to read them
                self._cache.condition(folder)
        self._cache.release()
        with _plain_errors():
            if self._errors:
                raise ParapivotError(self._errors[0])
            if succeeded and self._pending and self._destination.has(self._keys):
                self._conclude()
                print(f"The results are in {self._destination.out}", file=sys.stderr)

    def _conclude(self) -> None:
        self._held.close()
        for path in self._requested_files:
            if not path.exists():
                raise ParapivotError("is not among the results.", f"See {path.parent} for those that are.", path=path)


def _shown(value: Any) -> str:
    """A parameter for the log and the report, which puts it into a script as it is."""
    text = str(value).replace("<", r"\x3c")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."
