"""A lexicon on disk: `lexicon.json` describes it and names the folder that holds its tables."""

from pathlib import Path

FORMAT_VERSION = 2
DESCRIPTION = "lexicon.json"
SHIPPED = Path(__file__).with_name("english")
ROWS_A_GROUP = 32_768  # a look-up reads one group
REBUILD = "Copy the lexicon again whole, or build it again in a new folder."
GIVE_A_LEXICON = "Give the --out folder of `parapivot build` or `parapivot run`."


def file_sizes(folder: Path) -> dict[str, int]:
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size for path in sorted(folder.rglob("*")) if path.is_file()
    }
