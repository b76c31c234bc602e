"""Lay out a notebook as the nodes of its page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..._utils.words import any_spelling, tr
from ..markdown.blocks import Block, Markup, Picture, Printed, Prose, Widget
from ..markdown.html import to_html
from ..markdown.pictures import is_remote
from ..markdown.tree import Node, branch, find, leaf, paragraph, plain, with_children
from ..notebook.asked import Asked
from ..notebook.lesson import Cell, Lesson
from ..notebook.worked import worked_exercises
from ..remarks import remark
from ._forms import forms_for
from ._pictures import FRAGMENTS, Pictures
from ._scores import Scored

#: Sphinx knows lines and no cells, so cell 12 is reported as line 120000.
LINES_PER_CELL = 10_000
# A narrow cell such as "5% [4%, 6%]" breaks before its interval, not inside it.
_INTERVAL = re.compile(r"(\[[-+\d.%]+,) (?=[-+\d.%]+\]</td>)")
_SOLUTION_LEAD = re.compile(
    rf"{any_spelling('Solution')}(\s{any_spelling('to', 'of', 'of the')})?"
    rf"(\s?{any_spelling('Exercise', in_sentence=True)})?(\s[\d.]+)?(\.|\s?:)?"
)
_END_CODE = "</details><!-- code -->"


def _html(text: str) -> Node:
    return leaf("html_block", str(text))


def _fold(style: str, label: str, anchor: str | None = None) -> Node:
    return _html(FRAGMENTS.fold(style, label, anchor))


def _bold(nodes: list[Node]) -> Node:
    return branch("strong", "strong", nodes)


@dataclass
class Page:
    """One notebook's page. `chapter` numbers its figures, and `links` follows its title.

    The `stubs` get forms and hints. What a reader can answer is entered in `scored`.
    """

    lesson: Lesson
    pictures: Pictures
    chapter: str = ""
    links: str = ""
    stubs: list[Asked] = field(default_factory=list)
    scored: Scored = field(default_factory=lambda: Scored(""))
    _figures: int = 0

    def nodes(self) -> list[tuple[int, Node]]:
        """The outermost nodes, each with the number of its cell."""
        words = self.lesson.title.children
        is_bold = [node.type for node in words] == ["strong"]  # It would be bold in the menu too.
        title = branch("heading", "h1", words[0].children if is_bold else words)
        found = [(1, title), *[(1, _html(self.links))] * bool(self.links)]
        shown = [c for c in self.lesson.cells if c.is_on_page and c.source.strip()]
        code_fold = _fold("svm-code", tr("Code")).content
        anchors = {one.solution[0].number: one.anchor for one in worked_exercises(self.lesson)}
        for folded, run in groupby(shown, lambda cell: "solution" in cell.tags):
            cells = list(run)
            if folded:
                fold = _fold("svm-solution", tr("Solution"), anchors.get(cells[0].number))
                found.append((cells[0].number, fold))
            for cell, node in ((one, node) for one in cells for node in self._cell(one)):
                if node.content == code_fold and found[-1][1].content == _END_CODE:
                    found.pop()  # Neighbours share one fold.
                else:
                    found.append((cell.number, node))
            found += [(cells[-1].number, _html("</details>"))] * folded
        return found

    def _cell(self, cell: Cell) -> Iterator[Node]:
        for text in cell.named(cell.remarks):
            remark(text)
        whole = "hide-cell" in cell.tags
        yield from [_fold("svm-solution", tr("Show"))] * whole
        yield from self._folded(cell) if whole or "solution" in cell.tags else self._prose(cell)
        if stubs := [stub for stub in self.stubs if stub.cell is cell]:
            forms = forms_for(stubs, self.scored)
            yield _html(FRAGMENTS.asked(forms.replaces))
            yield from self._code(cell)
            yield _html(f"</div>{forms.html}</div>")
        else:
            yield from self._code(cell)
        yield from [_html("</details>")] * whole

    def _code(self, cell: Cell) -> Iterator[Node]:
        if cell.code:
            has_magic = any(line.lstrip().startswith(("%", "!")) for line in cell.code.split("\n"))
            code = leaf("fence", f"{cell.code}\n", info="ipython3" if has_magic else "python")
            folded = (_fold("svm-code", tr("Code")), code, _html(_END_CODE))
            yield from folded if "hide-input" in cell.tags else (code,)
        partly = "hide-output" in cell.tags and "hide-cell" not in cell.tags
        yield from [_fold("svm-solution", tr("Show"))] * partly
        drawing = next((block for block in cell.outputs if isinstance(block, Picture)), None)
        for block in cell.outputs:
            is_named = cell.figure and block is drawing
            yield from self._figure(cell, drawing) if is_named and drawing else self._output(block)
        yield from [_html("</details>")] * partly

    def _prose(self, cell: Cell) -> Iterator[Node]:
        """A page has one ``#`` heading, so if the author used them for sections, all move down."""
        sections = self.lesson.sections.values()
        shift = any(heading.tag == "h1" for heading in sections)
        for node in cell.prose:
            if node.type == "heading" and node is not self.lesson.title:
                level = min(int(node.tag[1]) + shift, 6)
                yield branch("heading", f"h{level}", node.children, meta=node.meta)
            elif node is not self.lesson.title:
                yield node

    @staticmethod
    def _folded(cell: Cell) -> Iterator[Node]:
        """A heading would start a section in the middle of the fold, whose summary is its lead."""
        for index, node in enumerate(cell.prose):
            lead = node.children[0] if node.children and not index else None
            if node.type == "heading":
                yield from [paragraph(_bold(node.children))] * (not _is_solution_lead(node))
            elif lead and lead.type == "strong" and _is_solution_lead(lead):
                yield from [with_children(node, node.children[1:])] * bool(node.children[1:])
            else:
                yield node

    def _figure(self, cell: Cell, picture: Picture) -> Iterator[Node]:
        self._figures += 1
        yield _html(FRAGMENTS.figure(cell.figure and cell.figure.name, self.pictures.tag(picture)))
        first, *rest = cell.caption or [paragraph()]
        if self.chapter:
            number = f"{self.chapter}.{self._figures}"
            label = _bold([leaf("text", tr("Figure {number}.", number=number))])
            words = first.children if first.type == "paragraph" else [first]
            first = paragraph(label, " ", *words)
        yield from (first, *rest, _html("</figcaption></figure>"))

    def _output(self, block: Block) -> Iterator[Node]:
        match block:
            case Picture():
                yield _html(f'<figure class="svm-figure">{self.pictures.tag(block)}</figure>')
            case Widget():
                still = self.pictures.tag(block.fallback) if block.fallback else ""
                yield _html(FRAGMENTS.widget(block.html, still, self.scored.quiz(block.html)))
            case Printed():
                yield _html(FRAGMENTS.printed(block))
            case Markup():
                html = _INTERVAL.sub(r"\1&nbsp;", to_html(block.node, self.pictures.save))
                yield _html(f'<div class="svm-output svm-rich">{html}</div>')
                yield from (n for n in find(block.node, "image") if _is_missing(n))
            case Prose():
                node = block.node
                yield _html('<div class="svm-output svm-rich">')
                yield paragraph(_bold(node.children)) if node.type == "heading" else node
                yield _html("</div>")


def _is_solution_lead(node: Node) -> bool:
    return _SOLUTION_LEAD.fullmatch(plain(node)) is not None


def _is_missing(image: Node) -> bool:
    """The renderer reports such an image."""
    return not image.meta["picture"] and not is_remote(str(image.attrs.get("src")))
