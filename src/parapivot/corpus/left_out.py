"""The record of what a build does not read of its inputs, and why."""

import os
from pathlib import Path

#: For each reason, the files, sheets or columns to which it applies.
LeftOut = dict[str, list[str]]
#: Starts a reason that the user should act on, which is a sentence of its own.
WARNING = "warning: "


def printable(text: str | Path) -> str:
    """With escapes for what a terminal would act on, and for the bytes of a name that are not UTF-8."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in str(text))


def short_name(path: Path) -> str:
    """From the folder that the user is in, if the file is below it."""
    return printable(str(path).removeprefix(os.getcwd() + os.sep))


def leave_out(left_out: LeftOut, reason: str, path: Path, piece: str = "") -> None:
    left_out.setdefault(printable(reason), []).append(short_name(path) + (f", {printable(piece)}" if piece else ""))


def seen_from(folder: Path, left_out: LeftOut) -> LeftOut:
    """With short names for a record that was made in another folder, as Snakemake's is."""
    prefix = printable(folder) + os.sep
    return {reason: [name.removeprefix(prefix) for name in names] for reason, names in left_out.items()}


def left_out_lines(left_out: LeftOut, most: int | None = 10) -> list[str]:
    """For a summary: each reason, with the first few names."""
    lines = []
    for reason, names in sorted(left_out.items(), key=lambda item: item[0].startswith(WARNING)):
        lines.append(f"{reason}:" if reason.startswith(WARNING) else f"Left out ({reason}):")
        lines += [f"  {name}" for name in names[:most]]
        if most is not None and len(names) > most:
            lines.append(f"  and {len(names) - most:,} more, which --dry-run lists")
    return lines
