"""The command line: a thin layer. Each command imports what it needs, so that `lookup` starts at once."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from parapivot.cli import export, lexicon, stages, substitute, workflow
from parapivot.core.errors import ParapivotError, escape_controls

#: At Python's own rate, searching the imported modules for garbage takes a fifth of a `lookup`.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    help="Ranked paraphrases from translated text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    workflow.build,
    lexicon.lookup,
    substitute.substitute,
    substitute.rewrite,
    export.export,
    lexicon.score,
    workflow.run,
    workflow.clean,
    stages.align,
    stages.phrases,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("parapivot", version("parapivot"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


class _EscapingHandler(logging.StreamHandler):
    """Warnings quote users' files."""

    def format(self, record: logging.LogRecord) -> str:
        return escape_controls(super().format(record))


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for what a terminal's encoding lacks
    log = logging.getLogger("parapivot")
    log.addHandler(_EscapingHandler())
    log.setLevel(logging.INFO)
    try:
        app()
    except ParapivotError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # spares the collections at exit
