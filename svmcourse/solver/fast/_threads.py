"""Share a loop among threads, in a way that survives busy cores, forks and nesting.

Numba's own thread pools spin while they wait, and are unsafe either after a fork or from several
Python threads. Here the caller works through the pieces itself and sleeping helpers take those that
it has not reached, so a helper that gets no processor costs nothing.
"""

import functools
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import joblib

# Sizes of a piece, in multiply-adds: about 0.2 ms, to be worth waking a thread, and about 40 ms,
# so that Ctrl-C is heard.
_SMALLEST_PIECE = 1e7
_LARGEST_PIECE = 2e9

_local = threading.local()
_cores = functools.cache(joblib.cpu_count)


@functools.cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(_cores() - 1, 1), thread_name_prefix="svmcourse")


if hasattr(os, "register_at_fork"):  # a child inherits the pool, but none of its threads
    os.register_at_fork(after_in_child=_helpers.cache_clear)


def thread_count() -> int:
    """Return the cores available, or ``OMP_NUM_THREADS``, which joblib and Dask set in workers."""
    if getattr(_local, "alone", False):
        return 1
    limit = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    return min(int(limit), _cores()) if limit.isdecimal() and int(limit) > 0 else _cores()


@contextmanager
def single_threaded() -> Iterator[None]:
    """Keep this thread's loops to itself, because its siblings have the other cores."""
    before, _local.alone = getattr(_local, "alone", False), True
    try:
        yield
    finally:
        _local.alone = before


def in_pieces(work: Callable[[int, int], object], n: int, cost: float) -> None:
    """Call ``work(start, stop)`` on pieces of range(n), at ``cost`` multiply-adds an item."""
    total = n * cost
    if total < 2 * _SMALLEST_PIECE:
        work(0, n)
        return
    threads = thread_count()
    piece = min(max(total / (8 * threads), _SMALLEST_PIECE), _LARGEST_PIECE)
    size = max(int(piece / cost), 1)
    starts = list(range(0, n, size))

    def drain() -> None:
        with single_threaded():
            while True:
                try:
                    start = starts.pop()
                except IndexError:
                    return
                work(start, min(start + size, n))

    helping = [_helpers().submit(drain) for _ in range(min(threads, len(starts)) - 1)]
    try:
        drain()
    finally:
        starts.clear()
        for future in helping:
            if not future.cancel():
                future.result()
