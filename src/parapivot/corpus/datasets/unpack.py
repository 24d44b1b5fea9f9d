"""From what the publishers offer to the files of the data folder.

Each recipe takes the downloads by name and fills an empty folder. No path comes from an archive.
"""

import re
import shutil
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

HANSARDS_TRAINING_PAIRS = 100_000
_WORDNET_PARTS = ("noun", "verb", "adj", "adv")
WORDNET_DATABASE = [f"{kind}.{part}" for kind in ("data", "index") for part in _WORDNET_PARTS]
#: The irregular forms. Princeton's smaller archive, WNdb, lacks them.
WORDNET_EXCEPTIONS = [f"{part}.exc" for part in _WORDNET_PARTS]
_NEWS_SHARDS = 50
_MIN_PARAGRAPH_WORDS = 8
_MIN_ABSTRACT_WORDS = 5


def copy(downloads: dict[str, Path], folder: Path) -> None:
    for name, path in downloads.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(path, folder / name)


def zipped(name: str, downloads: dict[str, Path], folder: Path) -> None:
    """One file of a zip archive, wherever in it that lies."""
    (path,) = downloads.values()
    with zipfile.ZipFile(path) as archive:
        members = {PurePosixPath(member).name: member for member in archive.namelist()}
        (folder / name).write_bytes(archive.read(members[name]))


def biomedical(downloads: dict[str, Path], folder: Path) -> None:
    """The distinct pairs, sorted, without the abstracts' headings."""
    lines = {name: path.read_text(encoding="utf-8").split("\n") for name, path in downloads.items()}
    pairs = {
        f"{english.strip()}\t{french.strip()}"
        for name in lines
        if name.endswith(".en")
        for english, french in zip(lines[name], lines[name.replace(".en", ".fr")], strict=True)
        if len(english.split()) >= _MIN_ABSTRACT_WORDS
    }
    _write(folder / "abstracts.en-fr.tsv", sorted(pairs))


def europarl(language: str, downloads: dict[str, Path], folder: Path) -> None:
    for name, member in _members(downloads, rf"europarl-v7\.{language}-en\.(en|{language})", at_least=2):
        with (folder / f"europarl{Path(name).suffix}").open("wb") as side:
            shutil.copyfileobj(member, side)


def news(downloads: dict[str, Path], folder: Path) -> None:
    """The held-out shards of the One Billion Word benchmark, in order."""
    members = _members(downloads, r"news\.en\.heldout-\d+-of-00050", at_least=_NEWS_SHARDS)
    shards = {name: member.read() for name, member in members}
    (folder / "news.en").write_bytes(b"".join(shards[name] for name in sorted(shards)))


def wikipedia(downloads: dict[str, Path], folder: Path) -> None:
    """The paragraphs of running text, without titles, lists and left-over markup."""
    with (folder / "wikipedia.en").open("w", encoding="utf-8", newline="\n") as text:
        for path in downloads.values():
            lines = (line.strip() for line in path.read_text(encoding="utf-8").split("\n"))
            text.writelines(f"{line}\n" for line in lines if _is_paragraph(line))


def _is_paragraph(line: str) -> bool:
    has_markup = "<" in line or "{{" in line
    return len(line.split()) >= _MIN_PARAGRAPH_WORDS and line[-1] in '.!?")' and not has_markup


def wordnet(downloads: dict[str, Path], folder: Path) -> None:
    names = WORDNET_DATABASE + WORDNET_EXCEPTIONS
    for name, member in _members(downloads, "|".join(map(re.escape, names)), at_least=len(names)):
        (folder / name).write_bytes(member.read())


def hansards(downloads: dict[str, Path], folder: Path) -> None:
    """The 2003 shared task's files, with the start of its training set in lower case."""
    members = _members(downloads, r".+\.[ef]|trial\.wa|test\.wa\.nonullalign", at_least=8)
    texts = {name: member.read() for name, member in members}

    def lines(name: str) -> list[str]:
        return [line.decode("latin-1").strip() for line in texts[name].splitlines()]

    for part, answers in (("trial", "trial.wa"), ("test", "test.wa.nonullalign")):
        for ending, language in (("e", "en"), ("f", "fr")):
            sentences = [re.sub("^<s [^>]*>|</s>$", "", line).strip() for line in lines(f"{part}.{ending}")]
            _write(folder / f"{part}.{language}", sentences)
        _write(folder / f"{part}.fr-en.gold", _gold_links(lines(answers)))
    debates = sorted(name[:-2] for name in texts if name.startswith("hansard") and name.endswith(".e"))
    for ending, language in (("e", "en"), ("f", "fr")):
        sentences = [line.lower() for debate in debates for line in lines(f"{debate}.{ending}")]
        _write(folder / f"train.{language}", sentences[:HANSARDS_TRAINING_PAIRS])


def _gold_links(answers: list[str]) -> list[str]:
    """From `sentence English French S|P`, counted from 1, to a line a sentence, French first and from 0."""
    links = defaultdict(list)
    for answer in filter(None, answers):
        sentence, english, french, certainty = answer.split()[:4]
        if int(english) and int(french):  # 0 is the null word
            links[int(sentence)].append(f"{int(french) - 1}{'-' if certainty == 'S' else '?'}{int(english) - 1}")
    return [" ".join(links[sentence]) for sentence in sorted(links)]


def _members(downloads: dict[str, Path], pattern: str, at_least: int) -> Iterator[tuple[str, IO[bytes]]]:
    """The archives' files whose last name matches, in one pass."""
    found = 0
    for path in downloads.values():
        with tarfile.open(path) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if member.isfile() and re.fullmatch(pattern, name) and (stream := archive.extractfile(member)):
                    found += 1
                    yield name, stream
    if found < at_least:
        raise LookupError(f"found {found} of {at_least} expected files")


def _write(path: Path, lines: list[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
