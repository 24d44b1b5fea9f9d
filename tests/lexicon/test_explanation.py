import json
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot import Lexicon
from parapivot.core.keys import phrase_keys
from parapivot.lexicon.counts import phrase_key
from parapivot.lexicon.examples import Use, example_sentences
from parapivot.lexicon.stored import StoredLexicon


@given(st.lists(st.text()))
def test_keys_are_those_of_the_tables(phrases):
    assert list(map(phrase_key, phrases)) == phrase_keys(phrases).tolist()


def test_why_shows_no_sentence_twice_and_reads_each_table_once(command, version_2, monkeypatch):
    opened, table = Counter(), StoredLexicon.table
    monkeypatch.setattr(StoredLexicon, "table", lambda stored, name: opened.update([name]) or table(stored, name))
    found = json.loads(command("lookup", "country", "--lexicon", version_2, "--why", "--json").stdout)
    sentences = [sentence for entry in found for sentence, _ in entry["examples"]]
    assert len(sentences) == len(set(sentences)) > len(found) > 2
    assert list(opened.values()) == [1, 1, 1, 1]


def test_the_sentences_show_the_pivot_that_counts_most(version_2):
    lexicon, checked = Lexicon.open(version_2), 0
    for phrase in list(lexicon)[::5]:
        for entry in lexicon.lookup(phrase, "bip", 1):
            reason = lexicon.why(phrase, entry.paraphrase)
            main = max(reason.pivots, key=lambda pivot: pivot.share).phrase.replace(" ", "")
            assert all(main in translation.lower().replace(" ", "") for _, translation in reason.examples)
            checked += len(reason.pivots) > 1 and len(reason.examples)
    assert checked > 5


def test_version_1_shows_no_sentence_twice_either(command, version_1):
    lines = command("lookup", "country", "--lexicon", version_1, "--why").stdout.splitlines()
    sentences = [line for line in lines if line.startswith("    ") and not line.startswith("      = ")]
    assert len(sentences) == len(set(sentences)) > 3


def test_a_huge_or_odd_token_is_searched_for_like_any_other(version_2):
    uses = [Use(text, text, 0) for text in ("x" * 300_000, "é" * 300_000, "\\", "(", "\0")]
    assert example_sentences(StoredLexicon.open(version_2), uses) == [None] * 5


def test_no_entry_says_why(command, version_2):
    stored = StoredLexicon.open(version_2)
    targets = pd.read_parquet(stored.folder / stored.description.phrase_tables[0] / "targets.parquet")
    unlisted = targets[~targets["phrase"].isin(list(Lexicon.open(version_2)))].set_index("phrase")["occurrences"]
    for query, reason in {
        "reluctnat": "Unseen: ",
        "a b c d e": "Too long: it has 5 tokens",
        unlisted[unlisted == 2].index[0]: "Too rare: it occurs 2 times, and an entry takes 5",
        unlisted.idxmax(): f"Nothing passed: it occurs {unlisted.max()} times",
    }.items():
        printed = command("lookup", "--lexicon", version_2, "--", query)
        assert printed.stdout == "" and reason in printed.stderr


@pytest.mark.parametrize("options", [[], ["--relation", "synonym"]])
def test_hidden_entries_are_pointed_to(command, cheap, options):
    printed = command("lookup", "car", "--lexicon", cheap, *options).stderr
    assert printed == "No entry for 'car'. Nothing passed: --all shows its one candidate.\n"
