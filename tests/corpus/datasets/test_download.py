"""Each data set's own recipe, with its addresses replaced by those of a server on loopback."""

import hashlib
import io
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets import catalogue
from parapivot.corpus.datasets.catalogue import CATALOGUE, locate


def tarball(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


EUROPARL = tarball({"europarl-v7.fr-en.en": b"Yes.\n", "europarl-v7.fr-en.fr": b"Oui.\n"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        if (content := self.server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if self.server.hangs_up else content)

    def log_message(self, *_):
        pass


class Publisher(HTTPServer):
    hangs_up = False

    def offer(self, name, files):
        """Serve these files as the only downloads of a data set. Those with a checksum get theirs."""
        self.files, self.requests = dict(files), []
        downloads = tuple(
            replace(
                download,
                url=f"http://127.0.0.1:{self.server_port}/{download.name}",
                sha256=download.sha256 and hashlib.sha256(files[download.name]).hexdigest(),
            )
            for download in CATALOGUE[name].downloads
            if download.name in files
        )
        self.monkeypatch.setitem(CATALOGUE, name, replace(CATALOGUE[name], downloads=downloads))

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def publisher(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = Publisher(("127.0.0.1", 0), Handler)
    server.monkeypatch = monkeypatch
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.stop()


def contents(name, data_dir):
    return {role: path.read_text("utf-8") for role, path in locate(name, data_dir).items()}


def test_a_bitext_is_downloaded_once_with_a_progress_bar(publisher, tmp_path, capsys):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    promised = locate("europarl-fr-en", tmp_path, download=False)
    with ThreadPoolExecutor(2) as jobs:
        assert list(jobs.map(locate, ["europarl-fr-en"] * 2, [tmp_path] * 2)) == [promised] * 2
    assert contents("europarl-fr-en", tmp_path) == {"target": "Yes.\n", "pivot": "Oui.\n"}
    assert publisher.requests == ["fr-en.tgz"]
    assert "100%" in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.tgz"))


def test_a_broken_connection_leaves_nothing_and_a_retry_works(publisher, tmp_path):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    publisher.hangs_up = True
    with pytest.raises(ParapivotError, match="connection broke"):
        locate("europarl-fr-en", tmp_path)
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} <= {".lock"}
    publisher.hangs_up = False
    assert contents("europarl-fr-en", tmp_path)["pivot"] == "Oui.\n"


@pytest.mark.parametrize("archive", [EUROPARL[:-60], b"<html>", tarball({"europarl-v7.fr-en.en": b"Yes.\n"})])
def test_a_short_or_wrong_archive_installs_nothing(publisher, tmp_path, archive):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": archive})
    with pytest.raises(ParapivotError, match="cut short"):
        locate("europarl-fr-en", tmp_path)
    assert not (tmp_path / "europarl-fr-en").exists()


@pytest.mark.parametrize(("served", "message"), [(b"changed", "checksum"), (None, "HTTP status 404")])
def test_a_bad_file_installs_nothing_and_the_next_run_resumes(publisher, tmp_path, served, message):
    publisher.offer("ppdb-judgments", {"ppdb-sample.tsv": b"one", "wiki-sample.tsv": b"two"})
    publisher.files["wiki-sample.tsv"] = served
    with pytest.raises(ParapivotError, match=rf"wiki-sample\.tsv.*{message}"):
        locate("ppdb-judgments", tmp_path)
    assert not (tmp_path / "ppdb-judgments").exists()
    publisher.files["wiki-sample.tsv"] = b"two"
    assert contents("ppdb-judgments", tmp_path) == {"ppdb-sample": "one", "wiki-sample": "two"}
    assert publisher.requests.count("ppdb-sample.tsv") == 1


def test_offline_the_message_says_what_to_put_where(publisher, tmp_path):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    publisher.stop()
    with pytest.raises(ParapivotError) as error:
        locate("europarl-fr-en", tmp_path)
    place = tmp_path / "downloads/europarl-fr-en/fr-en.tgz"
    assert f"{publisher.server_port}/fr-en.tgz" in str(error.value) and str(place) in str(error.value)
    place.write_bytes(EUROPARL)
    assert contents("europarl-fr-en", tmp_path)["target"] == "Yes.\n"


def test_an_unwritable_data_folder_is_named(publisher, tmp_path):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    (tmp_path / "data").touch()
    with pytest.raises(ParapivotError, match=r"(?s)europarl\.en: is missing.*PARAPIVOT_DATA.*fr-en\.tgz"):
        locate("europarl-fr-en", tmp_path / "data")


def test_news_and_wikipedia_are_derived_into_one_folder(publisher, tmp_path):
    shards = {f"a/news.en.heldout-{shard:05}-of-00050": b"%d\n" % shard for shard in reversed(range(50))}
    archive = tarball(shards | {"a/news.en-00000-of-00100": b"other\n"})
    publisher.offer("news", {CATALOGUE["news"].downloads[0].name: archive})
    locate("news", tmp_path)
    prose = "Eight words are just enough for a paragraph."
    dropped = f'<doc id="1">\nToo short.\n\n{prose[:-1]}\n{{{{x}}}} {prose}\n<b> {prose}\n'
    publisher.offer("wikipedia", {"AA/wiki_00": f"{dropped} {prose}\n".encode(), "AB/wiki_00": f"({prose})".encode()})
    assert contents("wikipedia", tmp_path) == {"text": f"{prose}\n({prose})\n"}
    assert contents("news", tmp_path)["text"].split() == [str(shard) for shard in range(50)]


def test_hansards_gold_links_become_french_first_from_zero(publisher, tmp_path):
    def part(name, answers):
        return {
            f"{name}/{name}.e": b"<s snum=1> Red wine </s>\n",
            f"{name}/{name}.f": b"<s snum=1> le vin ros\xe9 </s>\n",
            answers: b"01 1 3 S\n01 2 1 P\n01 0 2 P\n",
        }

    training = {"training/hansard.1.e": b"Summer \n", "training/hansard.1.f": b"\xc9t\xe9 \n"}
    parts = {"training": training, "trial": part("trial", "trial/trial.wa")}
    parts["test"] = part("test", "answers/test.wa.nonullalign")
    publisher.offer("hansards-fr-en", {f"English-French.{name}.tar.gz": tarball(parts[name]) for name in parts})
    found = contents("hansards-fr-en", tmp_path)
    assert (found["train-target"], found["train-pivot"]) == ("summer\n", "été\n")
    assert (found["test-target"], found["trial-pivot"]) == ("Red wine\n", "le vin rosé\n")
    assert found["test-gold"] == found["trial-gold"] == "2-0 0?1\n"


def test_folders_get_the_layout_of_the_data_folder(publisher, tmp_path, monkeypatch):
    publisher.offer("sts", {"2016/STS2016.gs.headlines.txt": b"5\n"})
    assert (locate("sts", tmp_path)["folder"] / "2016/STS2016.gs.headlines.txt").read_text() == "5\n"

    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(catalogue, "DEBIAN_WORDNET", tmp_path / "none")
    names = {f"{kind}.{part}" for kind in ("data", "index") for part in ("noun", "verb", "adj", "adv")}
    publisher.offer("wordnet", {"WNdb-3.0.tar.gz": tarball({f"dict/{name}": b"" for name in names})})
    assert {path.name for path in locate("wordnet", tmp_path)["folder"].iterdir()} == names


def test_one_file_is_taken_from_a_zip_archive(publisher, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("BenchLS/README.txt", "other")
        archive.writestr("BenchLS/BenchLS.txt", "wanted")
    publisher.offer("benchls", {"BenchLS.zip": packed.getvalue()})
    assert contents("benchls", tmp_path) == {"targets": "wanted"}


def test_abstracts_lose_their_headings_and_repeats(publisher, tmp_path):
    english = b"Methods\nWe saw ten new patients.\nAll of them were cured.\nWe saw ten new patients.\n"
    publisher.offer("biomedical-fr-en", {"edp_d1.en": english, "edp_d1.fr": b"M\nDix.\nTous.\nDix.\n"})
    pairs = "All of them were cured.\tTous.\nWe saw ten new patients.\tDix.\n"
    assert contents("biomedical-fr-en", tmp_path) == {"pairs": pairs}


def test_a_data_set_may_lie_two_folders_deep(publisher, tmp_path):
    publisher.offer("cranfield", dict.fromkeys(CATALOGUE["cranfield"].files.values(), b"text"))
    assert locate("cranfield", tmp_path)["queries"] == tmp_path / "search/cranfield/cran.qry.xml"
    assert contents("cranfield", tmp_path)["queries"] == "text"
