"""Mistakes in Snakemake's `--config`, which it would answer with a traceback before reading the Snakefile."""

import json
import re
import sys
from itertools import takewhile
from pathlib import Path

from parapivot.core.settings import nested


def check_config_arguments() -> None:
    if "snakemake" not in Path(sys.argv[0]).parts[-2:]:  # the `--config` of `parapivot run` is another
        return
    starts = [number + 1 for number, argument in enumerate(sys.argv) if argument in ("--config", "-C")]
    for start in starts:
        for argument in takewhile(lambda argument: not argument.startswith("-"), sys.argv[start:]):
            name, equals, value = argument.partition("=")
            if equals and re.fullmatch(r"\w+(\.\w+)+", name):
                first, rest = name.split(".", 1)
                mapping = json.dumps(nested(rest, "VALUE")).replace('"', "").replace("VALUE", value)
                sys.exit(f"error: Snakemake's --config takes no dotted keys.\nWrite --config '{first}={mapping}'.")
            if not equals or not re.fullmatch(r"[a-zA-Z_][\w-]*", name):
                sys.exit(f"error: --config {argument} is not understood.\nWrite NAME=VALUE, and put targets first.")
