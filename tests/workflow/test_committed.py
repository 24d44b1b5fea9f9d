from helpers import write_lines

from parapivot.core.checksums import file_checksums
from parapivot.core.storage import write_json
from parapivot.workflow.publish import publish


def published(folder, scratch, figure):
    """The comparison after a run whose one claim has this figure."""
    step = scratch / f"step-{figure}"
    step.mkdir(exist_ok=True)
    row = f"chan2011\tA claim\tset (human)\t\t{figure}\t{figure - 1}\t{figure + 1}\tholds"
    write_lines(step / "claims.tsv", ["paper\tclaim\tjudgments\tpublished\tours\tlow\thigh\tverdict", row])
    run = {"inputs": [{"file": "corpus", "sha256": str(figure)}]}
    write_json(step / "stage.json", {"checksums": {"claims.tsv": file_checksums(step / "claims.tsv")}})
    publish({"chan2011": [step]}, folder, None, {"chan2011": "key"}, {"chan2011": []}, run, scratch / "cache")
    return (folder / "comparison.md").read_text() if (folder / "comparison.md").exists() else None


def pull(origin, clone):
    for name in ("manifest.json", "chan2011/claims.tsv"):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_bytes((origin / name).read_bytes())


def test_runs_are_compared_with_what_the_last_pull_brought(tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    assert published(origin, tmp_path, 10) is None
    assert published(origin, tmp_path, 20) is None
    pull(origin, clone)
    assert "interval: 0 of 1" in published(clone, tmp_path, 20)
    assert "| 20.000 [19.000, 21.000], holds | 30.000" in published(clone, tmp_path, 30)
    assert "| 20.000 [19.000, 21.000], holds | 40.000" in published(clone, tmp_path, 40)
    published(origin, tmp_path, 50)
    pull(origin, clone)
    assert "| 50.000 [49.000, 51.000], holds | 60.000" in published(clone, tmp_path, 60)
