"""Do synonyms help BM25? nDCG@10 and recall@100 on CACM and Cranfield, on a real OpenSearch.

    python benchmarks/search.py NAME=SYNONYMS.txt... > results/synonyms/search.tsv

Each file, and WordNet's synsets, are compared with no synonyms: at equal weight, and by the weighted query of
docs/search-engines.md. The intervals are 95%, from a paired bootstrap over queries.
"""

import argparse
import re
import sys
import tarfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import documented
import ir_measures
import pandas as pd
import servers
from harness import data

from parapivot.core.lines import read_lines
from parapivot.experiments.statistics.bootstrap import Bootstrap
from parapivot.language.wordnet import WordNet

MEASURES = [ir_measures.nDCG @ 10, ir_measures.R @ 100]
RESAMPLES = 10_000
PARAGRAPHS, PSEUDO_QUERIES, QUERY_WORDS = 30_000, 1_500, 20
QUERIES: dict[str, Callable[[str], dict[str, Any]]] = {
    "equal": lambda text: {"query": {"match": {"text": text}}},
    "lower": documented.weighted_query,
}


class Collection(NamedTuple):
    name: str
    documents: dict[str, str]
    queries: dict[str, str]  # those with a relevant document
    relevance: list[ir_measures.Qrel]


def collection(name: str, documents: dict[str, str], queries: dict[str, str]) -> Collection:
    judged = ir_measures.read_trec_qrels(str(data(name)["relevance"]))
    relevant = [qrel for qrel in judged if qrel.relevance > 0]
    return Collection(name, documents, {qrel.query_id: queries[qrel.query_id] for qrel in relevant}, relevant)


def cacm() -> Collection:
    files, documents = data("cacm"), {}
    with tarfile.open(files["documents"]) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            page = archive.extractfile(member).read().decode()
            documents[Path(member.name).stem] = re.sub(r"(?m)</?(html|pre)>|^\d+\t\d+\t\d+$", "", page)  # citations
    topics = re.findall(r"<DOCNO> *(\d+) *</DOCNO>(.*?)</DOC>", files["queries"].read_text(), re.DOTALL)
    return collection("cacm", documents, dict(topics))


def cranfield() -> Collection:
    files = data("cranfield")
    records = ElementTree.fromstring(f"<all>{files['documents'].read_text()}</all>")
    documents = {record.findtext("docno").strip(): record.findtext("text") for record in records}
    titles = ElementTree.parse(files["queries"]).iter("title")  # the judgments number them in file order
    return collection("cranfield", documents, {str(number): title.text for number, title in enumerate(titles, 1)})


def wikipedia() -> Collection:
    """For choosing defaults. A query is the start of a paragraph, and the paragraphs beside that one are relevant."""
    paragraphs = list(islice(read_lines(data("wikipedia")["text"]), PARAGRAPHS))
    asked = range(2, PARAGRAPHS - 2, PARAGRAPHS // PSEUDO_QUERIES)
    queries = {str(row): " ".join(paragraphs[row].split()[:QUERY_WORDS]) for row in asked}
    documents = {str(row): text for row, text in enumerate(paragraphs) if str(row) not in queries}
    relevant = [ir_measures.Qrel(str(row), str(row + step), 1) for row in asked for step in (-2, -1, 1, 2)]
    return Collection("wikipedia", documents, queries, relevant)


def wordnet_rules(queries: list[str]) -> str:
    """A synset is a rule, as with the engine's own `format: wordnet`. Those that no query can match are left out."""
    asked = set(re.findall(r"\w+", " ".join(queries).lower()))
    synsets = (words for words in WordNet(data("wordnet")["folder"]).words.values() if len(words) > 1)
    matching = (words for words in synsets if any(asked.issuperset(re.findall(r"\w+", word)) for word in words))
    return "".join(", ".join(words) + "\n" for words in matching)


def by_query(server: servers.OpenSearch, tested: Collection, query: Callable[[str], dict[str, Any]]) -> pd.DataFrame:
    """A row for each query, and a column for each measure."""
    bodies = [query(text) | {"size": 100, "_source": False} for text in tested.queries.values()]
    path = f"/{tested.name}/_msearch?max_concurrent_searches=1"
    answers = server.request("POST", path, *(line for body in bodies for line in ({}, body)))["responses"]
    hits = ({hit["_id"]: hit["_score"] for hit in answer["hits"]["hits"]} for answer in answers)
    measured = ir_measures.iter_calc(MEASURES, tested.relevance, dict(zip(tested.queries, hits, strict=True)))
    table = pd.DataFrame(measured).astype({"measure": str})
    return table.pivot(index="query_id", columns="measure", values="value")


def compare(server: servers.OpenSearch, tested: Collection, lists: dict[str, str]) -> Iterator[dict[str, Any]]:
    file = server.config / "analysis" / "synonyms.txt"
    file.write_text("")
    server.request("PUT", f"/{tested.name}", documented.index_settings())
    server.add(tested.name, tested.documents)
    runs = {("none", ""): by_query(server, tested, QUERIES["equal"])}
    for name, rules in lists.items():
        file.write_text(rules, encoding="utf-8")
        server.request("POST", f"/{tested.name}/_close")
        server.request("POST", f"/{tested.name}/_open")  # which reads the file again
        runs |= {(name, weight): by_query(server, tested, query) for weight, query in QUERIES.items()}
    baseline = runs["none", ""]
    bootstrap = Bootstrap(baseline.index, RESAMPLES, seed=1)
    for measure in map(str, MEASURES):
        for (name, weight), run in runs.items():
            gain = bootstrap.mean(run[measure] - baseline[measure], baseline.index)
            row = {"collection": tested.name, "queries": len(run), "measure": measure, "synonyms": name}
            yield row | {"weight": weight, "value": run[measure].mean()} | gain.columns("gain")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="NAME=SYNONYMS.txt", type=lambda text: text.split("=", 1))
    parser.add_argument("--development", action="store_true", help="use Wikipedia, on which defaults may be chosen")
    options = parser.parse_args()
    lists = {name: Path(path).read_text(encoding="utf-8") for name, path in options.files}
    collections = [wikipedia()] if options.development else [cacm(), cranfield()]
    if not options.development:
        lists["wordnet"] = wordnet_rules([text for tested in collections for text in tested.queries.values()])
    with servers.opensearch() as server:
        rows = [row for tested in collections for row in compare(server, tested, lists)]
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.4f")


if __name__ == "__main__":
    main()
