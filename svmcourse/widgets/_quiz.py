"""Questions that explain every option."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets

from .._utils.quiz_html import as_html
from .._utils.quiz_numbers import ranges
from .._utils.quiz_question import checked, hint, is_right
from .._utils.words import tr
from ._base import Widget

_EXAMPLE = {
    "prompt": "A hard-margin SVM has ‖w‖ = 4. What is its margin width?",
    "options": [
        {"text": "1/4", "correct": False, "why": "That is the margin ρ = 1/‖w‖, half the width."},
        {"text": "1/2", "correct": True, "why": "The margin width is 2ρ = 2/‖w‖."},
        {"text": "8", "correct": False, "why": "That is the objective ½‖w‖², not a distance."},
    ],
}


def number_words() -> dict[str, str]:
    """What js/core/number.js says of a text that is not one number."""
    return {
        "unreadable": tr(
            "That cannot be read as a number. Write one such as −3, 0.45, 7/9 or sqrt(2)."
        ),
        "ambiguous": tr(
            "That could be {one} or {other}. Write the one that you mean.",
            one="{one}",
            other="{other}",
        ),
    }


def _words() -> dict[str, str]:
    """The quiz's own words, with the fields that the JavaScript fills in."""
    return {
        "quiz": tr("Quiz"),
        "heading": tr("Question {number} of {count}", number="{number}", count="{count}"),
        "right": tr("Right."),
        "wrong": tr("Not so."),
        "allRight": tr("You have chosen all the right answers, and no other."),
        "someWrong": tr("Not all that you have chosen is right."),
        "someMissing": tr("What you have chosen is right, but there is more."),
        "noneChosen": tr("Choose at least one option."),
        "tryAgain": tr("Try another number, or ask for the explanation."),
        **number_words(),
        "answer": tr("Your answer"),
        "check": tr("Check"),
        "previous": tr("Previous"),
        "next": tr("Next"),
        "explain": tr("Explain every option"),
        "explainNumber": tr("Explain the answer"),
        "restart": tr("Start again"),
        "draw": tr("New questions"),
        "start": tr("Choose an answer to see why it is right or wrong."),
        "startNumber": tr("Give an answer to see whether it is right."),
        "score": tr(
            "Score: {right} of {given} right at the first try.", right="{right}", given="{given}"
        ),
        "scoreSoFar": tr(
            "Score: {right} of {given} right at the first try; {left} to go.",
            right="{right}",
            given="{given}",
            left="{left}",
        ),
    }


def _card(question: Mapping[str, Any]) -> dict[str, Any]:
    """A question as the JavaScript takes it: a `Card` of js/quiz/card.js."""
    options = [
        {**option, "html": as_html(option["text"]), "why": as_html(option["why"])}
        for option in question["options"]
    ]
    if question.get("numeric"):
        options = [o | {"range": list(r)} for o, r in zip(options, ranges(question), strict=True)]
    return {
        "kind": next((kind for kind in ("numeric", "several") if question.get(kind)), "one"),
        "prompt": as_html(question["prompt"]),
        "hint": hint(question),
        "options": options,
    }


class Quiz(Widget):
    r"""Questions shown one at a time, with a reason for every option; first answers are scored.

    Parameters
    ----------
    questions : list of dict, optional
        Each is ``{"prompt": str, "options": [{"text": str, "correct": bool, "why": str}, ...]}``.
        Text is plain Unicode, with code between backticks and TeX between dollar signs.
        The options are ticked if more than one is right, or with ``"several": True``.
        With ``"numeric": True`` the reader types a number, the options' texts are the right value
        and any wrong ones, and ``"tolerance"`` may be a distance or a share such as ``"2%"``.
        ``"picture"`` is an image file, and ``"alt"`` says what it shows.
        ``"source"`` says in a few words where the question comes from.

    Attributes
    ----------
    answers : list
        The first answer to each question: the index of the option chosen, a list of those ticked,
        or the number typed. It is None until one is given.

    Examples
    --------
    >>> yes = {"text": "Yes", "correct": True, "why": "The objective is strictly convex in $w$."}
    >>> no = {"text": "No", "correct": False, "why": r"It is $\alpha$ that need not be unique."}
    >>> Quiz([{"prompt": "Is w unique?", "options": [yes, no]}]).answers
    [None]
    """

    _module = "quiz"

    questions: "traitlets.List[Any]" = traitlets.List(minlen=1).tag(sync=True)
    answers: "traitlets.List[Any]" = traitlets.List(
        traitlets.Union(
            [traitlets.Int(), traitlets.Float(), traitlets.List(traitlets.Int())], allow_none=True
        )
    ).tag(sync=True)
    cards: "traitlets.List[Any]" = traitlets.List(read_only=True).tag(sync=True)
    pool: "traitlets.List[Any]" = traitlets.List(read_only=True).tag(sync=True)
    words: "traitlets.Dict[str, str]" = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, questions: Sequence[Mapping[str, Any]] = (_EXAMPLE,), **state: Any) -> None:
        super().__init__(questions=questions, **state)

    @classmethod
    def from_pool(cls, pool: Sequence[Mapping[str, Any]], count: int) -> "Quiz":
        """A quiz of the first `count` of these questions, with a button that brings others."""
        quiz = cls(pool)
        if count < len(pool):
            pairs = zip(quiz.questions, quiz.cards, strict=True)
            quiz.set_trait("pool", [{"question": one, "card": card} for one, card in pairs])
            quiz.questions = quiz.questions[:count]
        return quiz

    @property
    def marks(self) -> list[bool | None]:
        """Whether the first answer to each question was right; None until one is given."""
        pairs = zip(self.questions, self.answers, strict=False)
        return [None if first is None else is_right(question, first) for question, first in pairs]

    @traitlets.default("words")
    def _default_words(self) -> dict[str, str]:
        return _words()

    @traitlets.validate("questions")
    def _check_questions(self, proposal: Any) -> list[dict[str, Any]]:
        try:
            return [checked(one, f"Question {n}") for n, one in enumerate(proposal["value"], 1)]
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    @traitlets.observe("questions")
    def _start_afresh(self, change: Any) -> None:
        self.answers = [None] * len(self.questions)
        self.set_trait("cards", [_card(question) for question in self.questions])
