"""The front page's map of the course, drawn from the contents."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from ..._utils.words import tr
from .._contents import Part
from ..markdown.tree import plain
from ..notebook.lesson import read_source
from ..scope.kept import Scope, full_course
from ._timings import as_markdown, literal

_PART = re.compile(r"(?m)^\*\*[^*\n]+\*\*(?P<blurb>.*)\n\n(?P<head>(?:\|.*\n){2})(?:\|.*\n?)*\n*")
_ROW = re.compile(r"(?m)^\| *\[(.*?)\]\(<?(chapters/.*?)>?\) *(\|.*(?:\n\|(?!.*chapters/).*)*)")


def fitted_map(scope: Scope, text: str) -> str:
    """The map's cell, in which each part is a line that opens in bold, and then a table.

    A row is kept as it was typed. So is a part's description, while the part has all of its rows.
    """
    if not (typed := list(_PART.finditer(text))):
        return text
    described = {frozenset(_rows(scope, part[0])): part for part in typed}
    rows, blocks = _rows(scope, text), []
    for part in scope.parts:
        if chapters := [path for path in part.pages if path in scope.chapters]:
            own = (found for paths, found in described.items() if paths and paths <= {*chapters})
            blurb = next((found["blurb"] for found in own), "")
            table = typed[0]["head"] + "\n".join(_row(scope, p, rows.get(p)) for p in chapters)
            blocks += [f"**{_heading(part)}**{blurb}" if part.name else "", table]
    if scope.lacks_chapters:
        blocks.append(tr("The chapters keep the numbers that they have in the full course."))
    others = _PART.sub("", text[typed[0].start() :])
    return text[: typed[0].start()] + "\n\n".join(filter(None, [*blocks, others]))


def _rows(scope: Scope, text: str) -> dict[Path, tuple[str, str]]:
    """The title in each chapter's row, and all that follows it before the next chapter's.

    One of ours may have been renamed since.
    """
    ours = {f"chapters/{full_course()[n].stem}.ipynb": path for n, path in scope.ours.items()}
    rows = ((unquote(name), (title, rest)) for title, name, rest in _ROW.findall(text))
    return {ours.get(name, scope.root / name): row for name, row in rows}


def _heading(part: Part) -> str:
    name = literal(part.name.strip())
    return tr("Part {number}. {name}", number=part.numeral, name=name) if part.numeral else name


def _row(scope: Scope, path: Path, typed: tuple[str, str] | None) -> str:
    title, rest = typed or (
        as_markdown(read_source(path).title),
        f"| {next(_questions(path), '')} |",
    )
    return f"| [{title}]({quote(path.relative_to(scope.root).as_posix())}) {rest}"


def _questions(path: Path) -> Iterator[str]:
    """The questions that a chapter asks before its first section."""
    cells = (c for c in read_source(path).cells if c.is_for_students and not c.is_cut)
    for node in (node for cell in cells for node in cell.prose):
        if "section" in node.meta:
            return
        if node.type == "paragraph" and "?" in plain(node):
            sentences = re.split(r"(?<=[.?!])\s(?=[A-ZÀ-Ý])", as_markdown(node))
            yield from (" ".join(one.split()) for one in sentences if one.endswith("?"))
