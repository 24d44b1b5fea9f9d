"""The public data sets: whose they are, where they come from, and where they lie in the data folder."""

import os
from functools import partial
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets import unpack
from parapivot.corpus.datasets.dataset import Dataset, Download

_GITHUB = "https://raw.githubusercontent.com"
_EUROPARL = "https://www.statmt.org/europarl/v7"
_HANSARDS = "http://web.eecs.umich.edu/~mihalcea/wpt"
_NEWS = "http://www.statmt.org/lm-benchmark/1-billion-word-language-modeling-benchmark-r13output.tar.gz"
_WIKIPEDIA = f"{_GITHUB}/jason-feng/wikiVisual/1c0fac92f29f17c1603bfffbe864e0dfdff66897/text"
_PPDB = f"{_GITHUB}/paynesa/FinalCompositionality/aaedc3313a96e9effa973f54dfe52948eff5af45"
_SWORDS = f"{_GITHUB}/p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets/parsed"
_STS = f"{_GITHUB}/amao0o0/SynWMD/59042a92e862db58bd01e47914345d2f52d2a4a3/data/downstream/STS"
#: The task's own files. The folders above these hold preprocessed copies.
_STS_FOLDERS = {
    "2012": "STS12-en-test/test-gold",
    "2013": "STS13-en-test/test-gs",
    "2014": "STS14-en-test/sts-en-test-gs-2014",
    "2015": "STS15-en-test/test_evaluation_task2a",
    "2016": "STS16-en-test/sts2016-english-with-gs-v1.0",
}
DEBIAN_WORDNET = Path("/usr/share/wordnet")


def _europarl(language: str) -> Dataset:
    archive = f"{_EUROPARL}/{language}-en.tgz"
    return Dataset(
        credit="Koehn 2005",
        terms="no known copyright restriction",
        address=archive,
        folder=f"europarl-{language}-en",
        files={"target": "europarl.en", "pivot": f"europarl.{language}"},
        downloads=(Download(archive),),
        derive=partial(unpack.europarl, language),
        pivot_language=language,
    )


def _sts_downloads() -> tuple[Download, ...]:
    """MSRpar, MSRvid (2012) and SMT (2013) may not be redistributed, so the list leaves them out."""
    downloads = []
    for line in Path(__file__).with_name("sts.sha256").read_text(encoding="utf-8").splitlines():
        checksum, file = line.split()
        year, name = file.split("/")
        downloads.append(Download(f"{_STS}/{_STS_FOLDERS[year]}/{name}", checksum, save_as=file))
    return tuple(downloads)


CATALOGUE: dict[str, Dataset] = {
    "europarl-fr-en": _europarl("fr"),
    "europarl-it-en": _europarl("it"),
    "hansards-fr-en": Dataset(
        credit="Och & Ney 2000; Mihalcea & Pedersen 2003",
        terms="non-commercial use",
        address=f"{_HANSARDS}/",
        folder="hansards-fr-en",
        files={
            "train-target": "train.en",
            "train-pivot": "train.fr",
            "trial-target": "trial.en",
            "trial-pivot": "trial.fr",
            "trial-gold": "trial.fr-en.gold",
            "test-target": "test.en",
            "test-pivot": "test.fr",
            "test-gold": "test.fr-en.gold",
        },
        downloads=tuple(
            Download(f"{_HANSARDS}/data/English-French.{part}.tar.gz") for part in ("training", "trial", "test")
        ),
        derive=unpack.hansards,
        pivot_language="fr",
    ),
    "news": Dataset(
        credit="Chelba et al. 2013",
        terms="not established",
        address=_NEWS,
        folder="monolingual",
        files={"text": "news.en"},
        downloads=(Download(_NEWS),),
        derive=unpack.news,
    ),
    "wikipedia": Dataset(
        credit="Wikipedia contributors, 2015",
        terms="CC BY-SA",
        address="https://github.com/jason-feng/wikiVisual",
        folder="monolingual",
        files={"text": "wikipedia.en"},
        downloads=tuple(
            Download(f"{_WIKIPEDIA}/{part}/wiki_{number:02}", save_as=f"{part}/wiki_{number:02}")
            for part, count in (("AA", 100), ("AB", 50))
            for number in range(count)
        ),
        derive=unpack.wikipedia,
    ),
    "ppdb-judgments": Dataset(
        credit="Pavlick, Rastogi, Ganitkevitch, Van Durme & Callison-Burch 2015",
        terms="no licence stated",
        address="http://www.seas.upenn.edu/~nlp/resources/ppdb-2.0-human-labels.tgz",
        folder="ppdb-judgments",
        files={"ppdb-sample": "ppdb-sample.tsv", "wiki-sample": "wiki-sample.tsv"},
        downloads=(
            Download(f"{_PPDB}/ppdb-sample.tsv", "d7c6bcac64099352b32d18eb710bec8533e9b6663507aff1781e90df0082515d"),
            Download(f"{_PPDB}/wiki-sample.tsv", "2f6ed9c40de0505c490e956082d4fd2c0fa2ec3fea3a25295dbd5bec64f0c4cf"),
        ),
    ),
    "swords": Dataset(
        credit="Lee, Donahue, Jia, Iyabor & Liang 2021",
        terms="CC BY 3.0 US",
        address="https://github.com/p-lambda/swords",
        folder="swords",
        files={"dev": "swords-v1.1_dev.json", "test": "swords-v1.1_test.json"},
        downloads=(
            Download(
                f"{_SWORDS}/swords-v1.1_dev.json.gz", "bc3570786455a05f11fcb4fc7f54e117642d5fb5e98f19355028c5c7ee00c954"
            ),
            Download(
                f"{_SWORDS}/swords-v1.1_test.json.gz",
                "f94b6b73c52fd4bd549180bc119d44e9f9097ec78240a8b42363add158e58480",
            ),
        ),
    ),
    "sts": Dataset(
        credit="Agirre et al. 2012 to 2016",
        terms="in each year's readme",
        address="https://github.com/amao0o0/SynWMD",
        folder="sts",
        files={"folder": "."},
        downloads=_sts_downloads(),
    ),
    "wordnet": Dataset(
        credit="Miller 1995; Princeton University",
        terms="WordNet 3.0 licence",
        address="https://wordnet.princeton.edu/",
        folder="wordnet",
        files={"folder": "."},
        downloads=(
            Download(
                "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz",
                "658b1ba191f5f98c2e9bae3e25c186013158f30ef779f191d2a44e5d25046dc8",
            ),
        ),
        derive=unpack.wordnet,
    ),
}


def locate(name: str, data_dir: Path, download: bool = True) -> dict[str, Path]:
    """A data set's paths by role. Without `download`, a missing one gives the paths that it would have."""
    if name not in CATALOGUE:
        raise ParapivotError(f"There is no data set called {name!r}.", f"Choose from: {', '.join(CATALOGUE)}.")
    dataset = CATALOGUE[name]
    folder = data_dir / dataset.folder
    if name == "wordnet" and not _present(folder) and (installed := _installed_wordnet()):
        return {"folder": installed}

    def paths() -> dict[str, Path]:
        return {role: _stored(dataset, folder, file) for role, file in dataset.files.items()}

    missing = [path for path in paths().values() if not _present(path)]
    if missing and download:
        if len(missing) < len(dataset.files):
            # Copies of a bitext differ in their order, so one side must never be replaced alone.
            raise ParapivotError(
                f"is missing, although other files of {name} are there.",
                f"Put it there, or remove the others to download them all afresh ({dataset.address}).",
                path=missing[0],
            )
        from parapivot.corpus.datasets.download import install  # pooch is slow to import

        install(name, dataset, data_dir, is_installed=lambda: all(map(_present, paths().values())))
    return paths()


def _stored(dataset: Dataset, folder: Path, file: str) -> Path:
    """The file, plain or compressed; if it is not there, the name that a download gives it."""
    if file == ".":
        return folder
    for ending in ("", ".xz", ".gz"):
        if _present(path := folder / f"{file}{ending}"):
            return path
    comes_compressed = any(download.name == f"{file}.gz" for download in dataset.downloads)
    return folder / (f"{file}.gz" if comes_compressed else file)


def _present(path: Path) -> bool:
    return os.path.isfile(path) or (os.path.isdir(path) and any(path.iterdir()))


def _installed_wordnet() -> Path | None:
    for folder in (os.environ.get("WNSEARCHDIR"), DEBIAN_WORDNET):
        if folder and os.path.isfile(Path(folder, "data.noun")):
            return Path(folder)
    return None
