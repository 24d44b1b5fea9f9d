"""Wires for a sweep's variants."""

import itertools
from typing import Any

from parapivot.core.config import Sweep
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import setting_value
from parapivot.workflow.scope import Scope
from parapivot.workflow.steps import keys_of
from parapivot.workflow.wiring import Wire, varied


def each_variant(wire: Wire) -> Wire:
    """A mapping from each variant's name. A setting that changes none of these steps is refused."""

    def steps(scope: Scope) -> dict[str, Any]:
        def under(changes: dict[str, Any]) -> Any:
            return varied(changes, wire).follow(scope)

        variants = _variants(scope.config.sweep)
        for setting in _swept(variants):
            with_and_without = [
                (changes, {name: value for name, value in changes.items() if name != setting})
                for changes in variants.values()
                if scope.experiment.variant(changes).config
                != scope.experiment.variant({**changes, setting: setting_value(scope.config, setting)}).config
            ]
            if with_and_without and all(
                keys_of(under(one)) == keys_of(under(other)) for one, other in with_and_without
            ):
                raise ParapivotError(
                    f"`{setting}` cannot change what this sweep measures.",
                    "Take it out of the sweep, or add to `methods` one that depends on it. See docs/sweeps.md.",
                )
        return {name: under(changes) for name, changes in variants.items()}

    return Wire(steps)


def in_any_variant(names: Any) -> Wire:
    """The names that the variants list, each once."""

    def values(scope: Scope) -> list[str]:
        lists = [varied(changes, names).follow(scope) for changes in _variants(scope.config.sweep).values()]
        return list(dict.fromkeys(name for own in lists for name in own))

    return Wire(values)


def variant_columns(scope: Scope) -> list[tuple[str, dict[str, Any]]]:
    """Each variant's name, with what its rows say of it: whether it is of the grid, and its plain settings."""
    variants, grid = _variants(scope.config.sweep), _grid(scope.config.sweep)
    plain = [name for name in _swept(variants) if not isinstance(setting_value(scope.config, name), list | dict)]
    configs = {name: scope.experiment.variant(changes).config for name, changes in variants.items()}
    return [
        (name, {"grid": variants[name] in grid, **{setting: setting_value(config, setting) for setting in plain}})
        for name, config in configs.items()
    ]


def _grid(sweep: Sweep) -> list[dict[str, Any]]:
    combinations = itertools.product(*(axis.values for axis in sweep.grid)) if sweep.grid else ()
    return [dict(zip((axis.setting for axis in sweep.grid), values, strict=True)) for values in combinations]


def _variants(sweep: Sweep) -> dict[str, dict[str, Any]]:
    if not sweep.grid and not sweep.variants:
        raise ParapivotError("The config has no `sweep`.", "Give it a `grid` or `variants`; see docs/sweeps.md.")
    grid = {", ".join(f"{name}={value}" for name, value in changes.items()): changes for changes in _grid(sweep)}
    return {"baseline": {}, **grid, **{variant.name: variant.set for variant in sweep.variants}}


def _swept(variants: dict[str, dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for changes in variants.values() for name in changes))
