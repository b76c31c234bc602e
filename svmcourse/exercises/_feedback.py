"""A checker's verdict and hints, their language, and how they show in a notebook."""

import os
from dataclasses import dataclass
from html import escape
from typing import Literal

from .._utils.words import VARIABLE, known_language, tr

Status = Literal["correct", "wrong", "unanswered"]

_COLOURS = {"correct": "#009E73", "wrong": "#D55E00", "unanswered": "#7A828C", "hint": "#0072B2"}


def _panel(kind: str, lines: list[tuple[str, str]]) -> str:
    """A tinted box of plain text, each line of which has a bold lead."""
    colour = _COLOURS[kind]
    text = "\n".join(f"<strong>{escape(lead)}</strong> {escape(rest)}" for lead, rest in lines)
    return (
        f'<div class="svm-feedback tex2jax_ignore mathjax_ignore" data-status="{kind}" '
        f'style="border-left:4px solid {colour};background:{colour}18;padding:.5em .8em;'
        f'white-space:pre-wrap;overflow-wrap:anywhere">{text}</div>'
    )


@dataclass(frozen=True, repr=False)
class Feedback:
    """What a checker says about an answer. It is true if the answer is correct.

    Attributes
    ----------
    status : {"correct", "wrong", "unanswered"}
        The verdict.
    message : str
        The likely mistake, or a remark on a correct answer.

    Examples
    --------
    >>> Feedback("wrong", "The sign is reversed.")
    ✗ Not yet. The sign is reversed.
    """

    status: Status
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "correct"

    @property
    def _lead(self) -> str:
        return {
            "correct": tr("✓ Correct."),
            "wrong": tr("✗ Not yet."),
            "unanswered": tr("○ Not answered yet."),
        }[self.status]

    def __repr__(self) -> str:
        return f"{self._lead} {self.message}".strip()

    def _repr_html_(self) -> str:
        return _panel(self.status, [(self._lead, self.message)])


@dataclass(frozen=True, repr=False)
class Hints:
    """The hints that `hint` has given for an exercise.

    Attributes
    ----------
    given : tuple of str
        The hints so far, the gentlest first.
    total : int
        How many the exercise has.
    solution : str
        Where the worked solution is, once no hint is left, if students may see it.

    Examples
    --------
    >>> Hints(("Draw the points.",), total=2)
    Hint 1 of 2. Draw the points.
    Still stuck? Ask again for the next hint.
    """

    given: tuple[str, ...]
    total: int
    solution: str = ""

    @property
    def _lines(self) -> list[tuple[str, str]]:
        lines = [
            (tr("Hint {number} of {count}.", number=number, count=self.total), text)
            for number, text in enumerate(self.given, 1)
        ] or [(tr("This exercise has no hints."), "")]
        if len(self.given) < self.total:
            lines.append((tr("Still stuck?"), tr("Ask again for the next hint.")))
        elif self.solution:
            lines.append((tr("Still stuck?"), self.solution))
        return lines

    def __repr__(self) -> str:
        return "\n".join(f"{lead} {text}".strip() for lead, text in self._lines)

    def _repr_html_(self) -> str:
        return _panel("hint", self._lines)


def set_language(lang: str) -> None:
    """Have verdicts, general diagnoses, `progress` and the buttons of quizzes speak a language.

    A student's notebook from a French edition starts with this call. What the author of an exercise
    or a quiz wrote is not translated.

    Parameters
    ----------
    lang : str
        ``"fr"`` or ``"en"``.

    Examples
    --------
    >>> set_language("fr")
    >>> Feedback("wrong")
    ✗ Pas encore.
    >>> set_language("en")
    """
    os.environ[VARIABLE] = known_language(str(lang))
