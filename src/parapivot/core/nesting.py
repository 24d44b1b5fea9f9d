"""Walking nested lists and mappings, such as a stage's inputs."""

from collections.abc import Callable, Iterator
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
