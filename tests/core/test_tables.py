import numpy as np
import pyarrow as pa
import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.tables import read_column, read_rows, write_parquet


@pytest.mark.parametrize("read", [lambda path: read_column(path, "n"), lambda path: read_rows(path, slice(3))])
def test_a_flipped_bit_in_a_stages_table_is_named(tmp_path, read):
    write_parquet(path := tmp_path / "table.parquet", [pa.table({"n": np.random.default_rng(1).random(1000)})])
    content = bytearray(path.read_bytes())
    content[4000] ^= 1
    path.write_bytes(content)
    with pytest.raises(ParapivotError, match=r"table\.parquet: is damaged"):
        read(path)
