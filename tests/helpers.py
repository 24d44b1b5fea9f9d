"""Small corpora for tests, and ways to run the command line."""

import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import strategies as st

from parapivot.core.settings import BUNDLE
from parapivot.core.text import Text
from parapivot.translation.align.links import Links
from parapivot.translation.phrases.gathering import gather
from parapivot.translation.phrases.lexical import gather_unlinked
from parapivot.translation.phrases.tables import Aligned, count_ngrams, count_phrases, count_words
from parapivot.translation.pivot.table import CountTable


def parapivot(*arguments, cwd=None, check=True):
    result = subprocess.run(
        [sys.executable, "-m", "parapivot", *map(str, arguments)], cwd=cwd, capture_output=True, text=True
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert (result.returncode == 0) == check, result.stderr
    return result


def snakemake(folder, *arguments):
    command = [sys.executable, "-m", "snakemake", "--snakefile", BUNDLE / "Snakefile", "--cores", "1", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def job_counts(folder, *arguments):
    """How many jobs each rule has in a dry run's job list."""
    listed = parapivot("run", "--dry-run", *arguments, cwd=folder).stdout
    return Counter(re.findall(r"^(?:local)?rule (\w+):", listed, re.M))


def jobs(folder, *arguments):
    return set(job_counts(folder, *arguments))


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


@st.composite
def aligned_pairs(draw, target_words="abcd", pivot_words="wxyz"):
    """Sentence pairs as (target tokens, pivot tokens, set of (pivot, target) links)."""
    pairs = []
    for _ in range(draw(st.integers(1, 6))):
        target = draw(st.lists(st.sampled_from(target_words), min_size=1, max_size=7))
        pivot = draw(st.lists(st.sampled_from(pivot_words), min_size=1, max_size=7))
        cells = st.tuples(st.integers(0, len(pivot) - 1), st.integers(0, len(target) - 1))
        pairs.append((target, pivot, draw(st.sets(cells, max_size=7))))
    return pairs


def as_aligned(pairs):
    target, pivot = (Text.from_lists([pair[side] for pair in pairs]) for side in (0, 1))
    lines = [" ".join(f"{j}-{i}" for j, i in links) for *_, links in pairs]
    return Aligned(target, pivot, Links.from_pharaoh(lines, (target.lengths, pivot.lengths), "links", 1))


def sharded_table(corpus, settings, scratch, shards):
    """The folder of a phrase table made as the workflow makes it."""
    parts = [corpus.select(rows) for rows in np.array_split(np.arange(len(corpus.target)), shards)]
    words, table, *folders = (scratch / str(number) for number in range(2 + 2 * shards))
    for folder in (words, table, *folders):
        folder.mkdir(parents=True)
    for part, folder in zip(parts, folders[:shards], strict=True):
        count_words(part, folder)
    gather(folders[:shards], words, 1)
    gather_unlinked(folders[:shards], words)
    for part, folder in zip(parts, folders[shards:], strict=True):
        count_phrases(part, settings, words, folder, buckets=5)
        count_ngrams(part.target, settings.max_length, folder)
    gather(folders[shards:], table, shards)
    return table


def table_of(dense, folder):
    """A count table in which a phrase's key is its row of `dense`. It lacks those whose row is empty."""
    keys = np.flatnonzero(dense.any(axis=1))
    rows, columns = (ids.astype(np.int32) for ids in np.nonzero(dense[keys]))
    joint, totals = dense[keys][rows, columns].astype(np.int32), dense[keys].sum(axis=1)
    folder.mkdir(exist_ok=True)
    for name, content in {
        "targets": {"key": keys.astype(np.uint64), "count": totals, "occurrences": totals},
        "pivots": {"count": dense.sum(axis=0)},
        "pairs": {"target_id": rows, "pivot_id": columns, "count": joint, "segments": joint},
    }.items():
        pq.write_table(pa.table(content), folder / f"{name}.parquet", row_group_size=7)
    return CountTable(folder)


def random_sentences(seed, count, words=12):
    random = np.random.default_rng(seed)
    return [[f"w{n}" for n in random.zipf(1.5, random.integers(1, 9)) % words] for _ in range(count)]
