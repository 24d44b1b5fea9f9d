"""Merging config files and overrides into one validated `Config`."""

import difflib
import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines

_PACKAGE = Path(__file__).parents[1]
#: Holds the Snakefile, config.yaml and workflow/: a folder in the wheel, or else the repository.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


def locate_file(name: Path, base: Path) -> Path:
    """The shipped experiments, and the files in workflow/ that they name, are found from any folder."""
    if (base / name).exists():
        return base / name
    if name.parts[:1] == ("workflow",) and (BUNDLE / name).exists():
        return BUNDLE / name
    raise ParapivotError("does not exist.", "Check the path.", path=name)


def load_config(files: Sequence[Path] = (), overrides: Iterable[Mapping[str, Any]] = ()) -> Config:
    merged: dict[str, Any] = {}
    for layer in [*map(_read, [BUNDLE / "config.yaml", *files]), *overrides]:
        merged = merge(merged, layer)
    return validate(merged, files)


def merge(base: Mapping[str, Any], update: Mapping[str, Any]) -> dict[str, Any]:
    """As Snakemake merges: mappings deeply, and all else by replacing."""
    merged = dict(base)
    for key, value in update.items():
        both_mappings = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge(merged[key], value) if both_mappings else value
    return merged


def nested(setting: str, value: Any) -> dict[str, Any]:
    """`{"a": {"b": value}}` for `a.b`."""
    first, _, rest = setting.partition(".")
    return {first: nested(rest, value) if rest else value}


def parse_assignment(text: str) -> dict[str, Any]:
    setting, equals, value = text.partition("=")
    try:
        if equals and setting:
            return nested(setting.strip(), yaml.safe_load(value))
    except yaml.YAMLError:
        pass
    raise ParapivotError(f"--set {text} is not understood.", "Write KEY.PATH=VALUE, as in --set monods.bits=256.")


def changed(config: Config, changes: Mapping[str, Any]) -> Config:
    """With other values for some dotted settings."""
    values = config.model_dump()
    for setting, value in changes.items():
        values = merge(values, nested(setting, value))
    return validate(values)


def setting_value(config: Config, setting: str) -> Any:
    return reduce(operator.getitem, setting.split("."), config.model_dump(mode="json"))


def validate(values: Mapping[str, Any], files: Sequence[Path] = ()) -> Config:
    """`files` serve to tell the user where a mistake was written."""
    try:
        return Config.model_validate(values)
    except ValidationError as errors:
        error = errors.errors()[0]
        place, name = error["loc"], ".".join(map(str, error["loc"]))
        remedy = "docs/settings.md lists every setting."
        if error["type"] == "extra_forbidden":
            cause = f"`{name}` is not a setting."
            if close := difflib.get_close_matches(str(place[-1]), _setting_names(), 1):
                remedy = f"Did you mean `{close[0]}`? {remedy}"
        else:
            reason = error["msg"].removeprefix("Value error, ")
            cause = f"`{name}`: {reason} (it is {error['input']!r})." if name else f"{reason}."
        found = [(path, line) for path in files if (line := _line_of(path, place))]
        path, line = found[-1] if found else (None, None)
        raise ParapivotError(cause, remedy, path=path, line=line) from None


def _setting_names() -> list[str]:
    schema = Config.model_json_schema()
    return [name for model in (schema, *schema["$defs"].values()) for name in model.get("properties", ())]


def _read(path: Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load("\n".join(read_lines(path))) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"is not valid YAML ({getattr(error, 'problem', error)})."
        raise ParapivotError(cause, "Indent with spaces.", path=path, line=mark and mark.line + 1) from None
    if not isinstance(values, dict):
        raise ParapivotError("is not a mapping of settings.", "Write `name: value` lines.", path=path)
    return values


def _line_of(path: Path, place: Sequence[str | int]) -> int | None:
    node, line = yaml.compose("\n".join(read_lines(path))), None
    for step in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            key = node = node.value[step]
        elif isinstance(node, yaml.MappingNode):
            key, node = next(((key, value) for key, value in node.value if key.value == step), (None, None))
        else:
            key = None
        if key is None:
            return None
        line = key.start_mark.line + 1
    return line
