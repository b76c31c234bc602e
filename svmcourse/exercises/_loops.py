"""Stop a student's endless loop, so that it gets feedback instead of hanging the notebook."""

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

from .._utils.words import tr
from ._kinds import FunctionExercise

_LIBRARIES = ("<frozen", *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
_SECONDS = 20  # of processor time, for a loop whose lines are few but slow


class EndlessLoop(BaseException):
    """Raised by `line_limit`. This is no ``Exception``, so ``except Exception`` lets it pass.

    Examples
    --------
    >>> issubclass(EndlessLoop, Exception)
    False
    """


@lru_cache(maxsize=64)
def _spins(code: CodeType) -> bool:
    """Tell whether an instruction jumps to itself, as in ``while True: pass``: no line is run."""
    return any(s.opcode in dis.hasjrel and s.argval == s.offset for s in dis.get_instructions(code))


@contextmanager
def line_limit(answer: Any, lines: int = 100_000) -> Iterator[None]:
    """Raise `EndlessLoop` in the student's code once it has run so many lines.

    This is for the judge of a `JudgedExercise` that calls a student's function. A count gives the
    same verdict on every machine. It cannot stop one long call into compiled code, nor a loop that
    catches ``BaseException``.

    Parameters
    ----------
    answer : callable
        The student's function.
    lines : int
        How many lines may run inside the ``with`` block. Those of libraries do not count.

    Examples
    --------
    >>> def answer():
    ...     return sum(n for n in range(1000))
    >>> try:
    ...     with line_limit(answer, 100):
    ...         answer()
    ... except EndlessLoop:
    ...     print("Stopped.")
    Stopped.
    """
    home = getattr(getattr(answer, "func", answer), "__globals__", None)  # through a partial
    deadline = time.thread_time() + _SECONDS

    def count(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        lines -= 1
        if lines < 0 or (lines % 64 == 0 and time.thread_time() > deadline):
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0).strip()
            if not line:
                raise EndlessLoop(tr("Your function was stopped."))
            raise EndlessLoop(tr("Your function was stopped at “{line}”.", line=line))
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
    """A `FunctionExercise` on small inputs, whose answer may well hold a loop.

    Parameters
    ----------
    lines : int
        The answer is stopped, and is wrong, once it has run so many lines over all the inputs.
        The other parameters are those of `FunctionExercise`.

    Examples
    --------
    >>> def halvings(n):
    ...     while n > 1:
    ...         n / 2
    >>> exercise = LoopExercise(lambda n: n.bit_length() - 1, cases=lambda: [(8,)], lines=1000)
    >>> "endless loop" in exercise.check(halvings).message
    True
    """

    lines: int = 100_000

    def _fault(self, answer: Any) -> str | None:
        try:
            with line_limit(answer, self.lines):
                return super()._fault(answer)
        except EndlessLoop as stopped:
            cause = tr("It holds an endless loop, or takes far more steps than it needs.")
            return f"{stopped} {cause}"
