"""Hands files of events to parapivot's signer, for signing.py: sign.py BITS POOL FILE..."""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from parapivot.core.arrays import Ints, pack, row_numbers
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import thread_map
from parapivot.monolingual.signatures.lsh import Batch, Projection, sign

BYTES_A_BLOCK = 8 << 20
TYPES = {"phrase": pa.large_string(), "feature": pa.large_string(), "count": pa.int64()}


def sign_rows(rows: pa.RecordBatch, offsets: Ints, projection: Projection) -> bytes:
    features = rows["feature"].dictionary_encode()
    events = pack(row_numbers(offsets), features.indices.to_numpy())
    batch = Batch(events, np.array(rows["count"]), phrase_keys(features.dictionary))
    return sign([batch], range(len(offsets) - 1), projection).bits.tobytes()


def sign_file(path: str, projection: Projection) -> bytes:
    """Its lines are grouped by phrase. A block's last phrase waits for the next block."""
    reading = csv.ReadOptions(column_names=list(TYPES), use_threads=False, block_size=BYTES_A_BLOCK)
    parsing, converting = csv.ParseOptions(delimiter="\t", quote_char=False), csv.ConvertOptions(column_types=TYPES)
    waiting, signatures = [], []
    for block in csv.open_csv(path, reading, parsing, converting):
        rows = pa.concat_batches([*waiting, block])
        changes = pc.not_equal(rows["phrase"][1:], rows["phrase"][:-1])
        offsets = np.append(0, np.flatnonzero(changes) + 1)
        signatures.append(sign_rows(rows[: offsets[-1]], offsets, projection))
        waiting = [rows[offsets[-1] :]]
    return b"".join([*signatures, *(sign_rows(rows, np.array([0, len(rows)]), projection) for rows in waiting)])


if __name__ == "__main__":
    bits, pool, *paths = sys.argv[1:]
    drawn = Projection.draw(int(bits), int(pool), seed=1)
    sys.stdout.buffer.writelines(thread_map(lambda path: sign_file(path, drawn), paths, len(paths)))
