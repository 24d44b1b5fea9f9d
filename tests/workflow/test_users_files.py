"""A run replaces or deletes only what it recorded writing, and runs none of the user's scripts."""

import json
import shutil

from helpers import parapivot, write_lines

from parapivot import Lexicon
from parapivot.core.shipped import PAIR_MODELS

RUN = ["run", "--config", "small.yaml"]


def test_files_beside_a_failed_run_and_an_old_lexicon_are_kept(small):
    write_lines(small / "short.fr", ["une ligne"])
    parapivot(*RUN, "--set", "bitexts=[{target: text.en, pivot: short.fr}]", cwd=small, check=False)
    names = ["resources.tsv", "lexicon/medical-terms-v2/terms.txt", "notes/.partial-draft.txt", "tokenize.py"]
    mine = [small / "out" / name for name in names]
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    assert "resources.tsv: was not written by parapivot" in parapivot(*RUN, cwd=small, check=False).stderr
    assert mine.pop(0).rename(small / "moved").read_text() == "mine"

    for script in ("tokenize.py", "numpy.py", "random.py"):
        (small / script).write_text("raise SystemExit('the script ran')")
    parapivot(*RUN, cwd=small)
    first = small / "out" / json.loads((small / "out" / "lexicon.json").read_text())["folder"]
    (small / "out" / "resources.tsv").write_text("my notes")
    assert "kept as resources.edited-1.tsv" in parapivot(*RUN, "--set", "lexicon.top=3", cwd=small).stderr
    assert (small / "out" / "resources.edited-1.tsv").read_text() == "my notes"
    assert [path.read_text() for path in mine] == ["mine"] * 3 and not first.exists()


def test_a_lexicon_holds_its_own_scorer_and_model(example, small):
    (small / "pivot").mkdir()
    (small / "pivot" / "own.py").write_text("def half(pairs):\n    return pairs['bip'] / 2\n")
    parapivot(*RUN, "--set", "scorers=[{name: half, function: 'pivot/own.py:half', needs: [bip]}]", cwd=small)
    shutil.rmtree(small / "pivot")
    shutil.rmtree(small / "cache")
    lexicon = Lexicon.open(small / "out")
    listed = lexicon.lookup("reluctant", "bip")[0]
    assert lexicon.score([("reluctant", listed.paraphrase)]) == [listed.scores]

    out = example / "results" / "example"
    description = json.loads((out / "lexicon.json").read_text())
    kept = out / description["folder"] / description["inputs"]["models"] / "learned-corpus-only.json"
    assert kept.read_bytes() == (PAIR_MODELS / "learned-corpus-only.json").read_bytes()
