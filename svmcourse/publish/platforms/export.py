"""Gather the questions that a command names, and write their files."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..._utils.content import CHECKERS, notebook_of
from ..._utils.errors import CourseError, nearest_file
from ...problems import Sheet, different, kinds_of, make_sheet
from .._output import check_folder, ignore, write_files
from ..course import Course, enclosing_course
from ..notebook.asked import quizzes_in
from ..notebook.hand_out import notebook_named
from ..notebook.lesson import read_source
from ..remarks import remark
from ..scope.kept import scope_of
from ._lessons import exercise_pool, quiz_pool
from ._moodle import moodle_xml
from ._problems import problem_pool
from ._qti import qti_zip
from ._question import Pool

_WRITERS = {"moodle": ("moodle.xml", moodle_xml), "qti": ("qti.zip", qti_zip)}


class Bank(NamedTuple):
    """Pools of questions. If some are problems, `sheet` has their seed."""

    pools: Sequence[Pool]
    sheet: Sheet | None

    @property
    def origin(self) -> str:
        """What makes the same variants again."""
        if not self.sheet:
            return "Made by svmcourse export"
        return f"Seed {self.sheet.seed}, generator version {self.sheet.version}"

    def summary(self) -> Iterator[str]:
        """What the lecturer needs to set up a quiz."""
        for pool in self.pools:
            count, marks = len(pool.questions), sum(one.marks for one in pool.questions)
            size = (
                f"{count} variant(s) of {marks // count}"
                if pool.are_variants
                else f"{count} question(s), {marks}"
            )
            essay = f", and {pool.essay.marks} for the working" if pool.essay else ""
            yield f"{pool.section}, {pool.name}: {size} mark(s){essay}"
        if self.sheet:
            yield f"{self.origin}."
        if any(pool.are_variants and not pool.essay for pool in self.pools):
            yield "Only values and verdicts are marked. To collect proofs too, add --working MARKS."


def sources_named(names: Sequence[str], course: Course) -> list[Path]:
    """Notebooks and quiz files. Checkers stand for their notebook, which has the questions."""
    paths = []
    for name in names:
        path = Path(name).absolute()
        if not name.lower().endswith((".toml", CHECKERS)):
            paths.append(notebook_named(name, course))
        elif not path.is_file():
            hint = nearest_file(path) or "Check its folder and name."
            raise CourseError(f"There is no file {name}. {hint}")
        elif path.suffix.lower() == ".toml":
            paths.append(path)
        elif notebook_of(path).is_file():
            paths.append(notebook_of(path))
        else:
            raise CourseError(
                f"{name} holds only answers. Put {notebook_of(path).name}, which asks the "
                "questions, beside it."
            )
    return list(dict.fromkeys(paths))


def kinds_for(sources: Sequence[Path], version: int | None) -> list[str]:
    """The kinds of problem of those sources that are chapters of ours."""
    paths = {path.resolve() for path in sources}
    courses = {course for path in paths if (course := enclosing_course(path.parent))}
    numbers = {
        n for course in courses for n, path in scope_of(course).ours.items() if path in paths
    }
    return [kind.name for kind in kinds_of(version) if kind.chapter in numbers]


def _fixed(sources: Sequence[Path], contents: Collection[str]) -> Iterator[Pool]:
    left_out: dict[str, list[str]] = {}
    quizzes = set()
    for path in sources:
        is_quiz = path.suffix.lower() == ".toml"
        notebook = notebook_of(path) if is_quiz else path
        lesson = read_source(notebook) if notebook.is_file() else None
        if lesson and not is_quiz and "exercises" in contents:
            yield exercise_pool(lesson, left_out)
        for quiz in quizzes_in(lesson) if lesson and not is_quiz else [path]:
            if "quizzes" in contents and quiz.resolve() not in quizzes:
                quizzes.add(quiz.resolve())
                yield quiz_pool(quiz, lesson)
    for reason, names in left_out.items():
        remark(f"Left out, since {reason}: {', '.join(names)}.")


def gather(
    sources: Sequence[Path],
    kinds: Sequence[str],
    contents: Collection[str],
    *,
    variants: int,
    seed: int | None,
    version: int | None,
    working: int = 0,
) -> Bank:
    """So many verified variants of each kind, then the exercises and quizzes of the sources."""
    fixed = [pool for pool in _fixed(sources, contents) if pool.questions]
    sheet = make_sheet(seed, version=version, kinds=kinds) if kinds else None
    drawn = [(k, different(k, sheet.seed, variants)) for k, _ in sheet.problems] if sheet else []
    if not drawn and not fixed:
        raise CourseError(
            f"Nothing was written: there are no {' or '.join(contents)} to export there. An "
            'exercise needs a cell that calls check("NAME", ...), and a ValueExercise of that name.'
        )
    return Bank(
        [*(problem_pool(kind, problems, working) for kind, problems in drawn), *fixed], sheet
    )


def write_bank(
    bank: Bank, folder: Path, formats: Sequence[str], title: str | None, *, force: bool
) -> list[Path]:
    """Write a file for each format. Its name has a checksum, so other questions get another."""
    code = hashlib.sha256(repr((title, bank.pools)).encode()).hexdigest()[:8].upper()
    title = " ".join((title or "").split()) or f"svmcourse {code}"
    files = {
        f"questions-{code}-{ending}": write(title, bank.pools, bank.origin)
        for ending, write in map(_WRITERS.__getitem__, dict.fromkeys(formats))
    }
    check_folder(folder)
    for name in formats:
        ignore(folder, f"/questions-*-{_WRITERS[name][0]}")
    return write_files(folder, files, force=force)
