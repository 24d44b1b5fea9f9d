"""Hands files of events to parapivot's signer, for signing.py: sign.py BITS POOL FILE..."""

import sys

import numpy as np
import pyarrow as pa
from pyarrow import csv

from parapivot.core.arrays import pack, row_numbers
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import blocks, thread_map
from parapivot.signatures.lsh import Batch, Projection, sign

PHRASES_A_BLOCK = 20_000


def sign_file(path: str, projection: Projection) -> bytes:
    """Its lines are grouped by phrase."""
    table = csv.read_csv(
        path,
        csv.ReadOptions(column_names=["phrase", "feature", "count"], use_threads=False, block_size=1 << 30),
        csv.ParseOptions(delimiter="\t", quote_char=False),
        csv.ConvertOptions(column_types={"phrase": pa.string(), "feature": pa.string()}, check_utf8=False),
    )
    phrases, features = phrase_keys(table["phrase"]), table["feature"].combine_chunks().dictionary_encode()
    offsets = np.r_[0, np.flatnonzero(phrases[1:] != phrases[:-1]) + 1, len(phrases)]
    events, counts = pack(row_numbers(offsets), features.indices.to_numpy()), np.array(table["count"])
    keys, signatures = phrase_keys(features.dictionary), []
    for rows in blocks(len(offsets) - 1, PHRASES_A_BLOCK):
        own = slice(offsets[rows.start], offsets[rows.stop])
        signatures.append(sign([Batch(events[own], counts[own], keys)], range(rows.start, rows.stop), projection).bits)
    return np.concatenate(signatures).tobytes()


if __name__ == "__main__":
    bits, pool, *paths = sys.argv[1:]
    drawn = Projection.draw(int(bits), int(pool), seed=1)
    sys.stdout.buffer.writelines(thread_map(lambda path: sign_file(path, drawn), paths, len(paths)))
