"""Time rivals in turn, refuse answers that differ, and print a table."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from statistics import median
from typing import Any
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

TURNS = 3
SHORTEST_TURN = 0.25  # seconds: a quicker job is repeated within its turn
ONE_THREAD = "ours, one thread"


@contextmanager
def one_thread() -> Iterator[None]:
    """Hold svmcourse and the BLAS to a single thread."""
    with patch.dict(os.environ, OMP_NUM_THREADS="1"), threadpool_limits(1):
        yield


def race(jobs: dict[str, Callable[[], Any]], tiny: bool) -> tuple[dict[str, float], dict[str, Any]]:
    """Return each job's median wall time and its result; "ours" is also run on one thread.

    Ours gets an untimed run first, to compile. A peer's first run counts, and the median drops it
    if it was slow. If ``tiny``, each job is timed once.
    """
    jobs["ours"]()
    jobs = jobs | {ONE_THREAD: jobs["ours"]}
    times: dict[str, list[float]] = {name: [] for name in jobs}
    results = {}
    for _ in range(1 if tiny else TURNS):
        for name, job in jobs.items():
            time.sleep(0 if tiny else 0.1)  # lets the last job's thread pools stop spinning
            with one_thread() if name == ONE_THREAD else nullcontext():
                turn: list[float] = []
                while not turn or (not tiny and sum(turn) < SHORTEST_TURN):
                    start = time.perf_counter()
                    results[name] = job()
                    turn.append(time.perf_counter() - start)
            times[name].append(median(turn))
    return {name: median(turns) for name, turns in times.items()}, results


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def agree(row: str, what: str, difference: Any, limit: float) -> float:
    """Return the largest difference, or fail: a time counts for nothing if the answer is wrong."""
    largest = float(np.abs(difference).max())
    if not largest <= limit:
        raise AssertionError(f"{row}: {what} differ by {largest:.3g}, and {limit:g} is the limit.")
    return largest


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
