"""Pipes and standard input can be read only once, so a run works on copies of them."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext

_STANDARD_INPUT = ("-", "/dev/stdin")


@contextmanager
def pipes_copied(config: Config, folder: Path) -> Iterator[Config]:
    """The config, with each input that is a pipe replaced by a copy in `folder`, which is removed afterwards."""
    names = [name for entry in config.bitexts for name in (*_single_files(entry).values(), *entry.files)]
    names += [name for entry in config.dictionaries for name in entry.files]
    names += [entry.file for entry in config.monolingual] + [config.vectors.file]
    pipes = list(dict.fromkeys(name for name in names if name and _is_pipe(name)))
    if not pipes:
        yield config
        return
    try:
        yield _with_copies(config, dict(zip(pipes, map(str, _copy(pipes, folder)), strict=True)))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _with_copies(config: Config, copies: dict[str, str]) -> Config:
    def copied(name: str | None) -> str | None:
        return name and copies.get(name, name)

    bitexts = []
    for entry in config.bitexts:
        singles = {key: copied(name) for key, name in _single_files(entry).items()}
        bitexts.append(entry.model_copy(update={**singles, "files": list(map(copied, entry.files))}))
    dictionaries = [own.model_copy(update={"files": list(map(copied, own.files))}) for own in config.dictionaries]
    monolingual = [entry.model_copy(update={"file": copied(entry.file)}) for entry in config.monolingual]
    vectors = config.vectors.model_copy(update={"file": copied(config.vectors.file)})
    lists = {"bitexts": bitexts, "dictionaries": dictionaries, "monolingual": monolingual}
    return config.model_copy(update={**lists, "vectors": vectors})


def _single_files(entry: Bitext) -> dict[str, str | None]:
    return {"target": entry.target, "pivot": entry.pivot, "links": entry.links, "trees": entry.trees}


def _is_pipe(name: str) -> bool:
    # A descriptor may lead to an ordinary file, but means another one in each job's process.
    if name in _STANDARD_INPUT or name.startswith(("/dev/fd/", "/proc/self/fd/")):
        return True
    path = Path(os.path.expanduser(name))
    if path.is_char_device() or path.is_block_device():
        raise ParapivotError("is a device.", "Give a file, a pipe, or - for standard input.", path=name)
    return path.is_fifo()


def _copy(pipes: list[str], folder: Path) -> list[Path]:
    """Under their own names, which may tell a format or language, in a folder named for their content."""
    parents = list(dict.fromkeys(Path(name).parent for name in pipes))
    places = [
        Path("standard-input") if name == "-" else Path(str(parents.index(Path(name).parent)), Path(name).name)
        for name in pipes
    ]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            # All at once, since one program may be writing to several of them in turn.
            with ThreadPoolExecutor(len(pipes)) as pool:
                checksums = list(pool.map(_copy_one, pipes, [Path(scratch, place) for place in places]))
            home = folder / hashlib.sha256("".join(checksums).encode()).hexdigest()[:16]
            for place in places:
                if not (home / place).exists():
                    (home / place).parent.mkdir(parents=True, exist_ok=True)
                    Path(scratch, place).replace(home / place)
    except OSError as error:
        cause = f"A piped input could not be copied to {folder} ({error.strerror}: {error.filename or pipes[0]})."
        raise ParapivotError(cause, "Check its path and the free space there, or save it as a file.") from None
    return [home.absolute() / place for place in places]


def _copy_one(name: str, copy: Path) -> str:
    copy.parent.mkdir(exist_ok=True)
    is_standard = name in _STANDARD_INPUT
    source = sys.stdin.fileno() if is_standard else os.path.expanduser(name)
    with open(source, "rb", closefd=not is_standard) as pipe, copy.open("w+b") as file:
        shutil.copyfileobj(pipe, file)
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()
