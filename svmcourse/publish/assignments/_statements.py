"""Find and replace the calls that stand alone in a cell, and leave the rest as it was typed."""

import ast
import re
from collections.abc import Callable, Collection
from typing import NamedTuple


class Statement(NamedTuple):
    """An unindented call that takes up some lines of a cell."""

    lines: slice
    function: str
    call: ast.Call

    def argument(self, position: int, keyword: str) -> ast.expr | None:
        """One of its arguments, however it was passed."""
        named = (one.value for one in self.call.keywords if one.arg == keyword)
        return next(iter([*self.call.args[position : position + 1], *named]), None)


def statements(source: str, functions: Collection[str]) -> list[Statement]:
    """The calls of these functions. Each is parsed alone, since a cell need not be plain Python."""
    lines, found = source.split("\n"), []
    for start, line in enumerate(lines):
        opening = re.match(r"(?:\w+\.)*(\w+)\(", line)
        if not opening or opening[1] not in functions:
            continue
        for end in range(start + 1, len(lines) + 1):
            try:
                call = ast.parse("\n".join(lines[start:end]).rstrip("; "), mode="eval").body
            except SyntaxError:
                continue
            if isinstance(call, ast.Call) and not isinstance(call.func, ast.Call):
                found.append(Statement(slice(start, end), opening[1], call))
            break
    return found


def replaced(source: str, found: list[Statement], by: Callable[[Statement, str], str]) -> str:
    """A cell with other code, or none, for some statements. `by` also gets the code of each."""
    lines = source.split("\n")
    for statement in reversed(found):
        lines[statement.lines] = by(statement, "\n".join(lines[statement.lines])).splitlines()
    return "\n".join(lines).strip("\n")
