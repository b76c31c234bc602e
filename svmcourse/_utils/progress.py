"""A progress bar on stderr that appears only once the work has lasted a few seconds."""

import sys
import time
from typing import Any, Self

DELAY = 3.0  # seconds


class Progress:
    """Count units of work, as a context manager. Quick work prints nothing and imports nothing."""

    def __init__(self, title: str, unit: str, total: int | None = None, now: bool = False) -> None:
        self._options = {"desc": title, "unit": f" {unit}", "total": total}
        self._show_at = time.monotonic() + (0 if now else DELAY)
        self._bar: Any = None
        self.count = 0

    def update(self, n: int = 1, note: str = "") -> None:
        """Record ``n`` more units, and show ``note`` beside the count."""
        self.count += n
        if self._bar is not None:
            self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(n)
        elif time.monotonic() >= self._show_at:
            from tqdm import tqdm

            self._bar = tqdm(
                initial=self.count, postfix=note, file=sys.stderr, leave=False, **self._options
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
