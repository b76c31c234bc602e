"""The cells in which a notebook's exercises are to be answered, each with its checker."""

import ast
from typing import NamedTuple

from ..._utils.content import CHECKERS
from ...exercises import Exercise, find_checker
from ._lab import _lab_of, calls_in
from .cache import content_for
from .lesson import Cell, Lesson


class Stub(NamedTuple):
    """An exercise as a notebook sets it. ``statement`` is the last text before its cell."""

    cell: Cell
    name: str
    exercise: Exercise
    statement: str


def stubs_of(lesson: Lesson) -> list[Stub]:
    """Each exercise once. Make the student's copy first, which reports a checker's mistakes."""
    calls = calls_in(lesson.cells)
    lab = _lab_of(lesson.path, calls)
    files = [file for file in content_for(lesson.path) if file.name.endswith(CHECKERS)]
    found: dict[str, Stub] = {}
    for cell, function, name in calls:
        if function == "check" and isinstance(name, str) and name not in found and _is_open(cell):
            before = (one for one in lesson.cells if one.number < cell.number and one.prose)
            texts = [one.source for one in before if one.is_for_students]
            found[name] = Stub(cell, name, find_checker(name, lab, files), "".join(texts[-1:]))
    return list(found.values())


def _is_open(cell: Cell) -> bool:
    """Whether a cell leaves the answer to the student, and does not just show `check` at work."""
    shown = (output.get("data", {}).get("text/html", "") for output in cell.raw.get("outputs", []))
    is_unanswered = any('data-status="unanswered"' in html for html in shown)
    return cell.is_for_students and ("exercise" in cell.tags or cell.is_cut or is_unanswered)


def is_bare(cell: Cell) -> bool:
    """Whether a cell's code only names some blanks and checks them."""
    try:
        return all(map(_is_plumbing, ast.parse(cell.source).body))
    except SyntaxError:  # An unfinished line or a magic, which the reader should see.
        return False


def _is_plumbing(node: ast.AST) -> bool:
    match node:
        case ast.Assign(value=value) | ast.Expr(value=value):
            return _is_plumbing(value)
        case ast.Call(func=function, args=[ast.Constant(), *rest], keywords=[]):
            is_ours = ast.unparse(function).rpartition(".")[2] in ("check", "hint")
            return is_ours and all(map(_is_plumbing, rest))
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            return all(map(_is_plumbing, parts))
        case ast.Dict(values=parts):
            return all(map(_is_plumbing, parts))
        case ast.Constant(value=value):
            return value in (..., None)
    return isinstance(node, ast.Name)
