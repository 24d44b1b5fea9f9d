import pytest
from helpers import parapivot, write_lines

from parapivot import Lexicon, ParapivotError
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.profile import VERSION
from parapivot.profile.stages import profile_text
from parapivot.substitute.kept import Kept, read_kept

LINE = "The firm quickly bought a huge building, and began to help people."


@pytest.fixture
def swahili(write_lexicon, tmp_path):
    tokenise(["Hakuna gari hapa.", "Hakuna motokaa hapa."] * 20, "sw").save(tmp_path / "text" / "target")
    profile_text([[tmp_path / "text"]], [], None, "sw", tmp_path / "small" / "lexicon" / "a" / "profile")
    settings = {"methods": ["bip", "swap"], "language": "sw", "tokenized": False}
    return write_lexicon([("gari", "motokaa", 0.9, "synonym", 0.5)], profile_version=VERSION, settings=settings)


def test_a_kept_phrase_is_found_as_whole_words_whatever_its_capitals_and_spaces():
    text = "NIE wiem, niebo. Ani  jeden, ani-jeden, ani dwa."
    found = sorted(Kept(["nie", "Ani jeden", ""], "pl").ranges(text))
    assert [text[start:end] for start, end in found] == ["NIE", "Ani  jeden", "ani-jeden"]


def test_each_cell_of_a_file_is_a_phrase_and_a_list_in_one_is_refused(tmp_path):
    path = write_lines(tmp_path / "keep.txt", ["nie", "", "ani jeden\tdwa"])
    assert read_kept(path, None) == ["nie", "ani jeden", "dwa"]
    with pytest.raises(ParapivotError, match=r"line 2: .*one phrase or a list"):
        read_kept(write_lines(path, ["nie", "dwa, trzy"]), None)


def test_kept_words_are_neither_changed_nor_brought_in(english):
    free = english.rewrite(LINE, 30)
    assert any("huge" not in variant for variant in free)
    assert any("rapidly" in variant for variant in free)
    kept = english.rewrite(LINE, 30, keep=["Huge building", "rapidly"])
    assert kept
    assert all("a huge building" in variant and "rapidly" not in variant for variant in kept)


def test_the_command_reads_them_from_a_file(english, command, tmp_path):
    path = write_lines(tmp_path / "keep.txt", ["huge", "quickly"])
    printed = command("rewrite", "-", "--keep", path, "--variants", 30, input=LINE).stdout
    assert printed == "".join(f"1\t{own}\n" for own in english.rewrite(LINE, 30, keep=["huge", "quickly"]))


def test_text_and_kept_words_cannot_share_standard_input():
    assert "cannot both be standard input" in parapivot("rewrite", "-", "--keep", "-", check=False).stderr


def test_a_language_whose_negations_are_unknown_is_rewritten_only_with_keep(swahili):
    lexicon = Lexicon.open(swahili)
    with pytest.raises(ParapivotError, match=r"negations and number words of Swahili.*\n.*--keep FILE"):
        lexicon.rewrite("Hakuna gari hapa.")
    with pytest.raises(ParapivotError, match="negations and number words"):
        lexicon.rewrite("Hakuna gari hapa.", keep=[])
    assert lexicon.rewrite("Hakuna gari hapa.", keep=["hakuna", "gari"]) == []


def test_the_command_refuses_such_a_language_before_it_prints_anything(swahili, command, tmp_path):
    arguments = ["rewrite", write_lines(tmp_path / "text.txt", ["Hakuna gari hapa."]), "--lexicon", swahili]
    refused = parapivot(*arguments, check=False)
    assert "--keep FILE" in refused.stderr
    assert not refused.stdout
    assert "of 1 line" in command(*arguments, "--keep", write_lines(tmp_path / "keep.txt", ["hakuna"])).stderr
