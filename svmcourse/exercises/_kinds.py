"""The three kinds of checker: for a value, for a function, and for an answer to be judged."""

import dis
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .._utils.words import tr
from ._compare import Comparer, count_parts, is_blank, is_unfinished, not_right, show
from ._feedback import Feedback
from ._off_limits import OffLimits, Watched

MOST_FINDINGS = 3


def _unanswered() -> Feedback:
    return Feedback("unanswered", tr("Replace each ... with your answer and run the cell again."))


@dataclass(frozen=True)
class Exercise(ABC):
    """A question with a solution and the mistakes that people make on it.

    Parameters
    ----------
    solution : object
        A right answer.
    mistakes : sequence of (answer, str)
        Typical wrong answers, each with the message that names its cause.
    hint : str
        Said, as general advice, when no cause can be named. It should cover the whole question
        and not give the answer away.
    hints : sequence of str
        What `hint` gives, one at a time: from a nudge to the method, and never the answer.
    points : int
        What the exercise is worth in an assignment.
    remark : str
        Said after a correct answer.
    off_limits : sequence of str
        Python modules, classes and functions that an answer must not call because they do the
        exercise, such as ``"sklearn.svm"`` or ``"sklearn.metrics.roc_curve"``.

    Examples
    --------
    >>> isinstance(ValueExercise(1.0), Exercise)
    True
    """

    solution: Any
    _: KW_ONLY
    mistakes: Sequence[tuple[Any, str]] = ()
    hint: str = ""
    hints: Sequence[str] = ()
    points: int = 1
    remark: str = ""
    off_limits: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.mistakes, Collection) or not all(
            isinstance(pair, Sequence) and len(pair) == 2 and isinstance(pair[1], str)
            for pair in self.mistakes
        ):
            raise TypeError('mistakes is a list of pairs, as in [(0.2, "That is half of it.")].')
        if isinstance(self.off_limits, str):
            raise TypeError(f"off_limits is a list of names, as in [{self.off_limits!r}].")
        if not _are_texts(self.hints):
            raise TypeError('hints is a list of texts, as in hints=["Draw it.", "Use ‖w‖."].')
        if type(self.points) is not int or self.points < 0:
            raise ValueError(f"points is a whole number, as in points=2, and not {self.points!r}.")

    def check(self, answer: Any) -> Feedback:
        """Return a verdict on `answer`. A blank, malformed or crashing answer does not raise."""
        if is_blank(answer):
            return _unanswered()
        if self.off_limits and callable(answer):
            answer = Watched(answer, self.off_limits)
        try:
            fault = self._fault(answer)
        except NotImplementedError:
            return _unanswered()
        except OffLimits as name:
            fault = tr("Your function uses {name}. The exercise is to do without it.", name=name)
        return Feedback("correct", self.remark) if fault is None else Feedback("wrong", fault)

    @abstractmethod
    def _fault(self, answer: Any) -> str | None:
        """Return what is wrong, or None; raise NotImplementedError if the answer is a stub."""

    def _with_hint(self, findings: Sequence[tuple[str, bool]]) -> str:
        sentences = [text for text, _ in findings[:MOST_FINDINGS]]
        if self.hint and not all(has_cause for _, has_cause in findings):
            sentences.append(self._advice)
        return " ".join(sentences)

    @property
    def offered_hints(self) -> tuple[str, ...]:
        """The `hints`, or the general advice where there are none."""
        return tuple(self.hints or filter(None, [self.hint]))

    @property
    def _advice(self) -> str:
        return tr("The checker cannot name the cause. General advice: {hint}", hint=self.hint)

    def _named_mistake(self, fits: Callable[[Any], bool]) -> str | None:
        """Return the message of the listed mistake that fits, unless another fits too."""
        messages = {message for wrong, message in self.mistakes if fits(wrong)}
        return messages.pop() if len(messages) == 1 else None


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """An exercise whose answer is a number, array, string or set, or a tuple or dict of those.

    Integers must match exactly, so write a count as an integer, and a solution that allows rounding
    as a float. Case does not matter, and a set of letters may be typed as ``"a, c"`` or ``"ac"``.

    Parameters
    ----------
    solution, mistakes, hint, remark
        As for `Exercise`.
    rtol, atol : float
        The tolerance. The default accepts an answer rounded to three significant digits, and
        anything up to 10⁻⁶ for 0.
    labels : sequence of str
        What a form calls each part of the answer, in order, as plain text.

    Examples
    --------
    >>> width = ValueExercise(1.5, mistakes=[(0.75, "That is the margin, half the width.")])
    >>> width.check(0.75)
    ✗ Not yet. That is the margin, half the width.
    >>> width.check(-1.5)
    ✗ Not yet. Your answer has the right size but the wrong sign.
    """

    rtol: float = 5e-3
    atol: float = 0.0
    labels: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not _are_texts(self.labels):
            raise TypeError('labels is a list of texts, as in labels=["The margin ρ"].')
        parts = count_parts(self.solution)
        if self.labels and len(self.labels) != parts:
            raise ValueError(
                f"labels has {len(self.labels)} text(s), and the solution has {parts} part(s). "
                "Give one for each key of a dict or entry of a tuple, or one for any other answer."
            )

    def _fault(self, answer: Any) -> str | None:
        comparer = Comparer(self.rtol, self.atol)
        findings = list(comparer.differences(answer, self.solution, tr("Your answer")))
        if not findings:
            return None
        named = self._named_mistake(lambda wrong: comparer.same(answer, wrong))
        return named or self._with_hint(findings)


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """An exercise whose answer is a function, compared with the solution on test inputs.

    A mistake is recognised when the answer agrees with its wrong function on every input.

    Parameters
    ----------
    solution, mistakes, hint, remark
        As for `Exercise`; the solution and the wrong answers are functions.
    cases : callable
        Returns the test inputs, a tuple of arguments each, simplest first.
    rtol, atol : float
        The tolerance on the results.
    general_slips : bool
        Whether to look for a lost sign, a factor 2 and the like. Turn it off where that would be
        no diagnosis, as for a result that is an index.

    Examples
    --------
    >>> hinge = FunctionExercise(
    ...     lambda z: max(0.0, 1 - z),
    ...     cases=lambda: [(0.5,), (3.0,)],
    ...     mistakes=[(lambda z: 1 - z, "The loss is never negative: clip it at 0.")],
    ... )
    >>> hinge.check(lambda z: -(z - 1))
    ✗ Not yet. The loss is never negative: clip it at 0.
    """

    cases: Callable[[], Sequence[tuple[Any, ...]]]
    rtol: float = 1e-6
    atol: float = 1e-8
    general_slips: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.cases):
            raise TypeError("cases is a function, as in cases=lambda: [(1, 2), (3, 4)].")

    def _fault(self, answer: Any) -> str | None:
        if not callable(answer):
            return tr("Pass the function itself, without calling it: its name and no brackets.")
        comparer, cases, results = Comparer(self.rtol, self.atol), self.cases(), []
        for case in cases:
            try:
                results.append(answer(*deepcopy(case)))
            except Exception as error:
                return tr(
                    "On the input {input}, your function raised {error}.",
                    input=_arguments(case),
                    error=_crash(error, answer),
                )
        if all(map(is_blank, results)):
            if is_unfinished(results) or _is_stub(answer):
                raise NotImplementedError
            if results[0] is not None:
                return tr("Your function gives {result}: a part is None.", result=show(results[0]))
            return tr("Your function returns None: is its return statement missing?")

        def agrees(function: Callable[..., Any]) -> list[bool]:
            pairs = zip(results, cases, strict=True)
            return [comparer.same(got, function(*deepcopy(case))) for got, case in pairs]

        if all(passed := agrees(self.solution)):
            return None
        if named := self._named_mistake(lambda wrong: all(agrees(wrong))):
            return named
        pairs = [(got, self.solution(*deepcopy(c))) for got, c in zip(results, cases, strict=True)]
        case, (got, want) = cases[passed.index(False)], pairs[passed.index(False)]
        findings = list(comparer.differences(got, want, tr("The result"), pairs))
        if not self.general_slips:
            findings = [(not_right(tr("The result")), False)]
        example = tr(
            "On the input {input}, your function gives {result}, where {wanted} is expected.",
            input=_arguments(case),
            result=show(got),
            wanted=show(want),
        )
        return f"{example} {self._with_hint(findings)}"


@dataclass(frozen=True, kw_only=True)
class JudgedExercise(Exercise):
    """An exercise with many right answers, such as a counterexample, which a function judges.

    Parameters
    ----------
    solution, hint, remark
        As for `Exercise`. The hint should say what form the answer takes.
    mistakes : sequence of (answer, str)
        Typical wrong answers, each with a phrase that the judge must say about it.
    judge : callable
        Takes an answer and returns what is wrong with it, or None if it is right.

    Examples
    --------
    >>> root = JudgedExercise(2, judge=lambda x: None if x * x == 4 else "Its square is not 4.")
    >>> root.check(-2)
    ✓ Correct.
    """

    judge: Callable[[Any], str | None]

    def _fault(self, answer: Any) -> str | None:
        if _is_stub(answer):
            raise NotImplementedError
        try:
            return self.judge(answer)
        except Exception as error:
            crash = tr("Trying your answer raised {error}.", error=_crash(error, answer))
            return f"{crash} {self.hint}".strip()


def _are_texts(texts: Any) -> bool:
    is_list = isinstance(texts, list | tuple)
    return is_list and all(isinstance(text, str) and text.strip() for text in texts)


def _arguments(case: tuple[Any, ...]) -> str:
    return show(case[0] if len(case) == 1 else case)


def _crash(error: Exception, answer: Any) -> str:
    """Describe an exception, with the student's own line; one that a blank caused is no crash."""
    if isinstance(error, NotImplementedError) or "'ellipsis'" in str(error):
        raise NotImplementedError from error
    source = getattr(getattr(answer, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename == source and frame.line]
    raised = f"{type(error).__name__}: {str(error).rstrip('.')}"
    return tr("{error}, at the line “{line}”", error=raised, line=lines[-1]) if lines else raised


def _is_stub(answer: Any) -> bool:
    """Tell whether a function's body is just ``...``, ``pass`` or ``return ...``."""
    code = getattr(answer, "__code__", None)
    if code is None:
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP")]
    return all(
        step.opname in ("LOAD_CONST", "RETURN_CONST", "RETURN_VALUE") and is_blank(step.argval)
        for step in steps
    )
