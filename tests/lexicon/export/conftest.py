import logging

import pyarrow as pa
import pytest
from typer.testing import CliRunner

from parapivot.cli import app
from parapivot.core.storage import write_json
from parapivot.lexicon.entries import write_entries
from parapivot.lexicon.layout import FORMAT_VERSION, file_sizes

TEXT, SCORE = pa.large_string(), pa.float32()
GOOD_PAIR = {"bip": 0.25, "monods": 0.75, "bip_reverse": 0.5, "support": 20, "pivot": "p", "untranslated": False}
TYPES = {"phrase": TEXT, "paraphrase": TEXT, "pivot": TEXT, "label": TEXT}
TYPES |= {"support": pa.int32(), "untranslated": pa.bool_()}


@pytest.fixture
def lexicon(tmp_path):
    """Writes a lexicon of (phrase, paraphrase[, what differs from a good pair]) rows."""

    def write(*pairs, language="en", methods=("bip", "monods"), labels=False, tables="lexicon/0", **description):
        rows = [GOOD_PAIR | {"phrase": a, "paraphrase": b} | dict(*rest) for a, b, *rest in pairs]
        rows.sort(key=lambda row: row["phrase"])
        names = ["phrase", "paraphrase", *methods, "bip_reverse", "support", "pivot", "untranslated"]
        schema = pa.schema([(name, TYPES.get(name, SCORE)) for name in names + ["label"] * labels])
        folder = tmp_path / "built"
        (folder / tables).mkdir(parents=True)
        write_entries(folder / tables / "entries.parquet", iter([pa.Table.from_pylist(rows, schema)]))
        settings = {"methods": methods, "language": language, "tokenized": False, "model": {"name": "corpus-only"}}
        content = {"format_version": FORMAT_VERSION, "folder": tables, "ranking": "bip", "settings": settings}
        write_json(folder / "lexicon.json", content | description | {"files": file_sizes(folder / tables)})
        return folder

    return write


@pytest.fixture
def export(tmp_path, caplog):
    """Runs the command on that lexicon, and returns the file. The report is in `caplog`."""
    caplog.set_level(logging.INFO, "parapivot")

    def run(format_name, *options, out=tmp_path / "exported"):
        arguments = ["export", "--format", format_name, "--lexicon", tmp_path / "built", "--out", out, *options]
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (0, "")
        return out

    return run


@pytest.fixture
def exported_pairs(export):
    def run(*options):
        lines = export("tsv", *options).read_text("utf-8").splitlines()[1:]
        return [tuple(line.split("\t")[:2]) for line in lines]

    return run


@pytest.fixture
def awkward_phrases():
    phrases = 'NA null nan n/a none | || ||| a|||b < $ = =1+1 +x -x @x => a=>b =>> # #x , a,b \\ a\\ \\, " "x" _'
    return [
        *phrases.split(),
        "² ½",
        "\x01",
        "a \x01",
        "\u0301",
        "😀",
        "größe",
        "日本",
        "x" * 600,
        'say " hi "',
        "a \\ , b",
    ]
