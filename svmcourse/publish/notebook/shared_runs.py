"""The runs of notebooks that one command has started, which last no longer than that command."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

#: The outputs of each code cell, by the notebook's path, the digest of its code and the language.
Runs = dict[tuple[Path, str, str], Future[list[Any]]]

_open: list[Runs] = []


def is_sharing() -> bool:
    """Whether a `sharing_runs` block is open."""
    return bool(_open)


@contextmanager
def sharing_runs() -> Iterator[Runs]:
    """Until the outermost of these blocks ends, no notebook runs twice in one language."""
    _open.append(_open[0] if _open else {})
    try:
        yield _open[0]
    finally:
        _open.pop()
