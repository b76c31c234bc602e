"""A slide's text and code, as paragraphs of styled runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from PIL.ImageColor import getrgb
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from ...markdown.blocks import Block, Code, Markup, Picture, Printed, Prose
from ...markdown.html import lexer
from ...markdown.parse import as_blocks
from ...markdown.tree import (
    DISPLAY_MATHS,
    LISTINGS,
    MATHS,
    Node,
    box_kind,
    find,
    is_block,
    is_hidden,
    plain,
)
from ._pictures import Image, image_of

_CONTROLS = dict.fromkeys(range(32), "") | {9: " ", 10: " "}
_CODE_COLOURS = (
    (Keyword, "8A2B9E"),
    (Operator.Word, "8A2B9E"),
    (String, "0A6B3D"),
    (Number, "A34A00"),
    (Name.Builtin, "0B5C9E"),
    (Name.Function, "0B5C9E"),
    (Comment, "566273"),
)


@dataclass(frozen=True)
class Run:
    """Text in one style. ``shift`` is 1 for a superscript and -1 for a subscript."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    code: bool = False
    underlined: bool = False
    struck: bool = False
    shift: int = 0
    colour: str = ""
    link: str = ""


@dataclass
class Formula:
    """TeX and, once it is converted, its Office equation."""

    tex: str
    display: bool
    office: Any = None


@dataclass
class Paragraph:
    """``bullet`` is "•", or the first number of a numbered list, or empty.

    Only the cell of a table has ``images``, which stand below its text.
    """

    items: list[Run | Formula]
    level: int = 0
    bullet: str = ""
    numerals: str = "1"
    centred: bool = False
    images: list[Image] = field(default_factory=list)


@dataclass
class Panel:
    """What becomes one shape: "text", "code", "printed", "table" or a kind of box."""

    kind: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    rows: list[list[Paragraph]] = field(default_factory=list)


def _code_lines(source: str, language: str) -> list[Paragraph]:
    lines = [Paragraph([])]
    for token, text in lexer(language).get_tokens(source):
        colour = next((colour for kind, colour in _CODE_COLOURS if token in kind), "")
        for index, piece in enumerate(text.split("\n")):
            if index:
                lines.append(Paragraph([]))
            if piece:
                lines[-1].items.append(Run(piece, code=True, colour=colour))
    return lines[:-1]


def _images(node: Node) -> list[Image]:
    pictures: list[Picture] = [image.meta["picture"] for image in find(node, "image")]
    return list(map(image_of, pictures))


def _trimmed(items: list[Run | Formula]) -> list[Run | Formula]:
    """Runs without the spaces that a browser would not show."""
    kept: list[Run | Formula] = []
    for item in items:
        if isinstance(item, Run):
            if not kept or (isinstance(kept[-1], Run) and kept[-1].text[-1] in " \v"):
                item = replace(item, text=item.text.lstrip(" "))
            if not item.text:
                continue
        kept.append(item)
    if kept and isinstance(last := kept[-1], Run):
        text = last.text.rstrip(" \v")
        return [*kept[:-1], replace(last, text=text)] if text else _trimmed(kept[:-1])
    return kept


def _colour(node: Node) -> str:
    rules = (rule.partition(":") for rule in str(node.attrs.get("style", "")).split(";"))
    given = next((value for name, _, value in rules if name.strip() == "color"), "")
    try:
        return bytes(getrgb(str(node.attrs.get("color", given)).strip())[:3]).hex()
    except ValueError:
        return ""


def _styled(node: Node, style: Run) -> Run:
    shift = {"sup": 1, "sub": -1}.get(node.tag, style.shift)
    return replace(
        style,
        bold=style.bold or node.type in ("strong", "heading") or node.tag in ("dt", "mark"),
        italic=style.italic or node.type == "em",
        code=style.code or node.tag in ("code", "kbd", "tt"),
        underlined=style.underlined or node.tag in ("u", "ins"),
        struck=style.struck or node.type == "s",
        shift=shift,
        colour=_colour(node) or style.colour,
        link=str(node.attrs.get("href", "")) if node.type == "link" else style.link,
    )


def _span(cell: Node, name: str) -> int:
    given = str(cell.attrs.get(name, ""))
    return min(max(int(given), 1), 1000) if given.isdecimal() else 1


class Reader:
    """Reads the tree, and collects its formulae so that they can be converted together.

    ``lost`` names what it met that a slide cannot hold.
    """

    def __init__(self) -> None:
        self.formulae: list[Formula] = []
        self.lost: list[str] = []

    def line(self, node: Node) -> Paragraph:
        """A title or table cell."""
        return Paragraph(_trimmed([i for c in node.children for i in self._inline(c, Run())]))

    def prose(self, nodes: list[Node]) -> list[Paragraph]:
        """Text as paragraphs alone."""
        self.lost += ["a picture in the notes" for node in nodes if find(node, "image")]
        return [paragraph for node in nodes for paragraph in self._paragraphs(node, Run())]

    def items(self, block: Block) -> Iterator[Panel | Image]:
        """The shapes that show a block."""
        if isinstance(block, Picture):
            yield image_of(block)
        elif isinstance(block, Code):
            yield Panel("code", _code_lines(block.text, block.language))
        elif isinstance(block, Printed):
            yield Panel("printed", _code_lines(block.text, "text"))
        elif isinstance(block, Prose | Markup):
            items = list(self._shapes(block.node, "text"))
            if not items and isinstance(block, Markup) and not block.text.startswith("<"):
                items = [Panel("printed", _code_lines(block.text, "text"))]
            yield from items

    def _shapes(self, node: Node, kind: str) -> Iterator[Panel | Image]:
        """A shape holds neither a table nor a picture, so those interrupt the text."""
        if node.type == "blockquote":
            kind = box_kind(node) or "proof"
        if node.type == "table":
            for caption in (child for child in node.children if child.tag == "caption"):
                yield Panel(kind, [self.line(caption)])
            yield from [Panel("table", rows=rows)] if any(rows := self._rows(node)) else []
        elif find(node, "table") and not node.type.endswith("_list") and not is_hidden(node):
            for is_table, run in groupby(
                as_blocks(node.children), lambda n: bool(find(n, "table"))
            ):
                if is_table:
                    yield from (shape for child in run for shape in self._shapes(child, kind))
                else:
                    yield from self._text(list(run), kind)
        else:
            yield from self._text([node], kind)

    def _text(self, nodes: list[Node], kind: str) -> Iterator[Panel | Image]:
        if paragraphs := [p for node in nodes for p in self._paragraphs(node, Run())]:
            yield Panel(kind, paragraphs)
        yield from (image for node in nodes for image in _images(node))

    def _rows(self, table: Node) -> list[list[Paragraph]]:
        """A merged cell is shown in the first of its places."""
        rows = [row for part in table.children for row in [part, *part.children]]
        rows = [row for row in rows if row.type == "tr"]
        grid: dict[tuple[int, int], Paragraph] = {}
        for top, row in enumerate(rows):
            left = 0
            for cell in (cell for cell in row.children if cell.type in ("th", "td")):
                while (top, left) in grid:
                    left += 1
                for down in range(_span(cell, "rowspan")):
                    across = range(_span(cell, "colspan"))
                    grid |= {(top + down, left + step): Paragraph([]) for step in across}
                grid[top, left] = replace(self.line(cell), images=_images(cell))
        width = 1 + max((left for _, left in grid), default=-1)
        return [[grid.get((r, c), Paragraph([])) for c in range(width)] for r in range(len(rows))]

    def _inline(self, node: Node, style: Run) -> Iterator[Run | Formula]:
        """Words on one line, which a vertical tab breaks."""
        if is_hidden(node):
            return
        style = _styled(node, style)
        if node.type in MATHS:
            self.formulae.append(Formula(node.content, node.type in DISPLAY_MATHS))
            yield self.formulae[-1]
        elif node.type == "html_block":
            is_default = node.content.startswith(
                "<style scoped"
            )  # pandas' alignment of a DataFrame
            self.lost += [f"a <{node.tag}>"] * (not is_default)
        elif node.tag == "input" and node.attrs.get("type") == "checkbox":
            yield replace(style, text="☑" if "checked" in node.attrs else "☐")
        elif node.type in ("softbreak", "hardbreak"):
            yield replace(style, text=" " if node.type == "softbreak" else "\v")
        elif node.token:
            words = node.content.translate(_CONTROLS).split(" ")
            kept = [*words[:1], *filter(None, words[1:-1]), *words[1:][-1:]]
            yield replace(style, text=node.content if style.code else " ".join(kept))
        else:
            yield from [Run("• ")] * (node.type == "list_item")
            for child in node.children:
                yield from self._inline(child, style)
            ends_line = (is_block(node) and not node.hidden) or node.type == "tr"
            yield Run("\v" if ends_line else "\t" * (node.type in ("th", "td")))

    def _paragraphs(self, node: Node, style: Run, level: int = 0) -> Iterator[Paragraph]:
        if is_hidden(node):
            return
        if node.type in LISTINGS or node.tag == "pre":
            yield from _code_lines(plain(node), node.info)
        elif node.type.endswith("_list"):
            bullet = "•" if node.type == "bullet_list" else str(_span(node, "start"))
            for entry in node.children:
                for index, paragraph in enumerate(self._paragraphs(entry, style, level + 1)):
                    is_first = not index and entry.type == "list_item"
                    marked = replace(paragraph, bullet=bullet, numerals=str(node.attrs.get("type")))
                    yield marked if is_first else paragraph
        elif node.type != "table" and any(is_block(n) for c in node.children for n in c.walk()):
            for child in as_blocks(node.children):
                yield from self._paragraphs(child, _styled(node, style), level)
        else:
            words = node.children if node.type == "list_item" else [node]
            items = (item for child in words for item in self._inline(child, style))
            for display, run in groupby(items, lambda i: isinstance(i, Formula) and i.display):
                if display:
                    yield from (Paragraph([formula], centred=True) for formula in run)
                elif kept := _trimmed(list(run)):
                    yield Paragraph(kept, level)
