"""What an author keeps from students: by a cell's tags, or between nbgrader's marks."""

from difflib import get_close_matches
from typing import Any

_HIDING = ("solution", "slide-only", "remove-cell", "remove-input", "remove-output")
_FOLDING = ("hide-input", "hide-output", "hide-cell")
_KNOWN = (*_HIDING, "exercise", "check", "remove-stdout", "remove-stderr", *_FOLDING)
_HINTS = {
    *("answer", "answers", "soln", "solution", "solutions"),
    *("corrigé", "corrige", "correction", "réponse", "reponse", "enseignant", "prof"),
    *("hide", "hidden", "remove", "removed", "instructor", "teacher", "private", "secret"),
}
_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_STUBS = {"code": ["# YOUR CODE HERE", "raise NotImplementedError()"]}
_ANSWER = ["YOUR ANSWER HERE"]


def known_tag(tag: str) -> str:
    """A tag in our spelling. One that may be meant to hide its cell, but does not, is an error."""
    words = tag.lower().replace("_", " ").replace("-", " ").replace(":", " ").split()
    spelt = "-".join(words)
    for name in _KNOWN:
        if spelt in (name, f"{name}s"):
            return name
    close = get_close_matches(spelt, [name for name in _HIDING if name[0] == spelt[:1]], 1, 0.85)
    if close or _HINTS.intersection(word.rstrip("0123456789") for word in words):
        advice = f'"{close[0]}"' if close else '"solution" or "remove-cell"'
        raise ValueError(
            f'has the tag "{tag}", which would not hide it. Write {advice}, or '
            "give the tag another name if everyone may see the cell."
        )
    return tag


def _mark(line: str) -> str:
    """nbgrader looks for its marks anywhere in a line. One in backticks is only spoken of."""
    marks = (f"{end} {name}" for end in ("BEGIN", "END") for name in _REGIONS)
    bare, unquoted = " ".join(line.strip(" \t#=*").upper().split()), "".join(line.split("`")[::2])
    return next((mark for mark in marks if mark == bare or mark in unquoted), "")


def public_source(cell: Any) -> str:
    """A cell's source as nbgrader would release it."""
    stub = _STUBS.get(cell.cell_type, _ANSWER)
    lines, inside, cut = [], "", set()
    for line in cell.source.split("\n"):
        mark = _mark(line)
        if inside:
            inside = "" if mark == f"END {inside}" else inside
        elif inside := next((name for name in _REGIONS if mark == f"BEGIN {name}"), ""):
            indent = line[: len(line) - len(line.lstrip())]
            lines += [indent + one for one in stub if inside == "SOLUTION"]
            cut.add(inside)
        elif mark:
            raise ValueError(f'has "{mark}" without "{mark.replace("END", "BEGIN")}". Add that.')
        else:
            lines.append(line)
    if inside:
        raise ValueError(f'has "BEGIN {inside}" without "END {inside}". Add that.')
    if "SOLUTION" not in cut and cell.metadata.get("nbgrader", {}).get("solution"):
        return "\n".join(stub)
    return "\n".join(lines)
