"""The checkers and quiz that go with a student's copy, and the mistakes that would stop them."""

import ast
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..._utils.content import CHECKERS, PACKED_LAB, QUIZ, chapter_of
from ..._utils.errors import CourseError, nearest_file
from ...exercises import find_checker, own_checkers, quiz_file, read_questions, rehearse
from ...exercises.lab import Lab, pack
from .._packing import is_stock
from ..remarks import remark
from ._needs import Needs, syntax
from .cache import content_for
from .lesson import Cell

_FUNCTIONS = ("check", "hint", "open_lab", "progress", "quiz")
_MODULE = "svmcourse.exercises"


class Call(NamedTuple):
    """A call of one of `_FUNCTIONS`. Its first argument is None if absent, and ... if computed."""

    cell: Cell
    function: str
    argument: Any


def calls_in(cells: list[Cell]) -> list[Call]:
    """The calls that will run, under whatever names the functions were imported."""
    code = [cell for cell in cells if cell.raw.cell_type == "code"]
    sources = ((cell, cell.source if cell.is_for_students else cell.raw.source) for cell in code)
    nodes = [(cell, node) for cell, source in sources for node in ast.walk(syntax(source))]
    meanings: dict[str, str] = {}
    for _, node in nodes:
        if isinstance(node, ast.ImportFrom):
            meanings |= {one.asname or one.name: f"{node.module}.{one.name}" for one in node.names}
            if meanings.pop("*", "") == f"{_MODULE}.*":
                meanings |= {name: f"{_MODULE}.{name}" for name in _FUNCTIONS}
        elif isinstance(node, ast.Import):
            meanings |= {one.asname: one.name for one in node.names if one.asname}
    calls = []
    for cell, node in nodes:
        if isinstance(node, ast.Call) and not cell.tags & {"raises-exception", "skip-execution"}:
            first, dot, rest = ast.unparse(node.func).partition(".")
            module, _, function = f"{meanings.get(first, first)}{dot}{rest}".rpartition(".")
            if module == _MODULE and function in _FUNCTIONS:
                named = (one.value for one in node.keywords if one.arg not in ("answer", "level"))
                given = [*node.args, *named]
                values = (one.value if isinstance(one, ast.Constant) else ... for one in given)
                calls.append(Call(cell, function, next(values, None)))
    return calls


def pack_lab(path: Path, calls: list[Call], needs: Needs) -> str | None:
    """Add a notebook's own checkers and quiz to `needs`, and name them, unless they are ours."""
    lab, course = _lab_of(path, calls), content_for(path)
    is_ours = all(map(is_stock, lab.files))
    source = _try_checkers(lab, calls, needs, [f for f in course if f.name.endswith(CHECKERS)])
    questions = _try_quizzes(lab, calls, needs, [f for f in course if f.name.endswith(QUIZ)])
    needs.files.pop(lab.file(QUIZ).name, None)
    is_opened = any(
        call.function == "open_lab"
        or (call.function == "quiz" and call.argument in (None, lab.name + QUIZ))
        for call in calls
    )
    if not is_opened and (is_ours or not (source or questions)):
        return None
    _compare(lab, calls)
    needs.packed[lab.name + PACKED_LAB] = pack(source, questions)
    return lab.name


def _lab_of(path: Path, calls: list[Call]) -> Lab:
    """The lab that the notebook opens, or else the one that bears its name."""
    opening = [call for call in calls if call.function == "open_lab"]
    for call in opening:
        name, place = call.argument, call.cell.place
        if not isinstance(name, str) or set(name) & set("/\\") or name != opening[0].argument:
            raise CourseError(
                f'{place}: a notebook opens one lab, by its plain name. Write open_lab("'
                f'{path.stem}"), and keep {path.stem}{CHECKERS} beside the notebook.'
            )
        if not (lab := Lab.at(path.parent / name)).files:
            raise CourseError(
                f"{place} opens the lab {name!r}, but there is no {lab.name}{CHECKERS} or "
                f"{lab.name}{QUIZ} beside it. Give the files and open_lab the notebook's name."
            )
    return lab if opening else Lab.at(path)


@contextmanager
def _blaming(place: str, advice: str = "") -> Iterator[None]:
    """Report what goes wrong in an author's file, with its line if it is a file of checkers."""
    try:
        yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [(frame.filename, frame.lineno) for frame in frames]
        lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        if inside := [(Path(name).name, n) for name, n in lines if name.endswith(CHECKERS)]:
            name, line = inside[-1]
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}".rstrip(".")
            raise CourseError(f"{name}, line {line}: {cause}. Mend that line.") from error
        lead = "" if place in str(error) else f"{place}: "
        raise CourseError(f"{lead}{error}{advice}") from error


def _try_checkers(lab: Lab, calls: list[Call], needs: Needs, course: list[Path]) -> str | None:
    """Load the lab's checkers as a student's notebook will, find each name, and give the source."""
    file, uses = lab.file(CHECKERS), Needs(needs.folder, needs.root)
    with _blaming(file.name):
        source = lab.source()
    uses.scan("" if is_stock(file) else source or "", file.name)
    if lacking := sorted(uses.files.keys() - needs.files.keys()):
        raise CourseError(
            f"{file.name} uses {lacking[0]}, which students do not get. Move what it needs into "
            f"{file.name}. Or, if students may read it, list it in the metadata of one of their "
            f'code cells, as {{"svmcourse": {{"files": ["{lacking[0]}"]}}}}.'
        )
    with _blaming(file.name), _inside(lab.folder, list(uses.files.values())):
        own = own_checkers(lab)
        for name in () if is_stock(file) else own:
            with _blaming(f"{file.name}, checker {name!r}"):
                rehearse(own[name])
    for cell, function, name in calls:
        if function in ("check", "hint") and name is not ... and name not in own:
            with _blaming(cell.place):
                find_checker(name, lab, course)
            _lent(cell, [one for one in course if chapter_of(one.name) == chapter_of(name)], lab)
    return source and uses.moved(source)


@contextmanager
def _inside(folder: Path, files: list[Path]) -> Iterator[None]:
    """Let checkers read and import the files of their folder, and not those of another lab."""
    sys.path.append(str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))
        names = {str(file.resolve()) for file in files}
        for name, module in list(sys.modules.items()) if names else ():
            if getattr(module, "__dict__", {}).get("__file__") in names:
                del sys.modules[name]


def _try_quizzes(
    lab: Lab, calls: list[Call], needs: Needs, course: list[Path]
) -> list[dict[str, Any]]:
    """Read each quiz that the notebook shows, and give its own questions if students see them."""
    with _blaming(lab.file(QUIZ).name):
        own, is_shown = lab.questions(), False
    for cell, function, name in calls:
        if function != "quiz":
            continue
        if own and (name is ... or lab.is_named_by(name)):
            is_shown |= cell.is_for_students
        elif name is None or str(name).removesuffix(QUIZ) == lab.name:
            raise CourseError(
                f"{cell.place} shows a quiz, but there is no {lab.name}{QUIZ} beside it. "
                "Write the questions there, or delete the cell."
            )
        elif name is not ... and name not in needs.made:
            is_file = str(name).lower().endswith(".toml")
            if is_file and not (needs.folder / name).is_file():
                hint = nearest_file(needs.folder / name) or "Save it beside the notebook."
                raise CourseError(f"{cell.place}: there is no quiz file {name}. {hint}")
            with _blaming(cell.place, f" For {lab.name}{QUIZ}, write quiz()." * bool(own)):
                read_questions(file := needs.folder / name if is_file else quiz_file(name, course))
            if not is_file:
                _lent(cell, [file], lab)
            elif cell.is_for_students:
                remark(
                    f"{cell.place}: students can read the answers in {name}. To have it packed, "
                    f"call it {lab.name}{QUIZ}, and show it with quiz()."
                )
    if own and not is_shown and not is_stock(lab.file(QUIZ)):
        remark(f"No student's cell calls quiz(), so students do not get {lab.name}{QUIZ}.")
    return own if is_shown else []


def _lent(cell: Cell, files: list[Path], lab: Lab) -> None:
    """Say if a cell uses another chapter's file that students do not have."""
    for file in files:
        if cell.is_for_students and not is_stock(file):
            remark(
                f"{cell.place} uses your {file.name}, which students get with that chapter only. "
                f"Copy what it needs to {lab.name}{CHECKERS if file.suffix == '.py' else QUIZ}."
            )


def _compare(lab: Lab, calls: list[Call]) -> None:
    """Say if students cannot answer an exercise, or seem to get its solution."""
    checks = [call for call in calls if call.function == "check" and call.cell.is_for_students]
    names = [call.argument for call in checks]
    for name in own_checkers(lab):
        if name not in names and ... not in names:
            remark(
                f"{lab.name}{CHECKERS} has {name!r}, which progress() counts and no student's cell "
                "checks. Add an exercise for it, or delete it."
            )
        cells = {call.cell.number: call.cell for call in checks if call.argument == name}
        for cell in list(cells.values())[1:]:
            if "exercise" not in cell.tags:
                remark(
                    f"{cell.place} checks {name!r} again, and students get it. "
                    'Tag it "solution" if it holds one, or else "exercise".'
                )
