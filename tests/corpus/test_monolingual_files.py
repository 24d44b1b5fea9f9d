import pytest

from parapivot.core.errors import ParapivotError
from parapivot.corpus.monolingual_files import read_tables


@pytest.mark.parametrize("counts", ["{}\t2\t2", "1999\t2\t{}", "1999,2,2\t2000,2,{}"])
def test_a_number_too_large_to_store_is_named(tmp_path, counts):
    (tmp_path / "grams").write_text(f"dog\t{counts.format('5' * 20)}\n")
    with pytest.raises(ParapivotError, match="line 1: is not in the books format"):
        list(read_tables(tmp_path / "grams", "books", "utf-8"))
