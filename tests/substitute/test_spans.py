import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot import ParapivotError
from parapivot.language.articles import indefinite_article
from parapivot.substitute.clitics import needs_a_guess, replaced
from parapivot.substitute.requests import Request, read_requests
from parapivot.substitute.spans import Edit, Span


def filled(sentence, substitute, language):
    span = Span.marked(sentence)
    return "".join(span.edited(replaced(span, substitute, language)))


@given(st.text(r"[]\ a.é"), st.text(r"[]\a", min_size=1), st.text(r"[]\ a.é"))
def test_any_text_can_be_escaped(left, phrase, right):
    def escaped(text):
        return "".join(f"\\{character}" if character in "[]\\" else character for character in text)

    marked = f"{escaped(left)} [{escaped(phrase)}] {escaped(right)}"
    assert Span.marked(marked) == (f"{left} ", phrase, f" {right}")


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("She was reluctant.", "no span.*\n.*square brackets"),
        ("[She] was [reluctant].", "2 spans.*\n.*Mark one"),
        ("She was [reluctant.", "do not pair up"),
        ("She was [[reluctant]].", "do not pair up"),
        ("She was [ ] reluctant.", "empty.*\n.*Put the word"),
        ("She was re[luctant].", "inside a word.*\n.*whole word"),
        ("She was [reluct]ant.", "inside a word"),
        ("A [cafe]\u0301.", "inside a word"),
        (f"[{'a ' * 101}]", "limit of 200"),
    ],
)
def test_a_badly_marked_span_gets_a_cause_and_a_remedy(sentence, message):
    with pytest.raises(ParapivotError, match=message):
        Span.marked(sentence)


@pytest.mark.parametrize(
    ("article", "phrases"),
    [
        ("a", "car, useful, unique, union, European, one-off, house, U-turn, UN, year, usual, unanimous"),
        ("an", "apple, hour, honest, heir, unusual, unimportant, uninformed, MP, FBI, X-ray, onerous, umbrella, 8"),
    ],
)
def test_the_article_goes_by_sound(article, phrases):
    assert {phrase: indefinite_article(phrase, "en") for phrase in phrases.split(", ")} == dict.fromkeys(
        phrases.split(", "), article
    )


@pytest.mark.parametrize(
    ("sentence", "substitute", "expected"),
    [
        ("It is a  [big] one", "enormous", "It is an  enormous one"),
        ("An [enormous] one", "big", "A big one"),
        ('It is a "[big]" one', "enormous", 'It is an "enormous" one'),
        ("IT IS A [BIG] ONE", "ENORMOUS", "IT IS AN ENORMOUS ONE"),
        ("Vitamin A [helps] you", "aids", "Vitamin A aids you"),
        ("Gate a [helps] the crew", "assists", "Gate a assists the crew"),
        ("a vitamin a [deficiency]", "insufficiency", "a vitamin a insufficiency"),
        ("They plan a [party]", "celebration", "They plan a celebration"),
        ("It was an <b>[enormous]</b> task", "huge", "It was a <b>huge</b> task"),
        ('It was <i>a</i> <a href="x">[huge]</a> task', "enormous", 'It was <i>an</i> <a href="x">enormous</a> task'),
        ("It was a **[huge]** task", "enormous", "It was an **enormous** task"),
        ("It was A [HUGE] MISTAKE", "ENORMOUS", "It was AN ENORMOUS MISTAKE"),
        ("Anna [helps] you", "aids", "Anna aids you"),
    ],
)
def test_only_the_article_changes_with_the_span(sentence, substitute, expected):
    assert filled(sentence, substitute, "en") == expected


def test_no_substitute_is_offered_that_would_change_what_may_be_a_letter():
    span = Span.marked("The type a [personality]")
    assert [needs_a_guess(span, form, "en") for form in ("character", "individual")] == [False, True]


@pytest.mark.parametrize(
    ("sentence", "substitute", "expected"),
    [
        ("The [children]'s toys", "kids", "The kids' toys"),
        ("The [kids]’ toys", "children", "The children’s toys"),
        ("The [kids]' toys", "youngsters", "The youngsters' toys"),
        ("The [chief]'s desk", "boss", "The boss's desk"),
        ("The 'little [kids]' came", "children", "The 'little children' came"),
    ],
)
def test_the_possessive_follows_its_noun(sentence, substitute, expected):
    assert filled(sentence, substitute, "en") == expected


def test_a_is_no_article_in_french():
    assert filled("Il a [compris].", "entendu", "fr") == "Il a entendu."


def test_the_span_stays_on_its_phrase_when_the_words_around_it_change():
    edits = [Edit(7, 11, "bicyclette"), Edit(0, 6, "Une vieille"), Edit(12, 16, "verte")]
    assert Span.marked("Un bon [vélo] vert.").edited(edits) == ("Une vieille ", "bicyclette", " verte.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    lines = ["left\tphrase\tright", '"""No,"" a "\tcafé\t said.\t\t', "", "\tbig\t\tlarge\t huge \t\tlarge"]
    (path := tmp_path / "spans.tsv").write_bytes(end.join(lines).encode(encoding))
    own, given = Request(Span('"No," a ', "café", " said.")), Request(Span("", "big", ""), ["large", "huge"])
    assert read_requests(path) == [None, own, None, given]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheets_quotes_are_undone_whatever_a_cell_starts_with(tmp_path, quoting):
    spans = [Span("It was ", "huge", ' and "new".'), Span("", "Big", " deal."), Span('A "', "big", '" deal')]
    with (path := tmp_path / "spans.tsv").open("w", newline="") as stream:
        csv.writer(stream, delimiter="\t", quoting=quoting).writerows(spans)
    assert read_requests(path) == list(map(Request, spans))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("She was \treluctant", "2 of the 3 cells.*\n.*left TAB phrase TAB right"),
        ("She was \t\t to go", "empty"),
        ("She was re\tluctant\t to go", "inside a word"),
        ("\tbig\t\t" + "\t".join(map(str, range(1001))), "limit of 1,000"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    (path := tmp_path / "spans.tsv").write_text(f"a \tbig\t car\n{line}\n")
    with pytest.raises(ParapivotError, match=f"spans.tsv, line 2: .*{message}"):
        read_requests(path)
