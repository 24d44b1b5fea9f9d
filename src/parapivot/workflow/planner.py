"""From the rules and the requested targets to steps."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from parapivot.core.errors import ParapivotError
from parapivot.core.nesting import leaves
from parapivot.workflow.destination import Destination
from parapivot.workflow.files import File
from parapivot.workflow.scope import Experiment, Scope
from parapivot.workflow.steps import Stage, Step, closure, keys_of, publishing_key, steps_in
from parapivot.workflow.wiring import Wire, follow


class Rule(NamedTuple):
    stage: Stage
    inputs: dict[str, Wire]
    params: dict[str, Any]


class Planner:
    def __init__(self, rules: dict[str, Rule], targets: dict[str, dict[str, Wire]], experiment: Experiment) -> None:
        """A target's wires go by the folder that they fill in the output folder."""
        self._rules, self._targets, self._experiment = rules, targets, experiment
        self._destination = Destination.of(experiment.config, experiment.files.base)

    def step(self, name: str, scope: Scope) -> Step:
        given = {key: keys_of(value) if steps_in(value) else value for key, value in scope.given.items()}
        identity, known = (name, id(scope.entry), scope.shard, repr(given)), scope.experiment.steps
        if identity not in known:
            rule = self._rules[name]
            inputs = {key: follow(wire, scope) for key, wire in rule.inputs.items()}
            settings = {key: follow(wire, scope) for key, wire in rule.params.items()}
            step = Step(rule.stage, settings, inputs, _megabytes(scope, inputs), scope.shard)
            known[identity] = scope, step  # kept, so that no other entry gets this one's id
        return known[identity][1]

    def target_of(self, request: str) -> str:
        """The rule that makes a published file, if it is not a rule itself."""
        if request in self._rules or request in self._targets:
            return request
        path = self._experiment.files.path(request)
        for folder in filter(path.is_relative_to, (self._destination.out, self._destination.whole)):
            first, second, *_ = (*path.relative_to(folder).parts, "", "")
            name = second.partition("-")[0] if first == "stages" else first.removesuffix(".json")
            if name in self._rules or name in self._targets:
                return name
            if Path(first).stem in ("", "manifest", "resources", "claims"):
                return "all"
        raise ParapivotError(
            f"There is no target {request!r}.",
            f"Choose from: {', '.join(self._targets)}, figures; a rule's name; "
            f"or a file in {self._experiment.config.out}.",
        )

    def parts(self, target: str) -> dict[str, list[Step]]:
        """What a target puts into the output folder: for each folder there, the shards of a step."""
        if target not in self._targets:
            return self._stage_parts(target)
        parts: dict[str, list[Step]] = {}
        for name, wire in self._targets[target].items():
            found = follow(wire, Scope(self._experiment))
            if name == "targets":
                for inner in found:
                    parts.update(self.parts(inner))
            elif found:
                parts.update(_by_rule(steps_in(found)) if name == "stages" else {name: [found]})
        return parts

    def _stage_parts(self, rule: str) -> dict[str, list[Step]]:
        """A stage's steps as the first target that has any needs them."""
        for target in ["lexicon", *self._targets]:
            try:
                if steps := [step for step in closure(self.parts(target)) if step.stage.name == rule]:
                    return _by_rule(steps)
            except ParapivotError:
                if target == "lexicon":  # a config need not suit the others
                    raise
        raise ParapivotError(f"With these settings nothing uses the rule {rule}.", "Check `methods` and the inputs.")

    def publishing(self, targets: Sequence[str]) -> Step:
        """The last step, which fills the output folder."""
        parts = {name: steps for target in targets for name, steps in self.parts(target).items()}
        config = self._experiment.config.model_dump(mode="json", exclude={"resources", "cache", "data_dir"})
        destination = self._destination
        settings = {
            "folder": str(destination.whole),
            "shareable_folder": str(destination.out) if destination.is_split else None,
            "keys": {
                name: hashlib.sha256(json.dumps([steps[0].key, config]).encode()).hexdigest()[:16]
                for name, steps in parts.items()
            },
            "steps": {name: [step.folder for step in closure(steps)] for name, steps in parts.items()},
            "run": {"target": " ".join(targets), "seed": config["seed"], "config": config, "inputs": _checksums(parts)},
        }
        key = publishing_key(destination.whole, destination.cache)
        return Step(self._rules["publish"].stage, settings, {"parts": parts}, fixed_key=key)

    def named_steps(self, requests: Sequence[str], last: Step) -> set[str]:
        """The folders of the steps before `last` that are of these rules, or that make these targets or files."""
        folders, steps = set(), closure(last)
        for request in requests:
            path = self._experiment.files.path(request)
            if in_cache := {
                step.folder for step in steps if path.is_relative_to(self._destination.cache / step.folder)
            }:
                folders |= in_cache
            elif (target := self.target_of(request)) in self._targets:
                folders.update(step.folder for step in steps_in(self.parts(target)))
            else:
                folders.update(step.folder for step in steps if step.stage.name == target)
        return folders


def _megabytes(scope: Scope, inputs: dict[str, Any]) -> float:
    """A shard's share of its corpus; or the corpus, or all the text whose shards the step gathers if that is more."""
    if scope.shard:
        return scope.megabytes / scope.shard.total
    gathered = [sum(step.megabytes for step in steps_in(value) if step.shard) for value in inputs.values()]
    return max([scope.megabytes, *gathered])


def _by_rule(steps: list[Step]) -> dict[str, list[Step]]:
    """`stages/align` for the first bitext's, `stages/align-2` for the second's."""
    parts: dict[str, list[Step]] = {}
    for rule in dict.fromkeys(step.stage.name for step in steps):
        for number, key in enumerate(dict.fromkeys(step.key for step in steps if step.stage.name == rule), 1):
            name = f"stages/{rule}" if number == 1 else f"stages/{rule}-{number}"
            parts[name] = list({step.name: step for step in steps if step.key == key}.values())
    return parts


def _checksums(parts: dict[str, list[Step]]) -> list[dict[str, str]]:
    """With just enough of each path to know the file by: a manifest may be published."""
    files = [item for step in closure(parts) for item in leaves(step.inputs) if isinstance(item, File)]
    named = {("/".join(file.path.parts[-2 if file.path.is_file() else -1 :]), file.key) for file in files}
    return [{"file": name, "sha256": checksum} for name, checksum in sorted(named)]
