"""Each data set's own recipe, with its addresses replaced by those of a server on loopback."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest
from publisher import Publisher, tarball, zipped

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets.catalogue import CATALOGUE, locate
from parapivot.language.wordnet import WordNet

EUROPARL = tarball({"europarl-v7.fr-en.en": b"Yes.\n", "europarl-v7.fr-en.fr": b"Oui.\n"})
PARTS = ("noun", "verb", "adj", "adv")
DATABASE = {f"{kind}.{part}": b"" for kind in ("data", "index") for part in PARTS} | {
    "data.noun": b"00000001 05 n 01 goose 0 000 | a bird\n",
    "index.noun": b"goose n 1 0 1 0 00000001\n",
}
WORDNET = DATABASE | {f"{part}.exc": b"" for part in PARTS} | {"noun.exc": b"geese goose\n"}


@pytest.fixture
def publisher(monkeypatch):
    server = Publisher(monkeypatch)
    yield server
    server.stop()


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("parapivot.corpus.datasets.download.time.sleep", seconds.append)
    return seconds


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


def test_wiktionary_stays_compressed_and_tatoeba_keeps_its_folders(publisher, tmp_path):
    for name, content in (("wiktionary", gzip.compress(b"entries")), ("tatoeba", b"Yes.\n")):
        publisher.offer(name, {download.name: content for download in CATALOGUE[name].downloads})
        assert {path.read_bytes() for path in locate(name, tmp_path).values()} == {content}
    assert locate("wiktionary", tmp_path)["en-zh"] == tmp_path / "wiktionary" / "en-cmn-enwiktionary.dsl.gz"
    assert locate("tatoeba", tmp_path)["eng-fra.fra"].parent == tmp_path / "tatoeba" / "eng-fra"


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


def test_folders_get_the_layout_of_the_data_folder(publisher, tmp_path):
    publisher.offer("sts", {"2016/STS2016.gs.headlines.txt": b"5\n"})
    assert (locate("sts", tmp_path)["folder"] / "2016/STS2016.gs.headlines.txt").read_text() == "5\n"


def offer_wordnet(publisher, files):
    members = {f"WordNet-3.0/dict/{name}": content for name, content in files.items()}
    publisher.offer("wordnet", {"WordNet-3.0.tar.gz": tarball(members | {"WordNet-3.0/dict/index.sense": b""})})


def test_downloaded_wordnet_knows_irregular_forms(publisher, tmp_path):
    offer_wordnet(publisher, WORDNET)
    assert WordNet(locate("wordnet", tmp_path)["folder"]).senses("geese") == {"n00000001": 0}


def test_an_archive_without_irregular_forms_installs_nothing(publisher, tmp_path):
    offer_wordnet(publisher, DATABASE)
    with pytest.raises(ParapivotError, match="8 of 12"):
        locate("wordnet", tmp_path)
    assert not (tmp_path / "wordnet").exists()


def test_a_wordnet_without_irregular_forms_gets_them_and_keeps_its_own_files(publisher, tmp_path):
    offer_wordnet(publisher, WORDNET)
    (tmp_path / "wordnet").mkdir()
    for name, content in DATABASE.items():
        (tmp_path / "wordnet" / name).write_bytes(content.replace(b"00000001", b"00000031"))
    assert WordNet(locate("wordnet", tmp_path)["folder"]).senses("geese") == {"n00000031": 0}
    (tmp_path / "wordnet/index.noun").unlink()
    with pytest.raises(ParapivotError, match=r"index\.noun: is missing, although"):
        locate("wordnet", tmp_path)


def test_a_busy_server_is_asked_again_when_it_says(publisher, tmp_path, waits, caplog):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    publisher.refusals = [(429, {"Retry-After": "7"}), (503, {}), (429, {"Retry-After": "86400"})]
    assert contents("europarl-fr-en", tmp_path)["pivot"] == "Oui.\n"
    assert waits == [7, 10, 900]
    assert "HTTP status 429. Trying again in 7 s." in caplog.text


def test_a_server_that_stays_busy_is_given_up_on(publisher, tmp_path, waits):
    publisher.offer("europarl-fr-en", {"fr-en.tgz": EUROPARL})
    publisher.refusals = [(429, {})] * 100
    with pytest.raises(ParapivotError, match="HTTP status 429"):
        locate("europarl-fr-en", tmp_path)
    assert len(publisher.requests) == 6 and len(waits) == 5


def test_one_file_is_taken_from_a_zip_archive(publisher, tmp_path):
    archive = zipped({"BenchLS/README.txt": "other", "BenchLS/BenchLS.txt": "wanted"})
    publisher.offer("benchls", {"BenchLS.zip": archive})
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
