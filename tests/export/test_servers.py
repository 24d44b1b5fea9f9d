"""Our files on real servers, with the settings and queries that the docs give."""

import json
import re

import documented
import pytest
import servers

from parapivot.export import exporter
from parapivot.export.request import Request
from parapivot.lexicon.stored import StoredLexicon

pytestmark = pytest.mark.skipif(
    not servers.installed(), reason="needs the servers: python benchmarks/servers.py install"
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
    "9": "A yearly examination",
}
FOUND = {
    "tumors": {"1", "8"},
    "heart attack": {"2"},
    "COPD": {"3"},
    "body mass index": {"4"},
    "IL-6": {"7"},
    "check-up": {"9"},  # a hyphen, and no word that the document has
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


@pytest.fixture(scope="module")
def solr():
    with servers.solr() as server:
        yield server


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    """Exports the bundled lexicon with the defaults."""

    def write(format_name):
        file = tmp_path_factory.getbasetemp() / f"bundled.{format_name}"
        if not file.exists():
            exporter.export(StoredLexicon.open(), Request(format_name), file)
        return file

    return write


def pairs_in(rules):
    sides = (rule.split(" => ") for rule in rules)
    return [(phrase, other) for phrase, others in sides for other in others.split(", ")[1:]]


@pytest.fixture
def medical(swap_lexicon):
    text = [
        "The World Health Organization (WHO) on tumours and tumors",
        "Body mass index (BMI) in chronic obstructive pulmonary disease (COPD)",
        "Interleukin-6 (IL-6) in out-of-hospital cardiac arrest (OHCA)",
    ]
    swap_lexicon(("heart attack", "myocardial infarction"), ("check-up", "examination"), text=text)


@pytest.fixture
def awkward(lexicon, awkward_phrases):
    phrases = [*awkward_phrases, "a : b", "* a", "? a", "the", "of the"]
    lexicon(*((a, b) for a in phrases for b in [*phrases, f"{a} word", f"word {a}"]), ("zz", "tumours"))


def create_index(server, name, file=None, rules=None):
    settings = documented.index_settings(f"analysis/{name}.txt")
    if rules is None:
        (server.config / "analysis" / f"{name}.txt").write_bytes(file.read_bytes())
    else:
        own = settings["settings"]["analysis"]["filter"]["paraphrases"]
        del own["synonyms_path"]
        own["synonyms"] = rules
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


def test_the_default_set_for_elasticsearch_fits_and_loads(opensearch, bundled):
    rules = [rule["synonyms"] for rule in json.loads(bundled("elasticsearch").read_bytes())["synonyms_set"]]
    pairs = set(pairs_in(rules))
    assert 9_990 < len(rules) <= 10_000 and pairs == {(second, first) for first, second in pairs}
    assert create_index(opensearch, "bundled", rules=rules)("tumors") == ["8", "1"]


def test_opensearch_loads_any_phrase(opensearch, awkward, export):
    assert create_index(opensearch, "awkward", export("solr", "--no-filter"))("zz") == ["1"]


def test_opensearch_listens_on_loopback_only(opensearch):
    (node,) = opensearch.request("GET", "/_nodes/http,transport")["nodes"].values()
    addresses = node["http"]["bound_address"] + node["transport"]["bound_address"]
    assert {address.rpartition(":")[0] for address in addresses} == {"127.0.0.1"}


def create_core(server, name, file, documents, field_type):
    (conf := server.home / name / "conf").mkdir(parents=True)
    conf.parent.chmod(0o777)
    (conf / "synonyms.txt").write_bytes(file.read_bytes())
    handler = '<requestHandler name="/select" class="solr.SearchHandler"/>'
    (conf / "solrconfig.xml").write_text(f"<config><luceneMatchVersion>LATEST</luceneMatchVersion>{handler}</config>")
    fields = '<field name="id" type="string"/><field name="text" type="with_paraphrases"/><uniqueKey>id</uniqueKey>'
    types = f'<fieldType name="string" class="solr.StrField"/>{field_type}'
    (conf / "schema.xml").write_text(f'<schema name="{name}" version="1.7">{types}{fields}</schema>')
    conf.chmod(0o777)
    server.request("GET", f"/solr/admin/cores?action=CREATE&name={name}")
    added = [{"id": key, "text": text} for key, text in documents.items()]
    server.request("POST", f"/solr/{name}/update?commit=true", added)

    def search(text):
        all_words = {"qf": "text", "query": text, "q.op": "AND"}  # or "IL-6" finds "interleukin-6" by the 6 alone
        query = {"query": {"edismax": all_words}, "fields": "id", "limit": len(documents)}
        return {hit["id"] for hit in server.request("POST", f"/solr/{name}/select", query)["response"]["docs"]}

    return search


def test_solr_finds_documents_through_synonyms(solr, medical, export):
    search = create_core(solr, "medical", export("solr"), DOCUMENTS, documented.solr_field_type())
    assert {query: search(query) for query in FOUND} == FOUND
    at_spaces = re.sub(r'tokenizerFactory="[^"]+"', "", documented.solr_field_type())
    assert create_core(solr, "spaces", export("solr"), DOCUMENTS, at_spaces)("IL-6") == set()


def test_every_bundled_rule_with_a_hyphen_matches_in_solr(solr, bundled):
    rules = [rule for rule in bundled("solr").read_text().splitlines() if "-" in rule.partition(" => ")[0]]
    pairs = pairs_in(rules)
    search = create_core(solr, "bundled", bundled("solr"), {b: b for _, b in pairs}, documented.solr_field_type())
    found = {phrase: search(phrase) for phrase in dict(pairs)}
    assert len(found) > 1_000 and [(a, b) for a, b in pairs if b not in found[a]] == []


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


def test_postgresql_finds_every_bundled_pair(postgresql, bundled):
    create_table(postgresql, bundled("postgresql"))
    pairs = pairs_in(bundled("solr").read_text().splitlines())
    listed = json.dumps(pairs).replace("'", "''")
    sql = f"""SELECT numnode(query), to_tsvector('with_paraphrases', pair->>1) @@ query
        FROM json_array_elements('{listed}') AS pair, plainto_tsquery('stemmed', pair->>0) AS query"""
    missed = {pair: row for pair, row in zip(pairs, postgresql.query(sql), strict=True) if row.endswith("|f")}
    assert ("organisation", "organization") in pairs and len(missed) < 100 < 30_000 < len(pairs)
    assert set(missed.values()) == {"0|f"}  # only queries that are all stop words, which find nothing in any case


def test_postgresql_loads_any_phrase(postgresql, awkward, export):
    assert create_table(postgresql, export("postgresql", "--no-filter"))("zz") == {"1"}
