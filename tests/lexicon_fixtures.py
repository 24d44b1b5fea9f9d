import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from parapivot.cli import app
from parapivot.lexicon.description import write_description

RELEASED = Path(__file__).parent / "released" / "354ec96" / "full"
COLUMNS = [("phrase", pa.large_string()), ("paraphrase", pa.large_string()), ("swap", pa.float32())]
COLUMNS += [("relation", pa.string()), ("bip", pa.float32()), ("pivot", pa.large_string())]
COLUMNS += [("support", pa.int32()), ("untranslated", pa.bool_())]


@pytest.fixture
def write_lexicon(tmp_path):
    """A compact lexicon of (phrase, paraphrase, swap, relation, bip) rows and any pivot, in row groups of three."""

    def write(rows, folder="lexicon/a", occurrences=None, **description):
        rows = sorted(rows, key=lambda row: (row[0], -(row[4] or 0)))
        entries = [dict(zip(dict(COLUMNS), [*(*row, "pivot")[:6], 9, False], strict=True)) for row in rows]
        phrases = sorted({row[0] for row in rows})
        counts = [(occurrences or {}).get(phrase, 9) for phrase in phrases]
        (tables := tmp_path / "small" / folder).mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.Table.from_pylist(entries, pa.schema(COLUMNS)), tables / "entries.parquet", row_group_size=3)
        listed = {"phrase": pa.array(phrases, pa.large_string()), "occurrences": pa.array(counts, pa.int32())}
        pq.write_table(pa.table(listed), tables / "phrases.parquet")
        settings = {"methods": ["bip", "swap"], "language": "en", "tokenized": False}
        write_description(tmp_path / "small", folder, {"ranking": "swap", "settings": settings, **description})
        return tmp_path / "small"

    return write


@pytest.fixture
def cheap(write_lexicon):
    return write_lexicon(
        [
            ("cheap", "cheaper", 0.9, "form", 0.4),
            ("cheap", "expensive", 0.8, "opposite", 0.3),
            ("cheap", "a cheap", 0.1, "fragment", 0.2),
            ("cheap", "poor", 0.01, "related", 0.15),
            ("cheap", "affordable", 0.5, "synonym", 0.1),
            ("cheap", "low-cost", 0.75, "synonym", None),
            ("car", "cars", 0.2, "form", 0.5),
            ("the un", "the united nations", 0.7, "abbreviation", 0.5),
        ],
        min_swap=0.05,
    )


@pytest.fixture
def version_1(tmp_path):
    """A full lexicon with a scorer of its own, as the first release stored it."""
    return shutil.copytree(RELEASED, tmp_path / "full", ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def describe_again():
    def describe(root, **changes):
        stored = json.loads((root / "lexicon.json").read_bytes())
        generated = ("format_version", "folder", "files", "checksums", "checksum")
        content = {name: value for name, value in stored.items() if name not in generated}
        write_description(root, changes.pop("folder", stored["folder"]), content | changes)
        return root

    return describe


@pytest.fixture
def version_2(version_1, describe_again):
    """The same tables, with checksums."""
    return describe_again(version_1, min_count=5, max_length=4)


@pytest.fixture
def command():
    def run(*arguments, input=None, charset="utf-8"):
        result = CliRunner(charset).invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result

    return run
