"""The words in which rules state their inputs and settings.

Each gives a `Wire`. The planner follows the wires back from a target, and so finds every step and its key.
Where a wire is expected, a function of the `Scope` or a plain value will do.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from parapivot.core.errors import ParapivotError
from parapivot.core.nesting import leaves, map_leaves
from parapivot.core.settings import setting_value
from parapivot.corpus.datasets.pretrained import Pretrained
from parapivot.workflow.scope import Scope


class Wire:
    #: Set by the run: plans a rule's step, and tells Snakemake what a wire stands for in a planned job.
    step: Callable[[str, Scope], Any]
    planned: Callable[["Wire", str | None], Any]

    def __init__(self, follow: Callable[[Scope], Any]) -> None:
        self.follow = follow

    def __call__(self, wildcards: Any) -> Any:
        return Wire.planned(self, wildcards.get("key"))


def follow(wire: Any, scope: Scope) -> Any:
    if isinstance(wire, Wire):
        return wire.follow(scope)
    return wire(scope) if callable(wire) else wire


def computed(function: Callable[[Scope], Any]) -> Wire:
    return Wire(function)


def setting(name: str, without: Sequence[str] = ()) -> Wire:
    """A setting of the config, or a whole section `without` some of its keys."""

    def value(scope: Scope) -> Any:
        found = setting_value(scope.config, name)
        return {key: item for key, item in found.items() if key not in without} if without else found

    return Wire(value)


def entry(key: str) -> Wire:
    """A key or property of the entry of `bitexts`, `monolingual` or `judgments` that the step is for."""
    return Wire(lambda scope: getattr(scope.entry, key))


def given(name: str) -> Wire:
    """What the rule that asks for this one passed by that name."""
    return Wire(lambda scope: scope.given.get(name))


def _step(rule: Any, scope: Scope) -> Any:
    """`rule` is as Snakemake's `rules` gives it."""
    return Wire.step(rule.rule.name, scope)


def _passing(scope: Scope, wires: dict[str, Any]) -> Scope:
    return replace(scope, given={name: follow(wire, scope) for name, wire in wires.items()})


def output_of(rule: Any, **passed: Any) -> Wire:
    """The folder that an unsharded rule writes."""
    return Wire(lambda scope: _step(rule, replace(_passing(scope, passed), shard=None)))


def shard_of(rule: Any) -> Wire:
    """The folder that a sharded rule writes for this same shard."""
    return Wire(lambda scope: _step(follow(rule, scope), replace(scope, given={})))


def shards_of(rule: Any, larger: Any = 1, **passed: Any) -> Wire:
    """The folders of all of a rule's shards, each for `larger` times the usual amount of text."""
    return Wire(lambda scope: [_step(rule, shard) for shard in _passing(scope, passed).shards(follow(larger, scope))])


def file(names: Any) -> Wire:
    """A file or folder from outside; or a list or mapping of them."""

    def identified(scope: Scope) -> Any:
        files = scope.experiment.files
        return map_leaves(
            lambda name: files.file(name if isinstance(name, Path) else files.existing(name)), follow(names, scope)
        )

    return Wire(identified)


def dataset(name: Any, role: Any) -> Wire:
    """A file of a public data set, or of the example."""
    return file(lambda scope: scope.experiment.files.dataset(follow(name, scope), follow(role, scope))[0])


def when(condition: Any, wire: Any, otherwise: Any = None) -> Wire:
    return Wire(lambda scope: follow(wire if follow(condition, scope) else otherwise, scope))


def record(**wires: Any) -> Wire:
    """Several inputs or settings as one argument. Those that come to None are left out."""

    def values(scope: Scope) -> dict[str, Any]:
        return {name: value for name, wire in wires.items() if (value := follow(wire, scope)) is not None}

    return Wire(values)


def joined(*wires: Any) -> Wire:
    """One flat list."""
    return Wire(lambda scope: list(leaves([follow(wire, scope) for wire in wires])))


def each(entries: Any, wire: Any) -> Wire:
    """A list with one item for each entry; or a mapping, for a mapping of entries."""

    def values(scope: Scope) -> Any:
        found = follow(entries, scope)
        if isinstance(found, dict):
            return {name: follow(wire, replace(scope, entry=item, shard=None)) for name, item in found.items()}
        return [follow(wire, replace(scope, entry=item, shard=None)) for item in found]

    return Wire(values)


def each_bitext(wire: Any) -> Wire:
    return each(lambda scope: scope.experiment.corpora, wire)


def for_entry(chosen: Any, wire: Any) -> Wire:
    return Wire(lambda scope: follow(wire, replace(scope, entry=follow(chosen, scope), shard=None)))


def varied(changes: Any, wire: Any) -> Wire:
    """As it would be with other values for some dotted settings."""
    return Wire(lambda scope: follow(wire, Scope(scope.experiment.variant(follow(changes, scope)), given=scope.given)))


def unvaried(wire: Any) -> Wire:
    """As it is in the user's own config, whichever variant asks for it."""
    return Wire(lambda scope: follow(wire, Scope(scope.experiment.base)))


def model_files(model: Pretrained, otherwise: Any) -> Wire:
    """The files of a pretrained model. `otherwise` tells the user how to do without it."""
    return file(lambda scope: scope.experiment.files.pretrained(model, follow(otherwise, scope)))


def required(wire: Any, cause: str, remedy: str) -> Wire:
    """Planning stops with a message if it comes to nothing."""

    def value(scope: Scope) -> Any:
        if found := follow(wire, scope):
            return found
        raise ParapivotError(cause, remedy)

    return Wire(value)
