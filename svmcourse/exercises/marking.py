"""The points that an answer earns, by checkers that travel inside an assignment's hidden tests.

Lecturers' assignments and gradebooks call `earned`, so its name and arguments must not change.
"""

import sys
from collections.abc import Mapping
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any

from .._utils.content import CHECKERS
from .._utils.words import tr
from ._checkers import _load
from ._compare import Comparer, is_blank, is_compound
from ._kinds import Exercise, ValueExercise
from .lab import _HEADER, _unpack, pack


def sealed(source: str) -> str:
    """A file of checkers as one line of text."""
    return "".join(pack(source, []).removeprefix(_HEADER).decode().split())


def source_of(packed: bytes) -> str:
    """The checkers in the content of a student's ``.svmlab`` file."""
    return str(_unpack(packed, "The hidden test")["checkers"] or "")


def earned(name: str, answer: Any, checkers: str) -> float:
    """Print the verdict of one of some `sealed` checkers, and return the points for nbgrader.

    Nothing is taken from the student's files, nor from what `check` has loaded or remembered.
    """
    # nbgrader gives nothing to a cell that writes to stderr, as a mere warning does.
    with redirect_stderr(sys.stdout):
        source = source_of(_HEADER + checkers.encode())
        exercise = _load(source, Path.cwd() / f"hidden tests{CHECKERS}")[name]
        verdict = exercise.check(answer)
        parts = [True] if verdict else _right_parts(exercise, answer)
    print(verdict)
    if len(parts) > 1:
        print(tr("Right parts: {right} of {count}.", right=sum(parts), count=len(parts)))
    return round(exercise.points * sum(parts) / len(parts), 2)


def _right_parts(exercise: Exercise, answer: Any) -> list[bool]:
    """Which keys of a dict, or entries of a tuple, are right in an answer that is not."""
    if not isinstance(exercise, ValueExercise):
        return [False]
    want, comparer = exercise.solution, Comparer(exercise.rtol, exercise.atol)
    is_sequence = isinstance(answer, list | tuple) or getattr(answer, "ndim", 0) > 0
    if isinstance(want, Mapping) and isinstance(answer, Mapping):
        pairs = [(answer.get(key), right) for key, right in want.items()]
    elif is_compound(want) and is_sequence and len(answer) == len(want):
        pairs = list(zip(answer, want, strict=True))
    else:
        return [False]
    return [not is_blank(mine) and comparer.same(mine, right) for mine, right in pairs]
