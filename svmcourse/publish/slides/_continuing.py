"""Spread what is too long for one slide over several."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..._utils.words import tr
from ..markdown.blocks import Block, Code, Markup, Picture, Printed, Prose, Widget
from ..markdown.tree import DISPLAY_MATHS, LISTINGS, Node, find, line, plain, with_children
from ._blocks import pruned
from ._deck import Slide

# A slide's room in lines of prose, and the lines of code that fill it.
_ROOM = 13
_PICTURE = 8
_CODE_LINES = 16
_TABLE_ROWS, _TABLE_LETTERS = 11, 100


def _node_lines(node: Node) -> float:
    if node.type in LISTINGS or node.tag == "pre":
        return 0.65 * len(plain(node).splitlines()) + 1.2
    if node.type in DISPLAY_MATHS:
        return 3 + node.content.count("\\\\")
    if node.type == "tr" or (node.children and not any(map(_is_part, node.children))):
        rows = math.ceil(len(plain(node).strip()) / (_TABLE_LETTERS if node.type == "tr" else 80))
        rows += len(find(node, "hardbreak")) + 2 * len(find(node, *DISPLAY_MATHS))
        return max(rows, 1) + _PICTURE * bool(find(node, "image"))
    return sum(map(_node_lines, node.children))


def _is_part(node: Node) -> bool:
    return bool(find(node, "paragraph", "list_item", "tr", "math_block", *LISTINGS))


def _lines(block: Block) -> float:
    """Roughly the room that a block takes, in lines of prose."""
    if isinstance(block, Prose | Markup):
        return _node_lines(block.node) + 0.5
    if isinstance(block, Code | Printed):
        return 0.65 * len(block.text.splitlines()) + 1.2
    return _ROOM - 1 if isinstance(block, Widget) else _PICTURE * isinstance(block, Picture)


def _cells(row: Node) -> list[Node]:
    return [cell for cell in row.children if cell.type in ("th", "td")]


def _narrow(node: Node) -> Iterator[Node]:
    """A table, as several if it is too wide. Each keeps the first column."""
    rows = [_cells(row) for row in find(node, "tr")]
    if len(set(map(len, rows))) != 1 or any("colspan" in c.attrs for row in rows for c in row):
        yield node
        return
    columns = list(zip(*rows, strict=True))
    words = (" ".join(map(plain, column)).split() for column in columns)
    widths = [3 + max(map(len, column), default=0) for column in words]
    groups: list[list[int]] = [[0]]
    for column, width in enumerate(widths[1:], 1):
        if len(groups[-1]) > 1 and width + sum(widths[c] for c in groups[-1]) > _TABLE_LETTERS:
            groups.append([0])
        groups[-1].append(column)
    for group in groups:
        yield pruned(
            node, {c for at, cells in enumerate(columns) if at not in group for c in cells}
        )


def _table_parts(node: Node) -> Iterator[Node]:
    """A table whose rows are independent, a few of them at a time under its header."""
    rows = [row for body in node.walk() if body.tag == "tbody" for row in find(body, "tr")]
    part: list[Node] = []
    for row in rows:
        if part and sum(map(_node_lines, [*part, row])) > _TABLE_ROWS:
            yield from _narrow(pruned(node, set(rows) - set(part)))
            part = []
        part.append(row)
    yield from _narrow(pruned(node, set(rows) - set(part)))


def _list_parts(node: Node) -> Iterator[Node]:
    items = [item for item in node.children if item.type == "list_item"]
    size = math.ceil(len(items) / math.ceil(_node_lines(node) / (_ROOM - 3)))
    for start in range(0, len(items), size):
        part = with_children(node, items[start : start + size])
        if node.type == "ordered_list" and str(first := node.attrs.get("start", 1)).isdecimal():
            part.attrs["start"] = int(first) + start
        yield part


def _pieces(block: Block) -> Iterator[Block]:
    """A block, in several pieces if it is a listing, list or table too long for one slide."""
    if isinstance(block, Code | Printed):
        lines = block.text.split("\n")
        size = math.ceil(len(lines) / math.ceil(len(lines) / _CODE_LINES))
        for start in range(0, len(lines), size):
            yield replace(block, text="\n".join(lines[start : start + size]))
    elif isinstance(block, Prose | Markup) and _is_plain_table(block.node):
        yield from (replace(block, node=part) for part in _table_parts(block.node))
    elif isinstance(block, Prose) and block.node.type.endswith("_list") and _lines(block) > _ROOM:
        yield from (replace(block, node=part) for part in _list_parts(block.node))
    else:
        yield block


def _is_plain_table(node: Node) -> bool:
    spans = any("rowspan" in cell.attrs for cell in find(node, "th", "td"))
    is_wrapper = node.type in ("table", "line", "element")
    return is_wrapper and not spans and len(find(node, "table")) == 1


def further(title: Node) -> Node:
    """The title of a slide that continues another."""
    return line(*title.children, f" ({tr('continued')})") if title.children else title


def continued(slide: Slide, room: float = 1) -> list[Slide]:
    """Spread a slide over as many as it needs, if it holds over ``room`` times what fits well."""
    if room > 1 and sum(map(_lines, slide.blocks)) <= room * _ROOM:
        return [slide]
    pages = [replace(slide, blocks=[])]
    for block in (piece for whole in slide.blocks for piece in _pieces(whole)):
        if pages[-1].blocks and sum(map(_lines, [*pages[-1].blocks, block])) > _ROOM:
            pages.append(Slide(further(slide.title), section=slide.section, id=slide.id))
        pages[-1].blocks.append(block)
    for page in pages[1:]:  # Turning to a slide is itself a key press.
        page.blocks = [replace(b, step=b.step - page.blocks[0].step) for b in page.blocks]
    return pages
