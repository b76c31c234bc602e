"""Stop a student's endless loop, so that it gets feedback instead of hanging the notebook."""

from __future__ import annotations

import dis
import linecache
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ._kinds import FunctionExercise

_LIBRARIES = ("<frozen", *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
_SECONDS = 20  # of processor time, for a loop whose lines are few but slow


class EndlessLoop(BaseException):
    """The answer ran too long. This is no `Exception`, so ``except Exception`` lets it pass."""


@lru_cache(maxsize=64)
def _spins(code: CodeType) -> bool:
    """Tell whether an instruction jumps to itself, as in ``while True: pass``: no line is run."""
    return any(s.opcode in dis.hasjrel and s.argval == s.offset for s in dis.get_instructions(code))


@contextmanager
def line_limit(answer: Any, lines: int = 100_000) -> Iterator[None]:
    """Raise `EndlessLoop` in the student's code once it has run so many lines.

    A count gives the same verdict on every machine. It cannot stop one long call into compiled
    code, nor a loop that catches `BaseException`.
    """
    home = getattr(getattr(answer, "func", answer), "__globals__", None)  # through a partial
    deadline = time.thread_time() + _SECONDS

    def count(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        lines -= 1
        if lines < 0 or (lines % 64 == 0 and time.thread_time() > deadline):
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0).strip()
            raise EndlessLoop("Your function was stopped" + (f" at “{line}”." if line else "."))
        return count

    def enter(frame: FrameType, event: str, _: Any) -> Any:
        ours = str(frame.f_globals.get("__name__")).startswith(("svmcourse.", "contextlib"))
        library = ours or frame.f_code.co_filename.startswith(_LIBRARIES)
        if library and frame.f_globals is not home:
            return None
        frame.f_trace_opcodes = _spins(frame.f_code)
        return count

    previous = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(previous)


@dataclass(frozen=True, kw_only=True)
class LoopExercise(FunctionExercise):
    """A `FunctionExercise` on small inputs, whose answer may well hold a loop."""

    lines: int = 100_000

    def _fault(self, answer: Any) -> str | None:
        try:
            with line_limit(answer, self.lines):
                return super()._fault(answer)
        except EndlessLoop as stopped:
            return f"{stopped} It holds an endless loop, or takes far more steps than it needs."
