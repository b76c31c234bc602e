"""Turn what a cell shows into the blocks of a slide."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..._utils.words import any_spelling, tr
from ..markdown.blocks import Block, Code, Markup, Picture, Printed, Prose, Widget
from ..markdown.parse import as_blocks
from ..markdown.pictures import is_remote
from ..markdown.tree import (
    DISPLAY_MATHS,
    LISTINGS,
    Node,
    branch,
    find,
    is_blank,
    leaf,
    line,
    paragraph,
    plain,
    with_children,
)
from ..notebook.lesson import Cell

ANSWER = any_spelling("Answer", "Solution")
_REPRS = ("<matplotlib", "<Axes", "<Figure", "<mpl_toolkits", "Text(")
_ABREAST = 4
# An image whose author made it no wider, such as a logo, is not blown up.
_SMALL = {"": 200, "px": 200, "%": 25}


def continues_formula(block: Block) -> bool:
    """Whether a block is a displayed formula that opens with a relation."""
    if not isinstance(block, Prose) or block.node.type not in DISPLAY_MATHS:
        return False
    return bool(re.match(r"\s*(?:[=<>]|\\(?:leq?|geq?|approx)(?![a-z]))", block.node.content))


def not_live() -> str:
    """What stands for a widget that cannot run."""
    return tr("Open the notebook to use this widget.")


def self_contained(node: Node, remarks: list[str]) -> Node:
    """A node that needs no network: an image that we do not hold becomes its description."""
    if node.type == "image" and not node.meta["picture"]:
        address = str(node.attrs.get("src", ""))
        cause = "is on the web" if is_remote(address) else "is missing or is no picture"
        remarks.append(
            f"the image {address[:80]} {cause}, so it is left out. Save it in the same folder, "
            "and link to that file"
        )
        return leaf("text", str(node.attrs.get("alt", "")))
    if node.token:
        return node
    copy = with_children(node, (self_contained(child, remarks) for child in node.children))
    if node.type == "link" and str(node.attrs.get("href")).startswith("#"):
        return line(*copy.children)  # A deck has no such anchors.
    if node.tag == "details":  # A slide may be printed.
        copy.attrs["open"] = ""
    return copy


def _lone_picture(node: Node) -> Picture | None:
    """The picture, if it is all that a node shows."""
    images = find(node, "image", "html_block")
    if len(images) != 1 or images[0].type != "image" or plain(node).strip():
        return None
    width = str(images[0].attrs.get("width", ""))
    number = width.rstrip("px%")
    is_small = number.isdecimal() and int(number) <= _SMALL.get(width[len(number) :], 0)
    return None if is_small else images[0].meta["picture"]


def pruned(node: Node, dropped: set[Node]) -> Node:
    """A copy of a node without some of those below it."""
    kept = (child for child in node.children if child not in dropped)
    return node if node.token else with_children(node, (pruned(c, dropped) for c in kept))


def _hides_answer(node: Node) -> bool:
    summaries = (plain(child) for child in node.children if child.tag == "summary")
    return any(re.search(ANSWER, summary, re.IGNORECASE) for summary in summaries)


def _unfolded(fold: Node) -> Iterator[Block]:
    """The summary, and then what was folded away, which waits for a key press."""
    summaries = [child for child in fold.children if child.tag == "summary"]
    yield from (Prose(paragraph(*summary.children)) for summary in summaries)
    rest = as_blocks(child for child in fold.children if child.tag != "summary")
    for index, block in enumerate(block for node in rest for block in node_blocks(node)):
        yield block if index else replace(block, step=1, answer=_hides_answer(fold))


def node_blocks(node: Node) -> Iterator[Block]:
    """The blocks of an outermost node. A picture that stands apart can be given the room left."""
    if node.type == "hr" or is_blank(node):
        return
    if node.type in LISTINGS:
        yield Code(node.content.rstrip(), node.info)
    elif picture := _lone_picture(node):
        yield picture
    elif len(row := find(node, "image")) > 1 and not plain(node).strip() and not find(node, "tr"):
        for start in range(0, len(row), _ABREAST):
            cells = (branch("td", "td", [image]) for image in row[start : start + _ABREAST])
            yield Prose(branch("table", "table", [branch("tr", "tr", cells)]))
    elif node.tag == "details":
        yield from _unfolded(node)
    elif node.type == "element" and any(map(_stands_apart, node.children)):
        yield from (block for child in as_blocks(node.children) for block in node_blocks(child))
    elif folds := list(filter(_hides_answer, node.walk())):  # in a box or a list
        yield from node_blocks(pruned(node, {folds[-1]}))
        yield from _unfolded(folds[-1])
    elif node.type == "paragraph" and len(find(node, "image")) == 1 and (at := _end_picture(node)):
        for part in (node.children[:at], node.children[at:]):
            yield from node_blocks(paragraph(*part))
    else:
        yield Prose(node)


def _stands_apart(node: Node) -> bool:
    return node.tag == "figcaption" or any(below.tag == "details" for below in node.walk())


def _end_picture(node: Node) -> int:
    """Where to cut a paragraph that opens or closes with a picture; 0 if it does not."""
    shown = [at for at, child in enumerate(node.children) if not is_blank(child)]
    if _lone_picture(node.children[shown[0]]):
        return shown[0] + 1
    return shown[-1] if _lone_picture(node.children[shown[-1]]) else 0


def _output_blocks(block: Block, remarks: list[str]) -> Iterator[Block]:
    if isinstance(block, Prose):
        yield from node_blocks(self_contained(block.node, remarks))
    elif isinstance(block, Markup):
        node = self_contained(block.node, remarks)
        yield _lone_picture(node) or Markup(node, block.text)
    elif isinstance(block, Widget) and not block.html:
        yield block.fallback or Prose(paragraph(not_live()))
    else:
        yield block


def code_blocks(cell: Cell, remarks: list[str]) -> list[Block]:
    """The blocks of a code cell: its source, unless the output is the point, then its output."""
    outputs = [block for whole in cell.outputs for block in _output_blocks(whole, remarks)]
    if any(isinstance(block, Picture | Widget) for block in outputs):
        # The value of a last line such as `plt.plot(...)`.
        outputs = [b for b in outputs if not (isinstance(b, Printed) and _is_repr(b.text))]
    if cell.raw.get("execution_count") is None:  # A deck is timed without being run.
        if cell.figure and not outputs:
            return [Picture(b"", "image/png", figure=(Path(), cell.figure.name))]
        if not outputs and (cell.fallback or cell.source.startswith(("quiz(", "Quiz("))):
            return [Widget("")]
    if "hide-output" in cell.tags:  # What a page folds away waits for a key press.
        outputs[:1] = [replace(block, step=1) for block in outputs[:1]]
    is_folded = cell.figure or cell.fallback or "hide-input" in cell.tags
    if is_folded or not cell.code or any(isinstance(block, Widget) for block in outputs):
        return outputs
    return [Code(cell.code.strip("\n")), *outputs]


def _is_repr(text: str) -> bool:
    return text.lstrip("[(").startswith(_REPRS)
