import json

import pytest

from parapivot import Lexicon, ParapivotError
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.trust import remember_scorers

PAIR = [("reluctant", "hesitant")]


@pytest.fixture
def give_scorer(version_2, describe_again):
    """Put code into the lexicon that leaves a file behind when it is run, and return that file."""

    def give(value):
        stored, trace = StoredLexicon.open(version_2), version_2 / f"ran-{value}"
        scorer = stored.description.scorers["length"]
        code = f"open({str(trace)!r}, 'w').close()\n{scorer.function} = lambda pairs, **_: [{value}] * len(pairs)\n"
        (stored.folder / scorer.file).write_text(code)
        describe_again(version_2)
        return trace

    return give


def test_anothers_scorer_runs_only_with_trust(command, version_2, give_scorer, caplog):
    trace, arguments = give_scorer(7), ["score", "-", "--lexicon", version_2]
    *others, own = command(*arguments, input="reluctant\tunwilling\n").stdout.splitlines()[1].split("\t")
    assert own == "" and not trace.exists()
    assert "`length` is left empty" in caplog.text and "--trust" in caplog.text
    trusted = command(*arguments, "--trust", input="reluctant\tunwilling\n").stdout.splitlines()[1]
    assert trusted.split("\t") == [*others, "7"]


def test_ones_own_scorer_runs_until_it_is_exchanged(version_2, give_scorer, caplog):
    give_scorer(1)
    remember_scorers(version_2)
    assert Lexicon.open(version_2).score(PAIR)[0]["length"] == 1 and "--trust" not in caplog.text
    trace = give_scorer(2)
    assert Lexicon.open(version_2).score(PAIR)[0]["length"] is None and not trace.exists()


def test_a_known_scorer_cannot_lead_to_an_unknown_one(version_2, give_scorer, describe_again):
    trace = give_scorer(3)
    remember_scorers(version_2)
    stored = json.loads((version_2 / "lexicon.json").read_bytes())
    calls, files = stored["settings"]["scorers"], stored["inputs"]["scorers"]
    calls["hidden"], files["hidden"] = {**calls["length"], "parameters": {"other": 1}}, files["length"]
    calls["length"]["needs"] = ["hidden"]
    describe_again(version_2, settings=stored["settings"], inputs=stored["inputs"])
    with pytest.raises(ParapivotError, match="damaged"):
        Lexicon.open(version_2).score(PAIR)
    assert not trace.exists()


def test_version_1_runs_its_scorer_only_with_trust(version_1, caplog):
    stored, trace = StoredLexicon.open(version_1), version_1 / "ran"
    path = stored.folder / stored.description.scorers["length"].file
    path.write_text(code := f"open({str(trace)!r}, 'w').close()\n{path.read_text()}")
    description = json.loads((version_1 / "lexicon.json").read_bytes())
    description["files"][f"files/{path.name}"] = len(code)
    (version_1 / "lexicon.json").write_text(json.dumps(description))
    assert Lexicon.open(version_1).score(PAIR)[0]["length"] is None and not trace.exists()
    assert "--trust" in caplog.text
    assert Lexicon.open(version_1).score(PAIR, trust=True)[0]["length"] == -1 and trace.exists()
