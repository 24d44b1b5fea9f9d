import errno

import pytest
from helpers import parapivot

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets.pretrained import ENCODER, fetch

hub = pytest.importorskip("huggingface_hub")


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), r"No space left on device.*\n.*set HF_HOME"),
        (ConnectionError("Name or service not known"), r"Name or service not known.*\n.*with a connection"),
    ],
)
def test_a_failed_download_names_its_real_cause(monkeypatch, error, message):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(hub, "hf_hub_download", fail)
    with pytest.raises(ParapivotError, match=f"{message}.*or do without"):
        fetch(ENCODER, "do without")


@pytest.mark.parametrize(("setting", "other"), [("swap", "learned"), ("learned", "swap")])
def test_planning_fails_before_any_job_and_names_the_setting_that_asked(shared, tmp_path, monkeypatch, setting, other):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    settings = ["--set", f"{setting}.pretrained=true", "--set", f"data_dir={shared / 'data'}"]
    said = parapivot("run", "lexicon", *settings, cwd=tmp_path, check=False).stderr
    assert f"set {setting}.pretrained to false" in said and f"{other}.pretrained" not in said
    assert not list(tmp_path.glob("cache/*/*/stage.json"))
