"""The public data that people labelled: ratings, substitutes, relations and search collections."""

from functools import partial
from pathlib import Path

from parapivot.corpus.datasets import unpack
from parapivot.corpus.datasets.dataset import GITHUB, Dataset, Download, checksums_in

_PPDB = f"{GITHUB}/paynesa/FinalCompositionality/aaedc3313a96e9effa973f54dfe52948eff5af45"
_SWORDS = f"{GITHUB}/p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets/parsed"
_STS = f"{GITHUB}/amao0o0/SynWMD/59042a92e862db58bd01e47914345d2f52d2a4a3/data/downstream/STS"
#: The task's own files. The folders above these hold preprocessed copies.
_STS_FOLDERS = {
    "2012": "STS12-en-test/test-gold",
    "2013": "STS13-en-test/test-gs",
    "2014": "STS14-en-test/sts-en-test-gs-2014",
    "2015": "STS15-en-test/test_evaluation_task2a",
    "2016": "STS16-en-test/sts2016-english-with-gs-v1.0",
}
_SEMDIS = f"{GITHUB}/henry-grafe/BERT-semdis2014/a1c0b3a36c2df7508a672811b23f3039b5613cb1"
_EASIER = f"{GITHUB}/LURMORENO/EASIER_CORPUS/f0b8312d1ded3d674a7d96d0fb2dc00c2052603f"
_NCTTI = f"{GITHUB}/marcospln/nctti/98126bd4b848df91aedacd8dfcd0f44e71aaa210/data"
_MLSP = f"{GITHUB}/MLSP2024/MLSP_Data/83c54949da5ab62657987856794adc1579e61e20/Data/Trial"
_MLSP_FILES = {
    "de": ("German", "dbbdf10b8c3cca5dd12b58eb3a0dff095d748229103ffda94114853eecda5c08"),
    "es": ("Spanish", "aa1d50ffc60c945ff90f01321555f054be8307275a1b16c8ac50d319689ead77"),
    "fr": ("French", "319ff171c2b9a77c8e45b3df87175de5f4a2c543157e5aa69c896d58fddbda3d"),
    "it": ("Italian", "99b2963e98b46287c899a8c15f973803cffcb06c7a961ddd1b5906509ca0afdd"),
    "pt": ("Portuguese", "9432836a3d0cb64a82d6836480b345d5c015951d5042d5a36825cfd8ce8de441"),
}
_LEXSUB = f"{GITHUB}/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets"
#: By role: the file, and its checksum.
_LEXSUB_FILES = {
    "coinco-test": (
        "coinco_test.no_problematic.preprocessed",
        "7960f5adaae088b7a0463440f531c2440195ca360ac874beb59ed0ea27a2e7b5",
    ),
    "coinco-dev": (
        "coinco_dev.no_problematic.preprocessed",
        "372eb4351ac51832e5e9c6e531923ea747d2520e7f6bd3cf6c57682917a11754",
    ),
    "coinco-gold": (
        "coinco_all.no_problematic.gold",
        "582b707c868616a0152aae398b090bfbb72a5799db190253d7f497ca322fc31c",
    ),
    "coinco-candidates": (
        "coinco.no_problematic.candidates",
        "891e2e5bf87f7537ab839892e598996645246b9735601239429e9ce982e7fff4",
    ),
    "semeval-trial": ("lst_trial.preprocessed", "64238805e938aa02708c8a9b0597d7e54353f3df2267664c6e7660456969ac05"),
    "semeval-test": ("lst_test.preprocessed", "65ff14597cc4d3f36b3e434bac29186a770d9f0abc50fe5d9eb6d4f249c61896"),
    "semeval-gold": ("lst_all.gold", "db7f7de207c4bce753280682d5091118f9a936764c4268d8e1a68b82a69f90a0"),
    "semeval-candidates": ("lst.gold.candidates", "d7e8a198a24803639ee2207b2784079b8915ecdfef3f1524008bc257b49cd34f"),
}
_PAETZOLD = f"{GITHUB}/ghpaetzold/ghpaetzold.github.io/bcca8613202e2caa13215858865d53c48cb84f34/data"
_MWLS1 = f"{GITHUB}/piotrmp/mwls1/c5b5c55a89b0b88d1a91f801e4893a3ffd917e9b"
_BANKING = f"{GITHUB}/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data"
_SWS = f"{GITHUB}/microsoft/SmartWordSuggestions/0188dcedfd73ec1380bb3be29ee3bd8533c6dfbc/data/sws"
_PIE = f"{GITHUB}/zhjjn/MWE_PIE/6c985dc3e9d195e5164384773f6c16674822dd3a"
_MTREF = f"{GITHUB}/chaojiang06/neural-Jacana/dbaaad98c5770f93d6ec32b46605e80332be0f73/MultiMWA-data/MultiMWA-MTRef"
_MTREF_PARTS = {
    "train": "213d878f8eb9f57fc1bfb5a673546006cd120e48060bd79fa24a758bbe67c4e7",
    "dev": "b44625a25cdd73902ec783b291602572af0c31337f4c032a1758b07d601407e6",
    "test": "c86967b5f368b0d916aad2a1f014df0e92eed086c27377160ef797d1f8fbb708",
}
_RELATIONS = f"{GITHUB}/shakarnwal/Phrase-Pair-RTE/ab9d3ec91ad80898008914e7b6a5e879fd724512"
_NORARE = f"{GITHUB}/concepticon/norare-data/9010c67f6e1fefbdb1c0761b5dfd69f932e77441"
_SIMLEX = f"{_NORARE}/datasets/Vulic-2021-MultiSimLex/raw"
_ANSERINI = f"{GITHUB}/castorini/anserini/81e3414573a39ad7433d271c5cadc360bc821945/src/main/resources/cacm"
_ANSERINI_TOOLS = f"{GITHUB}/castorini/anserini-tools/5b819c1a45c8a0a3ec9426f476694f44a29dfaf3/topics-and-qrels"
_CRANFIELD = f"{GITHUB}/oussbenk/cranfield-trec-dataset/1208e6edfb6cb2527b2c44398d3d8fefd3249144"


def _sts_downloads() -> tuple[Download, ...]:
    """MSRpar, MSRvid (2012) and SMT (2013) may not be redistributed, so the list leaves them out."""
    downloads = []
    for file, checksum in checksums_in(Path(__file__).with_name("sts.sha256")).items():
        year, name = file.split("/")
        downloads.append(Download(f"{_STS}/{_STS_FOLDERS[year]}/{name}", checksum, save_as=file))
    return tuple(downloads)


LABELLED: dict[str, Dataset] = {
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
                "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz",
                "640db279c949a88f61f851dd54ebbb22d003f8b90b85267042ef85a3781d3a52",
            ),
        ),
        derive=unpack.wordnet,
    ),
    "lexsub": Dataset(
        credit="CoInCo: Kremer, Erk, Padó & Thater 2014; SemEval-2007: McCarthy & Navigli 2007",
        terms="CoInCo: CC BY 3.0 US",
        address="https://github.com/orenmel/lexsub",
        folder="lexsub",
        files={role: file for role, (file, _) in _LEXSUB_FILES.items()},
        downloads=tuple(Download(f"{_LEXSUB}/{file}", checksum) for file, checksum in _LEXSUB_FILES.values()),
    ),
    "benchls": Dataset(
        credit="Paetzold & Specia 2016",
        terms="no licence stated",
        address="https://github.com/ghpaetzold/ghpaetzold.github.io",
        folder="benchls",
        files={"targets": "BenchLS.txt"},
        downloads=(Download(f"{_PAETZOLD}/BenchLS.zip"),),
        derive=partial(unpack.zipped, "BenchLS.txt"),
    ),
    "substitution-judgments": Dataset(
        credit="Paetzold & Specia 2016",
        terms="no licence stated",
        address="https://github.com/ghpaetzold/ghpaetzold.github.io",
        folder="substitution-judgments",
        files={"judgments": "SS_Annotations.txt"},
        downloads=(Download(f"{_PAETZOLD}/User_Studies_NNS.zip"),),
        derive=partial(unpack.zipped, "SS_Annotations.txt"),
    ),
    "mwls1": Dataset(
        credit="Przybyła & Shardlow 2020",
        terms="CC BY-NC-SA 4.0",
        address="https://github.com/piotrmp/mwls1",
        folder="mwls1",
        files={"targets": "MWLS1.tsv"},
        downloads=(
            Download(f"{_MWLS1}/MWLS1.tsv", "070c56b32a29db2b5c593cbb459fd528b6aae205ef63634bb029dde1fbf8b6bb"),
        ),
    ),
    "sws": Dataset(
        credit="Wang et al. 2023",
        terms="MIT",
        address="https://github.com/microsoft/SmartWordSuggestions",
        folder="sws",
        files={"targets": "sws_eval.json"},
        downloads=(
            Download(f"{_SWS}/sws_eval.json", "aaea4500127364048e33644f26010fb4be0bcb617efd96485644d0b13f613931"),
        ),
    ),
    "multimwa": Dataset(
        credit="Lan, Jiang & Xu 2021",
        terms="no licence stated",
        address="https://github.com/chaojiang06/neural-Jacana",
        folder="multimwa",
        files={part: f"mtref-{part}.tsv" for part in _MTREF_PARTS},
        downloads=tuple(Download(f"{_MTREF}/mtref-{part}.tsv", checksum) for part, checksum in _MTREF_PARTS.items()),
    ),
    "pie": Dataset(
        credit="Zhou, Gong & Bhat 2021",
        terms="no licence stated",
        address="https://github.com/zhjjn/MWE_PIE",
        folder="pie",
        files={"targets": "data_cleaned.csv"},
        downloads=(
            Download(f"{_PIE}/data_cleaned.csv", "64afeacc93953560fa166e9ee35b466ddd99dc20fd6c27a502ef52647d3e1343"),
        ),
    ),
    "banking77": Dataset(
        credit="Casanueva et al. 2020",
        terms="CC BY 4.0",
        address="https://github.com/PolyAI-LDN/task-specific-datasets",
        folder="banking77",
        files={"train": "train.csv", "test": "test.csv"},
        downloads=(
            Download(f"{_BANKING}/train.csv", "b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b"),
            Download(f"{_BANKING}/test.csv", "d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d"),
        ),
    ),
    "semdis": Dataset(
        credit="Fabre et al. 2014",
        terms="CC BY-NC-SA",
        address="https://github.com/henry-grafe/BERT-semdis2014",
        folder="semdis",
        files={"sentences": "lexsubfr_semdis2014_test.xml", "gold": "semdis2014_lexsub_gold.txt"},
        downloads=(
            Download(
                f"{_SEMDIS}/dataset/test/lexsubfr_semdis2014_test.xml",
                "cae6d1731ed86646ab9099a7f66b193f5b13e8378106d511c62b9379c15de5a3",
            ),
            Download(
                f"{_SEMDIS}/semdis2014_evaluation/semdis2014_lexsub_gold.txt",
                "edc1d819a314347b55e11678f53bafecf701edb764b9c5f4e54353dd0339f32c",
            ),
        ),
    ),
    "easier": Dataset(
        credit="Alarcon, Moreno & Martínez 2023",
        terms="CC BY-NC-ND 4.0",
        address="https://github.com/LURMORENO/EASIER_CORPUS",
        folder="easier",
        files={"targets": "SGSS.csv"},
        downloads=(
            Download(f"{_EASIER}/SGSS.csv", "02aeb385fdfa8fd4f9ab3afbc5b0eeac84d514f33c8f20fa387e48068dddab06"),
        ),
    ),
    "mlsp": Dataset(
        credit="Shardlow et al. 2024",
        terms="not established",
        address="https://github.com/MLSP2024/MLSP_Data",
        folder="mlsp",
        files={code: f"multilex_trial_{code}_ls.tsv" for code in _MLSP_FILES},
        downloads=tuple(
            Download(f"{_MLSP}/{folder}/multilex_trial_{code}_ls.tsv", checksum)
            for code, (folder, checksum) in _MLSP_FILES.items()
        ),
    ),
    "nctti-pt": Dataset(
        credit="Garcia et al. 2021",
        terms="no licence stated",
        address="https://github.com/marcospln/nctti",
        folder="nctti-pt",
        files={"targets": "data_pt.tsv"},
        downloads=(
            Download(f"{_NCTTI}/data_pt.tsv", "2da76b2b50725cbd6edc2d3b1859c46e79eaf4e1f9efd29f5409d26afab7e1ee"),
        ),
    ),
    "relations": Dataset(
        credit="Pavlick, Bos, Nissim, Beller, Van Durme & Callison-Burch 2015",
        terms="no licence stated",
        address="https://github.com/shakarnwal/Phrase-Pair-RTE",
        folder="relations",
        files={"pairs": "phrase_pair_entailment.csv"},
        downloads=(
            Download(
                f"{_RELATIONS}/phrase_pair_entailment.csv",
                "f88fe06d5978ea9c22f5368bb0ab7bc2275f73801f18bbe4149cef7497fa3564",
            ),
        ),
    ),
    "multi-simlex": Dataset(
        credit="Vulić et al. 2020",
        terms="CC BY-NC 4.0",
        address="https://github.com/concepticon/norare-data",
        folder="multi-simlex",
        files={"scores": "scores.csv", "words": "translation.csv"},
        downloads=(
            Download(f"{_SIMLEX}/scores.csv", "e3796036cb59a44f380b7a10ae471002ea479bc0d51f0abeb7ff961329d8931d"),
            Download(f"{_SIMLEX}/translation.csv", "dd75d996aa742e3b5de2c8bb8c1d0cfb77d571fc34a38cc2106ad3175f375187"),
        ),
    ),
    "cacm": Dataset(
        credit="Fox 1983",
        terms="not established",
        address="https://github.com/castorini/anserini",
        folder="search/cacm",
        files={"documents": "cacm.tar.gz", "queries": "topics.cacm.txt", "relevance": "qrels.cacm.txt"},
        downloads=(
            Download(f"{_ANSERINI}/cacm.tar.gz", "4e318d8920a384dfe11f81410abdc19d96a0e23e5fb7832c385be75c7cb75bf9"),
            Download(
                f"{_ANSERINI_TOOLS}/topics.cacm.txt", "1dc7b94fbf4adeb0c49be44fc6d7802ddc7bc4ad1b869013af10d09b44019799"
            ),
            Download(
                f"{_ANSERINI_TOOLS}/qrels.cacm.txt", "359f77ee6aab89333745a7f25f56370268a493abe1baff76979ad37a4d5428ef"
            ),
        ),
    ),
    "cranfield": Dataset(
        credit="Cleverdon 1967",
        terms="not established",
        address="https://github.com/oussbenk/cranfield-trec-dataset",
        folder="search/cranfield",
        files={"documents": "cran.all.1400.xml", "queries": "cran.qry.xml", "relevance": "cranqrel.trec.txt"},
        downloads=(
            Download(
                f"{_CRANFIELD}/cran.all.1400.xml", "369eb64e59d855b62463832f1338f471cede578571ee7fb33e3592a2a138ff47"
            ),
            Download(f"{_CRANFIELD}/cran.qry.xml", "b609a59e980857ba59d098f33433822a5c200bcf6836a320babf2b1a5e7545eb"),
            Download(
                f"{_CRANFIELD}/cranqrel.trec.txt", "98a13b4913d61a02690725aee7ac4f6a1979c13fc9088ad9b4a81be58b1a6f11"
            ),
        ),
    ),
}
