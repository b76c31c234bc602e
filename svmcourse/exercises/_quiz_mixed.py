"""Deal the questions of several chapters into one quiz."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from numbers import Integral
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from .._utils.content import QUIZ, chapter_of
from .._utils.words import tr
from ._quiz import read_questions
from ._quiz_toml import read_toml

if TYPE_CHECKING:
    from ..widgets import Quiz


def _source(path: Path) -> str:
    """The chapter of a quiz file, with the title that the file may give."""
    name, title = path.name.removesuffix(QUIZ), read_toml(path).get("title")
    if not (number := chapter_of(name)).isdecimal():
        return str(title or name)
    chapter = f"{tr('Chapter')} {int(number)}"
    return f"{chapter}. {title}" if title else chapter


def mixed_quiz(files: Sequence[Path], count: int = 10, seed: int | None = None) -> Quiz:
    """A quiz that takes a question from each file in turn, and repeats none until all are seen."""
    from ..widgets import Quiz

    if not files:
        raise ValueError(tr("Name at least one chapter, as in quiz([5, 6, 7])."))
    if not isinstance(count, Integral) or count < 1:
        raise ValueError(tr("A quiz has 1, 2, 3, … questions, and not {count}.", count=repr(count)))
    rng, hands = Random(seed), []
    for path in dict.fromkeys(files):
        source = _source(path)
        hands.append([question | {"source": source} for question in read_questions(path)])
        rng.shuffle(hands[-1])
    rng.shuffle(hands)
    dealt: list[dict[str, Any]] = [one for turn in zip_longest(*hands) for one in turn if one]
    return Quiz.from_pool(dealt, count)
