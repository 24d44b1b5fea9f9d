"""A lexicon on disk: `lexicon.json` describes it and names the folder that holds its tables."""

from pathlib import Path
from typing import Any

from parapivot.core.errors import ParapivotError
from parapivot.core.storage import read_json

FORMAT_VERSION = 1
DESCRIPTION = "lexicon.json"
SHIPPED = Path(__file__).with_name("english")
ROWS_A_GROUP = 32_768  # a look-up reads one group
REBUILD = "Build it again, or copy it again whole."


def read_description(folder: Path) -> dict[str, Any]:
    """Checks that every file is there in its recorded size, so a cut-off copy never passes."""
    try:
        description = read_json(folder / DESCRIPTION)
        if description["format_version"] > FORMAT_VERSION:
            raise ParapivotError(
                f"is in format {description['format_version']}, and this parapivot reads up to {FORMAT_VERSION}.",
                "Upgrade parapivot.",
                path=folder,
            )
        sizes = {folder / description["folder"] / name: size for name, size in description["files"].items()}
        _ = description["settings"]["methods"], description["settings"]["language"], description["ranking"]
    except (FileNotFoundError, NotADirectoryError):
        remedy = "Give the --out folder of `parapivot build` or `parapivot run`."
        raise ParapivotError(f"is not a lexicon: it has no {DESCRIPTION}.", remedy, path=folder) from None
    except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
        raise ParapivotError(f"is damaged ({error!r}).", REBUILD, path=folder / DESCRIPTION) from None
    for path, size in sizes.items():
        if not path.is_file() or path.stat().st_size != size:
            raise ParapivotError("is missing or has changed, so the lexicon is damaged.", REBUILD, path=path)
    return description


def file_sizes(folder: Path) -> dict[str, int]:
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size for path in sorted(folder.rglob("*")) if path.is_file()
    }
