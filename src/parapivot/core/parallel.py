"""Threads over fixed blocks of work. Results come back in order, so the thread count never shows."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 15


def thread_map(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int, activity: str = ""
) -> Iterator[Result]:
    """`map` in threads, running only a little ahead of the consumer. A named activity logs its progress."""
    reported = time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque(pool.submit(function, item) for item in items[: threads + 1])
        for done in range(1, len(items) + 1):
            result = running.popleft().result()
            if done + threads < len(items):
                running.append(pool.submit(function, items[done + threads]))
            if activity and time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                logging.getLogger("parapivot").info("%s: %.0f%%", activity, 100 * done / len(items))
            yield result


def blocks(count: int, size: int) -> list[slice]:
    """Slices that cover `range(count)`; one empty slice if it is empty."""
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]
