"""What a problem is made of, apart from any output format.

Text is ASCII with TeX between ``$`` signs. A block that opens with ``$$`` is displayed maths.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..exercises import ValueExercise
from ._stream import Stream


class Table(NamedTuple):
    """Rows of text, the first of which is the heading."""

    rows: Sequence[Sequence[str]]


class Mark(NamedTuple):
    """A named point of a picture: a disc for the label +1, and a square for −1."""

    at: Sequence[int]
    label: int
    name: str


class Line(NamedTuple):
    start: Sequence[Any]
    end: Sequence[Any]
    dashed: bool = False


class Picture(NamedTuple):
    """Squared paper from `low` to `high` on both axes. The text must be complete without it."""

    description: str
    low: int
    high: int
    marks: Sequence[Mark]
    lines: Sequence[Line] = ()

    @property
    def caption(self) -> str:
        return f"{self.description} Discs are positive, squares negative."


Block = str | Table | Picture

#: What is checked, its value in the key, and its value by the package's own route.
Check = tuple[str, Any, Any]


class Step:
    """One lettered question, its worked answer, and what it is worth.

    `result` holds the values that the answer arrives at, with their labels and typical mistakes.
    A step that asks only for an argument has none.
    """

    def __init__(
        self, question: str, *answer: Block, marks: int = 2, result: ValueExercise | None = None
    ) -> None:
        self.question = question
        self.answer = answer
        self.marks = marks
        self.result = result


@dataclass(frozen=True)
class Problem:
    setting: Sequence[Block]
    steps: Sequence[Step]
    checks: Callable[[], Iterable[Check]]


class Kind(NamedTuple):
    """A kind of problem. `draw` returns None if its numbers came out unfit for pen and paper."""

    name: str
    chapter: int
    title: str
    draw: Callable[[Stream], Problem | None]

    @property
    def part(self) -> int:
        return 1 + sum(self.chapter >= first for first in (5, 11, 15))
