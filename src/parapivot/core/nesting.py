"""Walking nested lists and mappings, such as a stage's inputs."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield value


def map_leaves(function: Callable[[Any], Any], value: Any) -> Any:
    """The same shape with other leaves. None stays None."""
    if isinstance(value, dict):
        return {name: map_leaves(function, item) for name, item in value.items()}
    if isinstance(value, list):
        return [map_leaves(function, item) for item in value]
    return None if value is None else function(value)


def without_places(value: Any) -> Any:
    """For what may be published: a path that leads out of the user's working folder is cut to its last name."""

    def cut(leaf: Any) -> Any:
        is_place = isinstance(leaf, str) and (leaf.startswith(("~/", "../")) or PurePath(leaf).is_absolute())
        return PurePath(leaf).name or leaf if is_place else leaf

    return map_leaves(cut, value)
