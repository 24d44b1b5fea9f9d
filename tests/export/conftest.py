import logging

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from parapivot.cli import app
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.lexicon.description import write_description
from parapivot.lexicon.entries import write_entries
from parapivot.profile import VERSION
from parapivot.profile.stages import profile_text

TEXT, SCORE = pa.large_string(), pa.float32()
GOOD_PAIR = {"bip": 0.25, "monods": 0.75, "bip_reverse": 0.5, "support": 20, "pivot": "p", "untranslated": False}
GOOD_PAIR |= {"swap": 0.875, "relation": "synonym"}
TYPES = {"phrase": TEXT, "paraphrase": TEXT, "pivot": TEXT, "label": TEXT, "relation": pa.string()}
TYPES |= {"support": pa.int32(), "untranslated": pa.bool_()}


@pytest.fixture
def lexicon(tmp_path):
    """Writes a lexicon of (phrase, paraphrase[, what differs from a good pair]) rows. By default it has no `swap`."""

    def write(*pairs, language="en", methods=("bip", "monods"), labels=False, tables="lexicon/0", text=(), **more):
        rows = [GOOD_PAIR | {"phrase": a, "paraphrase": b} | dict(*rest) for a, b, *rest in pairs]
        rows.sort(key=lambda row: row["phrase"])
        names = ["phrase", "paraphrase", *methods, "bip_reverse", "support", "pivot", "untranslated"]
        if labels:
            names.append("label")
        if "swap" in methods:
            names.append("relation")
        entries = pa.Table.from_pylist(rows, pa.schema([(name, TYPES.get(name, SCORE)) for name in names]))
        folder = tmp_path / "built"
        (folder / tables).mkdir(parents=True)
        write_entries(folder / tables / "entries.parquet", iter([entries]))
        phrases = entries["phrase"].unique()
        pq.write_table(
            pa.table({"phrase": phrases, "occurrences": [9] * len(phrases)}), folder / tables / "phrases.parquet"
        )
        settings = {"methods": methods, "language": language, "tokenized": False, "models": {"learned": "corpus-only"}}
        content = {"ranking": "bip", "settings": settings}
        if text:
            tokenise(list(text), language).save(folder / tables / "text" / "target")
            profile_text([[folder / tables / "text"]], [], None, language, folder / tables / "profile")
            content |= {"inputs": {"phrases": [], "text": ["text"]}, "profile_version": VERSION}
        write_description(folder, tables, content | more)
        return folder

    return write


@pytest.fixture
def swap_lexicon(lexicon):
    """The same with `swap` and `relation`, and with each row also in the other direction."""

    def write(*pairs, **options):
        reverse = [(b, a, *rest) for a, b, *rest in pairs]
        return lexicon(*pairs, *reverse, methods=("bip", "monods", "swap"), ranking="swap", **options)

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
def synonyms(export):
    """The pairs of the Solr file as `a/b`, after checking that it has each in both directions."""

    def run(*options):
        rules = (line.split(" => ") for line in export("solr", *options).read_text("utf-8").splitlines())
        pairs = {(phrase, other) for phrase, others in rules for other in others.split(", ")[1:]}
        assert pairs == {(second, first) for first, second in pairs}
        return {f"{first}/{second}" for first, second in pairs if first < second}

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
