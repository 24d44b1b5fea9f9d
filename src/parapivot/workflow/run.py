"""One call of Snakemake: reading its rules, planning its targets, and running its jobs."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient
from snakemake.settings.types import Quietness

from parapivot.core.errors import ParapivotError
from parapivot.core.settings import validate
from parapivot.core.storage import read_json
from parapivot.workflow import workers
from parapivot.workflow.cache import Cache
from parapivot.workflow.files import Files
from parapivot.workflow.jobs import Job
from parapivot.workflow.output import Output, check_output, lock_output
from parapivot.workflow.planner import Planner, Rule
from parapivot.workflow.progress import Bars
from parapivot.workflow.scope import Experiment
from parapivot.workflow.steps import Stage, closure
from parapivot.workflow.wiring import Wire

#: Set by the command line, which runs Snakemake inside the cache to leave the user's folder clean.
USERS_FOLDER = "PARAPIVOT_USERS_FOLDER"
#: Tells a job that reads the Snakefile again, as on a cluster, where its run's plan is.
_PLAN = "PARAPIVOT_PLAN"
_SMALL_MEGABYTES = 10


class Function(NamedTuple):
    """A rule's `function`, within the package. `advice` names the settings that lower its memory."""

    name: str
    advice: str = "Set max_pairs in `bitexts`"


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
        self._files = Files(self._config, self.base)
        self._cache = Cache(self._files.cache)
        self._outputs: dict[str, tuple[tuple[str, ...], bool]] = {}
        self._jobs: dict[str, Job] = {}
        self._requested_files: list[Path] = []
        self._waiting: dict[str, Job] = {}
        self._errors: list[str] = []
        self._bars: Bars | None = None
        # Snakemake has no hook between knowing its targets and building its graph, so this one is made.
        self._prepare_dag, workflow._prepare_dag = workflow._prepare_dag, self._plan_and_prepare_dag

    def in_cache(self, name: str) -> str:
        """Relative, because Snakemake would take braces in the folders above for wildcards."""
        return Path(os.path.relpath(self._cache.root.resolve()), name).as_posix()

    def keyed(self, rule: str, *files: str, temporary: bool = False) -> str:
        """A rule writes these into `<cache>/<rule>/<key>/`. Temporary ones go once the rules after it are done."""
        self._outputs[rule] = files, temporary
        return self.in_cache(f"{rule}/{{key}}.done")

    def all_cores(self, wildcards: Any) -> int:
        """Unless the rule has several shards: those get a core each."""
        return self._workflow.cores if self._jobs[wildcards.key].shard[1] == 1 else 1

    def all_cores_if_large(self, wildcards: Any) -> int:
        """On a small corpus more is gained by running beside another rule."""
        return self.all_cores(wildcards) if self._jobs[wildcards.key].megabytes > _SMALL_MEGABYTES else 1

    def memory(self, per_megabyte: float = 25) -> Callable[[Any, int], int]:
        """An estimate from the size of the text, doubled for each retry, up to the budget."""

        def megabytes(wildcards: Any, attempt: int) -> int:
            job = self._jobs[wildcards.key]
            return int(min(job.memory_mb, (1000 + per_megabyte * job.megabytes) * 2 ** (attempt - 1)))

        return megabytes

    def minutes(self, per_megabyte: float = 0.05) -> Callable[[Any, int], int]:
        return lambda wildcards, attempt: int(
            (30 + per_megabyte * self._jobs[wildcards.key].megabytes) * 2 ** (attempt - 1)
        )

    def _rule(self, rule: Any) -> Rule:
        params = dict(rule.params.items())
        function = params.pop("function")
        stage = Stage(
            rule.name,
            Path(str(rule.snakefile)).stem,
            f"parapivot.{function.name}",
            function.advice,
            *self._outputs[rule.name],
        )
        return Rule(stage, dict(rule.input.items()), params)

    def _plan_and_prepare_dag(self, **options: Any) -> None:
        workflow, dag = self._workflow, self._workflow.dag_settings
        self._rules = {rule.name: self._rule(rule) for rule in workflow.rules if rule.name in self._outputs}
        Wire.planned = self._planned
        requests = sorted(dag.targets or ["all"])
        with _plain_errors():
            if dag.target_jobs:
                plan = read_json(Path(os.environ[_PLAN])) if _PLAN in os.environ else {}
                self._jobs = {name: Job(**job) for name, job in plan.items()}
            elif planned := [request for request in requests if request != "figures"]:
                targets = self._plan(planned)
                dag.targets = frozenset([*targets, *set(requests) - set(planned)])
        self._prepare_dag(**{**options, "ignore_incomplete": True})  # a step appears whole or not at all

    def _plan(self, requests: list[str]) -> list[str]:
        """Returns the targets as Snakemake knows them."""
        workflow, out = self._workflow, self._files.out
        executing = workflow.executor_plugin is not None and not workflow.dryrun
        check_output(self._config, out)
        if executing:
            self._output_lock = lock_output(out)
        targets = {rule.name: dict(rule.input.items()) for rule in workflow.rules if rule.input and not rule.output}
        planner = Planner(self._rules, targets, Experiment(self._config, Files(self._config, self.base, executing)))
        Wire.step = planner.step
        names = list(dict.fromkeys(map(planner.target_of, requests)))
        self._requested_files = [self._files.path(request) for request in requests if not workflow.is_rule(request)]
        last = planner.publishing(names)
        memory_mb = self._config.resources.memory_mb
        self._jobs = {step.name: Job.of(step, self._cache.root, memory_mb) for step in closure(last)}
        self._last = self._jobs[last.name]

        with self._cache.lock():
            finished = {job.folder for job in self._jobs.values() if self._cache.is_finished(job.folder)}
            output = Output(out)
            if all(output.has(part, key) for part, key in last.settings["keys"].items()):
                finished.add(last.folder)
                self._check_requested_files()
            for job in self._jobs.values():
                self._cache.mark(job.folder, job.folder in finished)
            if executing and last.folder not in finished:
                self._find_waiting(self._last, finished)
                os.environ[_PLAN] = str(self._cache.lease(self._jobs))
                os.environ["PYTHONSAFEPATH"] = "1"  # a job that Snakemake spawns must not import the user's scripts
        return [name if name in targets else self.in_cache(f"{last.folder}.done") for name in names]

    def _find_waiting(self, job: Job, finished: set[str]) -> None:
        if job.folder not in finished and job.folder not in self._waiting:
            for folder in (folder for folders in job.upstream.values() for folder in folders):
                self._find_waiting(self._jobs[folder.partition("/")[2]], finished)
            self._waiting[job.folder] = job

    def _planned(self, wire: Wire, key: str | None) -> Any:
        """Keys make a finished step up to date whatever the files' times, so all inputs are ancient."""
        if key is None:
            return ancient(self.in_cache(f"{self._last.folder}.done"))
        job = self._jobs[key]
        rule = self._rules[job.rule]
        for name in (name for name, own in rule.inputs.items() if own is wire):
            return [ancient(self.in_cache(f"{folder}.done")) for folder in job.upstream[name]]
        return next(job.settings[name] for name, own in rule.params.items() if own is wire)

    def start(self) -> None:
        quiet = self._workflow.output_settings.quiet or ()
        if self._waiting and (Quietness.ALL in quiet or Quietness.RULES in quiet):
            self._bars = Bars(self._waiting.values(), self._cache.root)
            self._bars.start()

    def execute(self, key: str, threads: int) -> None:
        job = self._jobs[key]
        try:
            if not self._cache.is_finished(job.folder):  # another run may have been first
                workers.perform(job._asdict(), self._cache.root, threads, verbose=not self._bars)
            with self._cache.lock():  # or a run that is being planned could take the mark away again
                self._cache.mark(job.folder, finished=True)
        except ParapivotError as error:
            self._errors.append(str(error))
            raise WorkflowError(str(error)) from None
        self._waiting.pop(job.folder, None)
        if self._waiting:
            self._free(folder for folders in job.upstream.values() for folder in folders)

    def _free(self, folders: Iterator[str]) -> None:
        needed = {folder for job in list(self._waiting.values()) for names in job.upstream.values() for folder in names}
        if unneeded := [
            name for name in folders if self._jobs[name.partition("/")[2]].temporary and name not in needed
        ]:
            self._cache.empty(unneeded)

    def end(self, succeeded: bool) -> None:
        if self._bars:
            self._bars.end(succeeded)
        workers.dismiss()
        if succeeded:
            self._waiting.clear()
            self._free(job.folder for job in self._jobs.values())
        self._cache.release()
        with _plain_errors():
            if self._errors:
                raise ParapivotError(self._errors[0])
            if succeeded and self._jobs:
                self._check_requested_files()
                print(f"The results are in {self._files.out}", file=sys.stderr)

    def _check_requested_files(self) -> None:
        for path in self._requested_files:
            if not path.exists():
                raise ParapivotError("is not among the results.", f"See {path.parent} for those that are.", path=path)
