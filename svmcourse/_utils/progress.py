"""A progress bar on stderr that appears only once the work has lasted a few seconds."""

import sys
from threading import RLock
from typing import Any

from tqdm import tqdm

DELAY = 3.0  # seconds


class _Bar(tqdm):
    """tqdm without the thread and the semaphore that it would leave in every process that fits."""

    monitor_interval = 0


_Bar.set_lock(RLock())


def progress_bar(title: str, unit: str, *, now: bool = False, **options: Any) -> tqdm:
    """Return a bar that leaves nothing behind; with ``now``, one that shows at once."""
    delay = 0 if now else DELAY
    # A program without a console has no stderr, and tqdm flushes both streams.
    if sys.stderr is None or any(getattr(out, "closed", False) for out in (sys.stdout, sys.stderr)):
        options["disable"] = True
    options |= {"miniters": 0, "leave": False, "position": 0}  # an outer bar may not be showing
    return _Bar(desc=title, unit=f" {unit}", delay=delay, **options)
