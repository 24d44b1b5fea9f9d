import pytest

from parapivot.core.errors import ParapivotError
from parapivot.lexicon.pair_files import read_pair_file


def test_a_spreadsheets_quotes_go_and_a_phrases_stay(tmp_path):
    (path := tmp_path / "pairs").write_text('Phrase\tParaphrase\n\n"big deal"\t"say ""so"""\t3\n" a "\t"\n')
    assert read_pair_file(path) == [("big deal", 'say "so"'), ('" a "', '"')]


@pytest.mark.parametrize(
    ("content", "message"), [(b"a\tb\nc,d\n", "line 2: has no tab"), (b"a\tb\rc\td\r", "carriage")]
)
def test_other_separators_are_named(tmp_path, content, message):
    (path := tmp_path / "pairs").write_bytes(content)
    with pytest.raises(ParapivotError, match=message):
        read_pair_file(path)
