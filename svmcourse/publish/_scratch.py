"""Folders for work in progress, which not even a killed run leaves for good.

A run locks a file beside its folder before it makes the folder. The system frees the lock however
the run ends, so a folder whose lock is free has been abandoned.
"""

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PREFIX = ".svmcourse-staging-"


def _lock(file: IO[bytes]) -> None:
    """Hold a file until it is closed. Raises OSError if another run holds it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove(work: Path) -> None:
    shutil.rmtree(work, ignore_errors=True)
    with suppress(OSError):
        work.with_suffix(".lock").unlink()


def remove_abandoned(parent: Path) -> None:
    """Remove the scratch folders in `parent` whose runs have died."""
    for work in filter(Path.is_dir, parent.glob(f"{PREFIX}*")):
        with suppress(OSError):
            with work.with_suffix(".lock").open("ab") as file:
                _lock(file)
            _remove(work)


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """Yield a new folder in `parent`, and remove it afterwards."""
    remove_abandoned(parent)
    work = parent.resolve() / f"{PREFIX}{secrets.token_hex(4)}"
    file = work.with_suffix(".lock").open("xb")
    try:
        with suppress(OSError):  # On a disk without locks, nothing is taken for abandoned either.
            _lock(file)
        # On Windows, mkdtemp gives owner-only rights, which files keep when they are moved out.
        work.mkdir()
        (work / ".gitignore").write_bytes(b"*\n")  # A killed run may leave a sheet's key here.
        yield work
    finally:
        file.close()
        _remove(work)
