"""A table as a tabular. pandoc would write a longtable, which cannot stand in a box."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...markdown.tree import MATHS, Node, find, line, plain

_LETTERS = 80  # in a line of a table, past which its long columns are wrapped
_SHORT = 18


class Cell(NamedTuple):
    """A cell, which starts in ``column`` and covers ``span`` of them."""

    node: Node
    column: int
    span: int


def _rows(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield from [child] if child.type == "tr" else _rows(child)


def _span(cell: Node, name: str) -> int:
    given = str(cell.attrs.get(name, ""))
    return min(max(int(given), 1), 50) if given.isdecimal() else 1


def cells_of(table: Node) -> list[list[Cell]]:
    """The rows. Where a cell reaches down into a row, that row has an empty one."""
    rows, taken = [], set()
    for number, row in enumerate(_rows(table)):
        cells, column = [], 0
        for node in (child for child in row.children if child.type in ("td", "th")):
            while (number, column) in taken:
                cells.append(Cell(line(), column, 1))
                column += 1
            across, down = _span(node, "colspan"), _span(node, "rowspan")
            taken |= {(number + y, column + x) for y in range(down) for x in range(across)}
            cells.append(Cell(node, column, across))
            column += across
        rows += [cells] * bool(cells)
    return rows


def _letters(node: Node) -> int:
    """Roughly a cell's width. A formula is much shorter than its source."""
    sources = [formula.content for formula in find(node, *MATHS)]
    signs = [re.sub(r"[{}_^ ]", "", re.sub(r"\\[a-zA-Z]+", "x", source)) for source in sources]
    return len(plain(node).strip()) - sum(map(len, sources)) + sum(map(len, signs))


def _columns(rows: list[list[Cell]]) -> list[str]:
    count = max((row[-1].column + row[-1].span for row in rows), default=1)
    own = [[c.node for row in rows for c in row if c[1:] == (at, 1)] for at in range(count)]
    widths = [max(map(_letters, nodes), default=0) for nodes in own]
    long = sum(width for width in widths if width > _SHORT)
    room = max(_LETTERS - 3 * count - sum(widths) + long, _SHORT * sum(w > _SHORT for w in widths))
    columns = []
    for nodes, width in zip(own, widths, strict=True):
        side = re.search(r"text-align: ?([lcr])", str(nodes and nodes[-1].attrs.get("style")))
        is_number = nodes and re.fullmatch(r"[-−+]?[\d.,e+-]+ ?%?", plain(nodes[-1]).strip())
        if width > _SHORT and long > room:
            columns.append(f"L{{{max(width * room / long, _SHORT / 1.5) / _LETTERS:.2f}}}")
        else:
            columns.append(side[1] if side else "r" if is_number else "l")
    return columns


def tabular(rows: list[list[Cell]], words: Callable[..., str]) -> str:
    """The table, each cell of which ``words`` writes."""
    lines = [r"\fitwidth{\begin{tabular}{@{}" + "".join(_columns(rows)) + "@{}}", r"\toprule"]
    heads = [all(cell.node.type != "td" for cell in row) for row in rows]
    for number, row in enumerate(rows):
        if number and heads[number - 1] and not heads[number]:
            lines.append(r"\midrule")
        cells = []
        for node, _, span in row:
            text = words(*node.children)
            if node.type == "th" and plain(node).strip():
                text = rf"\textbf{{{text}}}"
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if span > 1 else text)
        # The end of a row, and a rule, would take these as their own argument.
        lines.append("{}" * plain(row[0].node).lstrip().startswith(("*", "(")) + " & ".join(cells))
        lines[-1] += r" \\"
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}"])
