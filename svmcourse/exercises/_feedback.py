"""A checker's verdict, its language, and how it shows in a notebook."""

import os
from dataclasses import dataclass
from html import escape
from typing import Literal

from .._utils.words import VARIABLE, known_language, tr

Status = Literal["correct", "wrong", "unanswered"]

_COLOURS = {"correct": "#009E73", "wrong": "#D55E00", "unanswered": "#7A828C"}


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
        colour = _COLOURS[self.status]
        return (
            f'<div class="svm-feedback tex2jax_ignore mathjax_ignore" data-status="{self.status}" '
            f'style="border-left:4px solid {colour};background:{colour}18;padding:.5em .8em;'
            f'white-space:pre-wrap;overflow-wrap:anywhere">'
            f"<strong>{escape(self._lead)}</strong> {escape(self.message)}</div>"
        )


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
