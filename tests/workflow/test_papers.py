"""The reproduction as a stranger runs it: no data folder and no WordNet, but small downloads in the real layouts."""

import gzip
import json
import os
import pickle
import shutil
import subprocess
import sys
from itertools import islice

import pytest
import yaml
from helpers import job_counts
from publisher import Publisher, tarball, zipped

from parapivot.core.lines import open_bytes
from parapivot.core.settings import BUNDLE
from parapivot.corpus.datasets import example
from parapivot.corpus.datasets.catalogue import CATALOGUE, locate
from parapivot.corpus.datasets.unpack import WORDNET_DATABASE, WORDNET_EXCEPTIONS
from parapivot.experiments.statistics.results import read_table

PAPERS = BUNDLE / "workflow/experiments/papers.yaml"
SNAKEMAKE_WITH_OUR_ADDRESSES = """
import pickle, sys
from parapivot.corpus.datasets import catalogue
from snakemake.cli import main
catalogue.CATALOGUE.clear()
catalogue.CATALOGUE.update(pickle.load(sys.stdin.buffer))
catalogue.DEBIAN_WORDNET = None
main()
"""


def head(path, lines):
    with open_bytes(path) as stream:
        return b"".join(islice(stream, lines))


def every(path, step):
    """The first line, which may be a header, is among them."""
    return b"".join(path.read_bytes().splitlines(keepends=True)[::step])


def few_swords(path):
    data = json.loads(gzip.decompress(path.read_bytes()))
    targets = dict(islice(data["targets"].items(), 30))
    substitutes = {name: entry for name, entry in data["substitutes"].items() if entry["target_id"] in targets}
    labels = {name: data["substitute_labels"][name] for name in substitutes}
    few = data | {"targets": targets, "substitutes": substitutes, "substitute_labels": labels}
    return gzip.compress(json.dumps(few).encode())


def small_downloads(data, synthetic):
    """The corpora begin with real lines. The example's follow, so that its study finds its sentences."""
    real = {name: locate(name, data, download=False) for name in CATALOGUE}
    made = {path.name: path.read_bytes() for path in synthetic.iterdir() if path.is_file()}

    def europarl(code, pairs, english=b"", foreign=b""):
        target, pivot = (head(path, pairs) for path in real[f"europarl-{code}-en"].values())
        members = {f"europarl-v7.{code}-en.en": target + english, f"europarl-v7.{code}-en.{code}": pivot + foreign}
        return {f"{code}-en.tgz": tarball(members)}

    def plain(name, cut):
        return {each.name: cut(data / CATALOGUE[name].folder / each.name) for each in CATALOGUE[name].downloads}

    news = made["monolingual.en"].splitlines(keepends=True)[:1000]
    shards = {f"heldout/news.en.heldout-{shard:05}-of-00050": b"".join(news[shard::50]) for shard in range(50)}
    article = b'<doc id="1" title="A">\nA\n\n%s</doc>\n' % head(real["wikipedia"]["text"], 20)
    judgments = {"Substitution Selection/SS_Annotations.txt": head(real["substitution-judgments"]["judgments"], 400)}
    dictionary = [real["wordnet"]["folder"] / name for name in WORDNET_DATABASE + WORDNET_EXCEPTIONS]
    wordnet = {f"WordNet-3.0/dict/{path.name}": path.read_bytes() for path in dictionary}
    return {
        "europarl-fr-en": europarl("fr", 500, made["bitext.en"], made["bitext.fr"]),
        "europarl-it-en": europarl("it", 500),
        "news": {CATALOGUE["news"].downloads[0].name: tarball(shards)},
        "wikipedia": {"AA/wiki_00": article, "AB/wiki_49": article},
        "wordnet": {"WordNet-3.0.tar.gz": tarball(wordnet)},
        "ppdb-judgments": {"ppdb-sample.tsv": made["pairs.tsv"], "wiki-sample.tsv": made["lists.tsv"]},
        "swords": plain("swords", few_swords),
        "sts": plain("sts", lambda path: head(path, 15)),
        "lexsub": plain("lexsub", lambda path: every(path, 200 if path.suffix == ".preprocessed" else 1)),
        "benchls": {"BenchLS.zip": zipped({"BenchLS/BenchLS.txt": head(real["benchls"]["targets"], 40)})},
        "substitution-judgments": {"User_Studies_NNS.zip": zipped(judgments)},
        "mwls1": plain("mwls1", lambda path: every(path, 20)),
        "relations": plain("relations", lambda path: every(path, 40)),
        "multi-simlex": plain("multi-simlex", lambda path: head(path, 200)),
    }


def test_the_reproduction_runs_from_an_empty_data_folder(shared, tmp_path, monkeypatch):
    for library in ("en_core_web_sm", "onnxruntime", "lightgbm"):
        pytest.importorskip(library, reason="the reproduction needs the extras parse, pretrained and train")
    if not locate("wordnet", shared / "data", download=False)["folder"].exists():
        pytest.skip("needs a WordNet to serve")
    example.write(tmp_path / "synthetic", seed=1)
    shutil.copytree(
        BUNDLE / "results/papers",
        tmp_path / "out",
        ignore=shutil.ignore_patterns(".*", "lexicon*", "stages", "comparison.md"),
    )
    papers = yaml.safe_load(PAPERS.read_bytes())
    study = {"set": "study", "rater": "synthetic", "sample": "synthetic/study.tsv", "sheets": ["synthetic/study.csv"]}
    smaller = {
        "out": "out",
        "judgments": [*(entry for entry in papers["judgments"] if "dataset" in entry), study],
        "reports": [*papers["reports"], "substitutes", "relations", "learned"],
        "syntax": {"share": 0.2},
        "learned": {"slices": [], "folds": 2},
        "evaluation": {"calibration": [], "resamples": 20, "pretrained_swap": True},
    }
    (tmp_path / "smaller.yaml").write_text(yaml.safe_dump(smaller))

    downloads = small_downloads(shared / "data", tmp_path / "synthetic")
    publisher = Publisher(monkeypatch)
    for name, files in downloads.items():
        publisher.offer(name, files)
    publisher.refusals = [(429, {"Retry-After": "0"})]
    command = ["--snakefile", BUNDLE / "Snakefile", "--cores", "all", "--configfile", PAPERS, "smaller.yaml"]
    result = subprocess.run(
        [sys.executable, "-c", SNAKEMAKE_WITH_OUR_ADDRESSES, *command],
        input=pickle.dumps({name: CATALOGUE[name] for name in downloads}),
        cwd=tmp_path,
        env=os.environ | {"PARAPIVOT_DATA": str(tmp_path / "data")},
        capture_output=True,
    )
    publisher.stop()
    assert result.returncode == 0, result.stderr.decode()[-3000:]

    out = tmp_path / "out"
    assert len(publisher.requests) == len(set(publisher.requests)) + 1
    assert (tmp_path / "data/wordnet/adj.exc").exists()
    assert set(papers["reports"]) <= set(json.loads((out / "manifest.json").read_bytes())["files"])
    assert read_table(out / "chan2011/antonyms.tsv")["words"].min() > 0
    assert read_table(out / "learned/correlation.tsv").set_index("model")["spearman"]["pretrained"] > 0.5
    assert not read_table(out / "substitutes/whole-lists.tsv").duplicated(["set", "method", "candidates"]).any()
    comparison = (out / "comparison.md").read_text(encoding="utf-8")
    assert "| europarl-fr-en/europarl.en | fe144d58ab07 |" in comparison
    assert "Verdicts that changed**" in comparison and "committed 95% interval**" in comparison


def test_one_target_trains_every_ranker_with_nothing_that_the_package_ships(shared, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    shutil.copytree(BUNDLE / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__", "shipped"))
    for name in ("Snakefile", "config.yaml", "workflow", "labels"):
        (tmp_path / name).symlink_to(BUNDLE / name)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    settings = ["--set", f"data_dir={shared / 'data'}", "--set", "swap.corpora=[{name: europarl, set: {}}]"]
    planned = job_counts(tmp_path, "rankers", "--config", "workflow/experiments/rankers.yaml", *settings)
    assert planned["train_swap"] == 2
    assert {f"train_{name}" for name in ("learned", "relations", "substitute", "pretrained", "rewrite")} < set(planned)
    assert planned["bundle_english"] == 1
