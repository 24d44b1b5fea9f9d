"""Our files on real servers, with the settings and queries that the docs give."""

import json

import documented
import pytest
import servers

pytestmark = pytest.mark.skipif(
    not servers.installed(), reason="needs OpenSearch and PostgreSQL: python benchmarks/servers.py install"
)

DOCUMENTS = {
    "1": "Tumours were removed.",
    "2": "He had a myocardial infarction.",
    "3": "Living with chronic obstructive pulmonary disease",
    "4": "Her BMI fell.",
    "5": "Patients who stay in bed",
    "6": "Advice of the World Health Organization",
    "7": "A high level of interleukin-6 after out-of-hospital cardiac arrest",
    "8": "Tumors grew.",
}
FOUND = {
    "tumors": {"1", "8"},
    "heart attack": {"2"},
    "COPD": {"3"},
    "body mass index": {"4"},
    "IL-6": {"7"},
    "OHCA": {"7"},
    "World Health Organization": {"6"},
    "infarctions": {"2"},
}


@pytest.fixture(scope="module")
def opensearch():
    with servers.opensearch() as server:
        yield server


@pytest.fixture(scope="module")
def postgresql():
    with servers.postgresql() as server:
        yield server
        (server.dictionaries / "paraphrases.ths").unlink(missing_ok=True)


@pytest.fixture
def medical(swap_lexicon):
    text = [
        "The World Health Organization (WHO) on tumours and tumors",
        "Body mass index (BMI) in chronic obstructive pulmonary disease (COPD)",
        "Interleukin-6 (IL-6) in out-of-hospital cardiac arrest (OHCA)",
    ]
    swap_lexicon(("heart attack", "myocardial infarction"), text=text)


@pytest.fixture
def awkward(lexicon, awkward_phrases):
    phrases = [*awkward_phrases, "a : b", "* a", "? a", "the", "of the"]
    lexicon(*((a, b) for a in phrases for b in [*phrases, f"{a} word", f"word {a}"]), ("zz", "tumours"))


def create_index(server, name, file=None, rules=None):
    settings = documented.index_settings(f"analysis/{name}.txt")
    if rules is None:
        (server.config / "analysis" / f"{name}.txt").write_bytes(file.read_bytes())
    else:
        settings["settings"]["analysis"]["filter"]["paraphrases"] = {"type": "synonym_graph", "synonyms": rules}
    server.request("PUT", f"/{name}", settings)
    server.add(name, DOCUMENTS)

    def search(text):
        return [
            hit["_id"]
            for hit in server.request("POST", f"/{name}/_search", documented.weighted_query(text))["hits"]["hits"]
        ]

    return search


def test_opensearch_finds_documents_through_synonyms(opensearch, medical, export):
    search = create_index(opensearch, "solr", export("solr"))
    assert {query: set(search(query)) for query in FOUND} == FOUND
    assert search("who") == ["5"]
    assert search("tumors") == ["8", "1"] and search("tumours") == ["1", "8"]


def test_opensearch_takes_the_rules_for_elasticsearch(opensearch, medical, export):
    rules = [rule["synonyms"] for rule in json.loads(export("elasticsearch").read_bytes())["synonyms_set"]]
    search = create_index(opensearch, "inline", rules=rules)
    assert {query: set(search(query)) for query in FOUND} == FOUND


def test_opensearch_loads_any_phrase(opensearch, awkward, export):
    assert create_index(opensearch, "awkward", export("solr", "--no-filter"))("zz") == ["1"]


def test_opensearch_listens_on_loopback_only(opensearch):
    (node,) = opensearch.request("GET", "/_nodes/http,transport")["nodes"].values()
    addresses = node["http"]["bound_address"] + node["transport"]["bound_address"]
    assert {address.rpartition(":")[0] for address in addresses} == {"127.0.0.1"}


def create_table(server, file):
    (server.dictionaries / "paraphrases.ths").write_bytes(file.read_bytes())
    server.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public;" + documented.postgresql_setup())
    rows = "SELECT key AS id, value AS body FROM json_each_text(:'documents')"
    server.query(f"CREATE TABLE documents AS {rows}", documents=json.dumps(DOCUMENTS))
    return lambda text: set(server.query(documented.postgresql_query(), query=text))


def test_postgresql_finds_documents_through_synonyms(postgresql, medical, export):
    search = create_table(postgresql, export("postgresql"))
    assert {query: search(query) for query in FOUND} == FOUND
    assert search("pulmonary disease") == {"3"}


def test_postgresql_loads_any_phrase(postgresql, awkward, export):
    assert create_table(postgresql, export("postgresql", "--no-filter"))("zz") == {"1"}
