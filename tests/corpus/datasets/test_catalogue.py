import hashlib
import lzma
import subprocess
import sys

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets import catalogue
from parapivot.corpus.datasets.catalogue import CATALOGUE, locate
from parapivot.corpus.datasets.corpora import tatoeba_roles, wiktionary_roles
from parapivot.corpus.datasets.unpack import WORDNET_DATABASE, WORDNET_EXCEPTIONS


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr("parapivot.corpus.datasets.download.install", lambda *_, **__: pytest.fail("downloaded"))


def touch(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


def test_an_unknown_name_lists_the_known_ones(tmp_path):
    with pytest.raises(ParapivotError, match=r"(?s)'europarl'.*europarl-fr-en.*wordnet"):
        locate("europarl", tmp_path)


@pytest.mark.parametrize("ending", ["", ".xz", ".gz"])
def test_files_may_be_plain_or_compressed(tmp_path, ending):
    text = touch(tmp_path / f"monolingual/news.en{ending}")
    assert locate("news", tmp_path) == {"text": text}


def test_would_be_paths_write_nothing(tmp_path):
    assert locate("europarl-it-en", tmp_path, download=False) == {
        "target": tmp_path / "europarl-it-en/europarl.en",
        "pivot": tmp_path / "europarl-it-en/europarl.it",
    }
    assert locate("swords", tmp_path, download=False)["dev"] == tmp_path / "swords/swords-v1.1_dev.json.gz"
    assert not list(tmp_path.iterdir())


def test_one_side_of_a_bitext_is_never_replaced_alone(tmp_path):
    touch(tmp_path / "europarl-fr-en/europarl.en.xz")
    with pytest.raises(ParapivotError, match=r"europarl\.fr: is missing"):
        locate("europarl-fr-en", tmp_path)


def test_wordnet_is_sought_in_the_data_then_the_environment_then_the_system(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "DEBIAN_WORDNET", tmp_path / "system")
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "environment"))
    for place in ("system", "environment", "wordnet"):
        for name in WORDNET_DATABASE + WORDNET_EXCEPTIONS:
            touch(tmp_path / place / name)
        assert locate("wordnet", tmp_path) == {"folder": tmp_path / place}


def test_a_language_gets_the_files_that_have_it_and_its_own_side_first():
    assert wiktionary_roles("fr-CA", "en") == ["en-fr", "fr-en"]
    assert {"en-fr", "fr-en", "en-de", "es-en"} <= set(wiktionary_roles("fr-CA", None))  # to pivot on through
    assert wiktionary_roles("en", "de") == ["en-de"]
    assert tatoeba_roles("fr", None) == ["eng-fra.fra", "eng-fra.eng"]
    assert tatoeba_roles("en", "de") == ["deu-eng.eng", "deu-eng.deu"]
    assert len(tatoeba_roles("en", None)) == 60


def test_the_catalogue_is_quick_to_import():
    check = "import sys, parapivot.corpus.datasets.catalogue; assert not {'numpy', 'pooch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("name", sorted(set(CATALOGUE) - {"wordnet"}))
def test_the_real_data_is_found_and_has_the_listed_checksums(shared, name):
    assert all(path.exists() for path in locate(name, shared / "data").values())
    folder = shared / "data" / CATALOGUE[name].folder
    for download in CATALOGUE[name].downloads:
        if name == "wiktionary":  # whose copy is compressed otherwise
            assert (
                f"{download.sha256}  dsl/oneway/{download.url.rpartition('/')[2]}"
                in (folder / "SOURCE.sha256").read_text()
            )
        elif download.sha256:
            path = folder / download.name
            content = (
                path.read_bytes()
                if path.exists()
                else lzma.decompress(folder.joinpath(f"{download.name}.xz").read_bytes())
            )
            assert hashlib.sha256(content).hexdigest() == download.sha256
