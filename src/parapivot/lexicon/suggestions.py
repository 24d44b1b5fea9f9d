"""Phrases that are spelled much like a query that has no entry."""

import difflib

import pyarrow as pa
import pyarrow.compute as pc

_MOST = 2_000
_LONGEST_QUERY = 200  # comparing takes quadratic time, and nothing longer is a typing error


def suggestions(phrases: pa.Table, query: str, top: int) -> list[str]:
    if not top or len(query) > _LONGEST_QUERY:
        return []
    return difflib.get_close_matches(query, _worth_comparing(phrases, query), top)


def _worth_comparing(phrases: pa.Table, query: str) -> list[str]:
    """Phrases that share the query's start or end: the longest such start and end that are still common."""
    found: set[str] = set()
    for has, cut in (pc.starts_with, lambda size: query[:size]), (pc.ends_with, lambda size: query[-size:]):
        sharing = phrases
        for size in range(1, min(len(query), 40) + 1):
            sharing = sharing.filter(has(sharing["phrase"], cut(size)))
            if len(sharing) <= _MOST:
                found.update(sharing["phrase"].to_pylist())
                break
            if size % 2 == 0:  # the typing error may be in the next letter
                commonest = pc.top_k_unstable(sharing["occurrences"], _MOST)
                found.update(sharing.take(commonest)["phrase"].to_pylist())
    return sorted(found)
