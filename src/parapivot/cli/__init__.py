"""The command line: a thin layer. Each command imports what it needs, so that `lookup` starts at once."""

import logging
import sys

import typer

from parapivot.cli import export, lexicon, stages, workflow
from parapivot.core.errors import ParapivotError

app = typer.Typer(
    help="Ranked paraphrases from translated text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    workflow.build,
    lexicon.lookup,
    export.export,
    lexicon.score,
    workflow.run,
    stages.align,
    stages.phrases,
):
    app.command()(command)


def main() -> None:
    log = logging.getLogger("parapivot")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app()
    except ParapivotError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
