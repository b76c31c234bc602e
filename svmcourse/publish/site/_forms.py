"""The form and the hints with which an exercise is answered on its page."""

import ast
import base64
import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..._utils.words import any_spelling
from ...exercises import ValueExercise
from ...exercises.answers import Answer, Mistake, NoFormError, Part, Target, answer_of, miscounts
from .._mentions import NUMBER
from .._templates import macros
from ..notebook.asked import Asked
from ..notebook.lesson import Cell
from ..remarks import remark
from ._scores import Scored, digest

_FORMS = macros("site/forms.html")
_LEAD = re.compile(rf"\*\*({any_spelling('Exercise')}\s{NUMBER})")


@dataclass(frozen=True)
class Forms:
    """What follows the code of a cell. It ``replaces`` that code where scripts run."""

    html: str
    replaces: bool


def forms_for(stubs: list[Asked], scored: Scored) -> Forms:
    """The forms and hints of the exercises in one cell, which are entered in `scored`."""
    html, answers = "", [_answer(stub) for stub in stubs]
    for stub, answer in zip(stubs, answers, strict=True):
        leads = _LEAD.findall(stub.statement)
        title = leads[-1] if leads and not stubs[1:] else stub.name
        if answer:
            saved = scored.exercise(stub.name, _fingerprint(stub, answer))
            around = {"has_neighbours": len(stubs) > 1, "is_first": len(scored.exercises) == 1}
            html += str(_FORMS.form(stub.name, title, answer, _packed(answer), saved, **around))
        if hints := stub.checker.offered_hints:
            html += str(_FORMS.hints(hints, title))
    return Forms(html, all(map(_says_it_all, stubs, answers)))


def _answer(stub: Asked) -> Answer | None:
    if not isinstance(stub.checker, ValueExercise):
        return None
    try:
        return answer_of(stub.checker)
    except NoFormError as reason:
        remark(f"{stub.cell.place}: {stub.name!r} can be answered in the notebook only: {reason}.")
        return None


def _says_it_all(stub: Asked, answer: Answer | None) -> bool:
    """Whether a reader who has the form needs neither the code's names nor its comments."""
    if not answer or not isinstance(exercise := stub.checker, ValueExercise):
        return False
    is_labelled = exercise.labels or isinstance(exercise.solution, Mapping) or not answer.parts[1:]
    comments = re.findall("#.*", stub.cell.source)
    if answer.parts[0].kind == "letters":  # The form has its own example of how to type them.
        comments = [comment for comment in comments if '{"' not in comment]
    return bool(is_labelled) and not comments and _is_bare(stub.cell)


def _is_bare(cell: Cell) -> bool:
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


def _fingerprint(stub: Asked, answer: Answer) -> str:
    """What a verdict depends on. The last digits of a float vary with the computer."""
    rights = [(entry.right.value, entry.right.tolerance) for entry in answer.entries]
    rounded = [[f"{x:.9g}" if isinstance(x, float) else x for x in pair] for pair in rights]
    return digest([stub.statement.split(), rounded])


def _target(target: Target) -> list[Any]:
    is_infinite = isinstance(target.value, float) and math.isinf(target.value)
    return [json.dumps(target.value) if is_infinite else target.value, target.tolerance]


def _mistake(mistake: Mistake) -> dict[str, Any]:
    return {"targets": list(map(_target, mistake.targets)), "message": mistake.message}


def _part(part: Part) -> dict[str, Any]:
    return {
        "kind": part.kind,
        "right": [_target(entry.right) for entry in part.entries],
        "wrong": part.wrong,
        "slips": list(map(_mistake, part.slips)),
        "near": part.near and _mistake(part.near),
        "miscounts": miscounts(part) if part.kind in ("letters", "set") else None,
    }


def _packed(answer: Answer) -> str:
    """The `Answer` of answering/verdict.js. Like a .svmlab, it shows nothing to the eye."""
    data = {
        "parts": list(map(_part, answer.parts)),
        "mistakes": list(map(_mistake, answer.mistakes)),
        "remark": answer.remark,
        "advice": answer.advice,
        "and": any_spelling("and"),
    }
    return base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()
