"""Check answers and show quizzes by name, and remember how each one went."""

from __future__ import annotations

import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._utils.content import CHECKERS, NOTEBOOK, PACKED_LAB, QUIZ, content
from .._utils.quiz_question import is_right
from .._utils.words import tr
from ._asserted import is_asserted
from ._checkers import find_checker, own_checkers
from ._compare import show
from ._feedback import Feedback, Hints
from ._kinds import ValueExercise
from ._quiz import quiz_file, read_questions
from ._quiz_mixed import mixed_quiz
from ._record import PROGRESS_FILE, Record, Saved, question_key
from .lab import Lab, running_lab

if TYPE_CHECKING:
    from ..widgets import Quiz


@dataclass(frozen=True)
class _Notebook:
    """What a student's notebook has said of itself, and the file of its progress if it has one."""

    name: str
    exercises: tuple[str, ...]
    quiz: int | str | None
    has_solutions: bool
    record: Record | None


@dataclass
class _Session:
    """The lab that was opened, and for each lab its latest verdicts and quiz widgets."""

    opened: Lab | None = None
    started: _Notebook | None = None
    verdicts: dict[Lab | None, dict[str, Feedback]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    quizzes: dict[Lab | None, dict[str, Quiz]] = field(default_factory=lambda: defaultdict(dict))
    #: How many hints have been given for an exercise.
    levels: dict[tuple[Lab | None, str], int] = field(default_factory=dict)
    #: What an author is told of a wrong value, beyond its verdict.
    details: dict[tuple[Lab | None, str], str] = field(default_factory=dict)

    @property
    def lab(self) -> Lab | None:
        return self.opened or running_lab()

    @property
    def notebook(self) -> _Notebook | None:
        """The notebook that was started, unless another lab has been opened in it."""
        is_other = self.started and self.opened and self.opened.name != self.started.name
        return None if is_other else self.started

    @property
    def record(self) -> Record | None:
        return self.notebook.record if self.notebook else None


_now = _Session()


def open_lab(name: str | PathLike[str]) -> None:
    """Have `check`, `quiz` and `progress` use the checkers and quiz that lie beside a notebook.

    Parameters
    ----------
    name : str or path
        The notebook's name: ``"my-lab"`` for ``my-lab.checks.py`` and ``my-lab.quiz.toml``, or for
        the ``my-lab.svmlab`` in which students get them.

    Examples
    --------
    >>> open_lab("nothing")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    FileNotFoundError: There is no nothing.svmlab, nothing.checks.py or nothing.quiz.toml in ...
    """
    lab = Lab.at(name)
    if not lab.files:
        packed, checkers, questions = (lab.name + end for end in (PACKED_LAB, CHECKERS, QUIZ))
        raise FileNotFoundError(
            tr(
                "There is no {packed}, {checkers} or {quiz} in {folder}. Keep the notebook and its "
                "files together, and run it in their folder. On Colab, upload them.",
                packed=packed,
                checkers=checkers,
                quiz=questions,
                folder=lab.folder,
            )
        )
    _now.opened = lab


def start_notebook(
    name: str,
    *,
    exercises: Iterable[str] = (),
    quiz: int | str | None = None,
    solutions: bool = False,
) -> None:
    """Have `progress` outlast a restart, in the file ``NAME.progress.json`` of the current folder.

    A student's copy of a notebook is given this call, so its author need not write it. Nothing is
    read or saved while svmcourse builds a notebook, or nbgrader grades or validates one.

    Parameters
    ----------
    name : str
        The notebook's name, without ``.ipynb``. After `open_lab`, it is that of the lab.
    exercises : list of str
        Those that `progress` lists before they are tried, beside any of the lab's.
    quiz : int or str, optional
        Likewise, a quiz, as `quiz` takes it.
    solutions : bool
        Whether the exercises link to their solutions, so that `hint` may say so.

    Examples
    --------
    >>> from svmcourse.exercises import start_notebook
    >>> start_notebook("06-hard-margin", exercises=["06-distance"], quiz=6)  # doctest: +SKIP
    """
    is_run_for_others = os.environ.get(NOTEBOOK) or os.environ.get("NBGRADER_EXECUTION")
    record = None if is_run_for_others else Record(Path(name + PROGRESS_FILE).absolute())
    if _now.started and _now.started.name == name:  # The current folder may have changed since.
        record = _now.started.record
    _now.started = _Notebook(name, tuple(exercises), quiz, solutions, record)


def check(name: str, answer: Any) -> Feedback:
    """Check an answer to an exercise of the notebook or the course, and name the likely mistake.

    An answer that is blank, malformed or crashes gets feedback too. Only an unknown name raises.

    Parameters
    ----------
    name : str
        The exercise, as its notebook names it.
    answer : object
        A number, array or function, as the exercise asks.

    Examples
    --------
    >>> check("06-distance", ...).status
    'unanswered'
    """
    lab = _now.lab
    exercise = find_checker(name, lab, content(CHECKERS))
    verdict = _now.verdicts[lab][name] = exercise.check(answer)
    # A blank is no attempt, so running an untouched copy loses nothing.
    if _now.record and verdict.status != "unanswered":
        with _now.record.editing() as saved:
            saved.verdicts[name] = verdict.status
    # Only the author has the file itself, so this tells a student nothing.
    is_author = lab and lab.file(CHECKERS).is_file() and name in own_checkers(lab)
    _now.details.pop((lab, name), None)
    if is_author and verdict.status == "wrong" and isinstance(exercise, ValueExercise):
        given, held = show(answer), show(exercise.solution)
        _now.details[lab, name] = f" The notebook gives {given}, and its checker has {held}."
    return verdict


def hint(name: str, level: int | None = None) -> Hints:
    """Give one more hint for an exercise, after those that it has already given.

    Hints go from a nudge to the first line of the work. None gives the answer, and asking for one
    costs nothing in `progress`.

    Parameters
    ----------
    name : str
        The exercise, as in its call of `check`.
    level : int, optional
        Show this many hints, whatever has been asked before.

    Examples
    --------
    >>> len(hint("06-distance", 1).given)
    1
    """
    lab = _now.lab
    hints = find_checker(name, lab, content(CHECKERS)).offered_hints
    if level is None:
        level = _now.levels.get((lab, name), 0) + 1
    elif not isinstance(level, Integral) or level < 1:
        raise ValueError(
            tr("The level of a hint is 1, 2, 3, … and not {level}.", level=repr(level))
        )
    _now.levels[lab, name] = level
    where = ""
    if (notebook := _now.notebook) and name in notebook.exercises:
        where = (
            tr("The link under the exercise opens its worked solution.") * notebook.has_solutions
        )
    elif name not in own_checkers(lab):
        where = tr("The worked solution is on the chapter's page, under the exercise.")
    return Hints(hints[:level], len(hints), where if level >= len(hints) else "")


def quiz(
    source: int | str | PathLike[str] | Iterable[int | str] | None = None,
    *,
    count: int | None = None,
) -> Quiz:
    """Return a quiz that explains every option, live in a notebook and on the site.

    Parameters
    ----------
    source : int, str, path or list, optional
        A chapter, as ``6`` or ``"06-hard-margin"``, or a TOML file with a ``[[question]]`` table
        for each question. The default is the notebook's own quiz: see `open_lab`.
        A list of chapters gives a mixed quiz, drawn afresh at each call, which `progress` ignores.
    count : int, optional
        How many questions a mixed quiz shows at a time; ten by default.

    Examples
    --------
    >>> len(quiz(6).questions) >= 4
    True
    >>> len(quiz([5, 6, 7], count=4).questions)
    4
    """
    from ..widgets import Quiz

    if isinstance(source, Iterable) and not isinstance(source, str):
        return mixed_quiz([quiz_file(one) for one in source], 10 if count is None else count)
    if count is not None:
        raise ValueError(tr("To draw questions, list the chapters, as in quiz([6], count=3)."))
    name, questions = _quiz_named(source)
    widget = _now.quizzes[_now.lab][name] = Quiz(questions=questions)
    if record := _now.record:
        keys = list(map(question_key, questions))
        widget.answers = list(map(record.read().answers.get, keys))
        widget.observe(partial(_save_answers, record, keys), "answers")
    return widget


def _quiz_named(source: int | str | PathLike[str] | None) -> tuple[str, list[dict[str, Any]]]:
    lab = _now.lab
    if lab and lab.is_named_by(source) and (questions := lab.questions()):
        return lab.name, questions
    if source is None:
        raise ValueError(
            f"There is no {lab.name}{QUIZ} in {lab.folder}. Write the questions there."
            if lab
            else f'quiz() shows NAME{QUIZ}, once the notebook has called open_lab("NAME").'
        )
    path = quiz_file(source)
    return path.name.removesuffix(QUIZ), read_questions(path)


def _save_answers(record: Record, keys: list[str], change: Any) -> None:
    """Save a first answer, and forget those that the quiz's "Start again" has cleared."""
    with record.editing() as saved:
        for key, old, new in zip(keys, change.old, change.new, strict=False):
            if new is not None:
                saved.answers.setdefault(key, new)
            elif old is not None:
                saved.answers.pop(key, None)


@dataclass(frozen=True, repr=False)
class Progress:
    """The latest verdict on each exercise, and the first answers to each quiz.

    Attributes
    ----------
    verdicts : dict of str to Feedback
        By exercise name: all those of a lab or a student's chapter, and any other that was checked.
    quizzes : dict of str to list
        By the name of a quiz, whether each question was right at the first try, or None if it has
        no answer yet.
    earlier : frozenset of str
        The exercises whose verdict was saved earlier, and has not been reached again in this run.

    Examples
    --------
    >>> Progress({"06-distance": Feedback("correct")})
    1 of 1 correct
    06-distance: correct
    >>> Progress({"width": Feedback("wrong")}, {"my-lab": [True, False, None]})
    1 of 4 correct
    width: wrong
    Quiz my-lab: 1 of 3 right at the first try, 1 not answered
    """

    verdicts: dict[str, Feedback]
    quizzes: dict[str, list[bool | None]] = field(default_factory=dict)
    earlier: frozenset[str] = frozenset()

    @property
    def complete(self) -> bool:
        """Whether there is an exercise, and every latest answer is correct in this run.

        Quizzes play no part, since nobody answers them when a notebook is built. A failing
        ``assert progress().complete`` says which exercises are not correct, and why.
        """
        is_complete = bool(self.verdicts) and all(self.verdicts.values()) and not self.earlier
        if not is_complete and is_asserted("complete", sys._getframe(1)):
            raise AssertionError(self._faults())
        return is_complete

    def _faults(self) -> str:
        faults = [
            f"{name}: {verdict!r}{_now.details.get((_now.lab, name), '')}"
            for name, verdict in self.verdicts.items()
            if not verdict or name in self.earlier
        ]
        if not faults:
            return tr("No exercise has been checked.")
        lead = tr("The last check of each exercise must be of a correct answer.")
        return "\n  ".join([lead, *faults])

    def __repr__(self) -> str:
        words = {"correct": tr("correct"), "wrong": tr("wrong"), "unanswered": tr("unanswered")}
        marks = [*self.verdicts.values(), *(one for row in self.quizzes.values() for one in row)]
        lines = [tr("{right} of {total} correct", right=sum(map(bool, marks)), total=len(marks))]
        lines += [
            tr("{name}: {verdict}", name=name, verdict=words[verdict.status])
            + f" ({tr('saved earlier')})" * (name in self.earlier)
            for name, verdict in self.verdicts.items()
        ]
        lines += [
            tr(
                "Quiz {name}: {right} of {total} right at the first try, {left} not answered",
                name=name,
                right=row.count(True),
                total=len(row),
                left=row.count(None),
            )
            for name, row in self.quizzes.items()
        ]
        return "\n".join(lines)


def progress(*, reset: bool = False) -> Progress:
    """Return how the exercises and quizzes have gone.

    In a student's notebook they count before they are tried, and outlast a restart.

    Parameters
    ----------
    reset : bool
        Start afresh: forget this notebook's verdicts, quiz answers and hints, saved ones included.

    Examples
    --------
    >>> _ = check("06-distance", ...)
    >>> progress().complete
    False
    """
    if reset:
        _forget()
    lab, notebook = _now.lab, _now.notebook
    names = list(notebook.exercises) if notebook else []
    listed = [notebook.quiz] if notebook and notebook.quiz is not None else []
    # An edition may drop an exercise from a chapter and leave its checker.
    if lab and (_now.opened or lab.folder.name != "chapters"):
        names += own_checkers(lab)
        listed += [lab.name] * bool(lab.questions())
    verdicts = dict.fromkeys(names, Feedback("unanswered", tr("No cell has checked it.")))
    verdicts |= _now.verdicts[lab]
    saved = _now.record.read() if _now.record else Saved({}, {})
    blank = {name for name, verdict in verdicts.items() if verdict.status == "unanswered"}
    earlier = {
        name: Feedback(status, tr("That was saved earlier, and not checked in this run."))
        for name, status in saved.verdicts.items()
        if name in blank
    }
    quizzes = {
        name: [_mark(one, saved.answers.get(question_key(one))) for one in questions]
        for name, questions in map(_quiz_named, listed)
    }
    shown = {name: widget.marks for name, widget in _now.quizzes[lab].items()}
    return Progress(verdicts | earlier, quizzes | shown, frozenset(earlier))


def _mark(question: dict[str, Any], first: Any) -> bool | None:
    return None if first is None else is_right(question, first)


def _forget() -> None:
    lab = _now.lab
    _now.verdicts[lab].clear()
    _now.levels.clear()
    for widget in _now.quizzes[lab].values():
        widget.answers = [None] * len(widget.questions)
    if _now.record:
        with _now.record.editing() as saved:
            saved.verdicts.clear()
            saved.answers.clear()
