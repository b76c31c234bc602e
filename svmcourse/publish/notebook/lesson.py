"""A notebook as its readers get it: each cell's text and outputs, and who may see them."""

import unicodedata
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..._utils.errors import CourseError
from ..._utils.words import language, tr
from ..course import enclosing_course
from ..markdown.blocks import Block, Markup, Picture, Prose, Widget
from ..markdown.parse import Markdown, freed_headings, html_blocks, tidied
from ..markdown.pictures import is_remote, linked_picture, local_file
from ..markdown.tex import Preamble
from ..markdown.tree import DISPLAY_MATHS, MATHS, Node, find, is_blank, line, plain, token_of
from ..scope.kept import scope_around
from ..scope.wording import fitting
from ._files import FigureInfo, figure_cells, figure_info, read_notebook, tags
from ._outputs import output_blocks
from ._secrets import public_source

#: The id of what comes before a notebook's first section.
OPENING = "opening"
NEW_SLIDE = ("slide", "subslide")
_SLIDE_TYPES = (*NEW_SLIDE, "fragment", "notes", "skip", "-")


@dataclass
class Cell:
    """A cell that its author has not removed.

    ``source`` is what may be published of it, and ``mark`` its slide type if it has one. A heading
    in ``prose`` that opens a section has the id as ``meta["section"]``, and an image that was found
    has its `Picture` as ``meta["picture"]``. ``remarks`` say what no page or slide can show.
    A solution that ``is_withheld`` has neither prose, code nor outputs, so no writer can show it.
    """

    place: str
    number: int
    raw: Any
    source: str
    mark: str
    markdown: Markdown = field(default_factory=Markdown)
    prose: list[Node] = field(default_factory=list)
    outputs: list[Block] = field(default_factory=list)
    figure: FigureInfo | None = None
    caption: list[Node] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    is_withheld: bool = False

    @property
    def tags(self) -> set[str]:
        """The cell's tags."""
        return tags(self.raw)

    @property
    def is_cut(self) -> bool:
        """Whether a solution or hidden tests were taken out of its source."""
        return bool(self.source != self.raw.source)

    @property
    def code(self) -> str:
        """The code that may be shown."""
        shown = self.raw.cell_type == "code" and "remove-input" not in self.tags
        return self.source if shown and self.source.strip() and not self.is_withheld else ""

    @property
    def fallback(self) -> str:
        """The name of the figure that stands in for the cell's widget."""
        return str(self.raw.metadata.get("svmcourse", {}).get("widget", {}).get("fallback", ""))

    @property
    def is_on_page(self) -> bool:
        """Whether the site shows it."""
        return not (self.is_withheld or self.tags & {"slide-only", "check"})

    @property
    def is_for_students(self) -> bool:
        """Whether the student notebook holds it."""
        spoken = self.mark == "notes" and self.raw.cell_type != "code"
        return self.is_on_page and not spoken and not self.tags & {"solution", "remove-input"}

    def nodes(self) -> list[Node]:
        """All of its text, outputs and caption included."""
        shown = (block.node for block in self.outputs if isinstance(block, Prose | Markup))
        return [*self.prose, *shown, *self.caption]

    def named(self, remarks: list[str]) -> list[str]:
        """Remarks that say which cell they are about."""
        return [f"{self.place}: {remark}." for remark in remarks]


@dataclass(eq=False)
class Lesson:
    """A notebook. ``title`` is one of its cells' nodes, unless it is made from the file's name.

    ``woven`` says that its slides are cells apart from the text, so unmarked cells stay off them.
    ``credited`` says that it is a chapter of ours, or was made from one.
    ``has_private_solutions`` says that they are for the lecturer alone, as in a lab.
    """

    path: Path
    cells: list[Cell]
    title: Node
    sections: dict[str, Node]
    woven: bool
    credited: bool
    has_private_solutions: bool = False


def slug(text: str) -> str:
    """Lower-case words joined by hyphens."""
    letters = unicodedata.normalize("NFC", text).lower()
    return "-".join("".join(c if c.isalnum() else " " for c in letters).split())


def free_name(name: str, taken: Container[str]) -> str:
    """The first of ``name``, ``name-2`` and so on that is not taken."""
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(free for free in names if free not in taken)


def read(notebook: Any, path: Path, *, myst: bool = False) -> Lesson:
    """Read a notebook that lies at ``path``, with the outputs that it has."""
    fit, private = fitting(path), _has_private_solutions(notebook, path)
    cells = [_cell(raw, number, path, myst, fit) for number, raw in enumerate(notebook.cells, 1)]
    cells = [_withheld(cell) if private and "solution" in cell.tags else cell for cell in cells]
    references = {k: v for cell in reversed(cells) for k, v in cell.markdown.references.items()}
    withheld = {id(cell.raw) for cell in cells if cell.is_withheld}
    figures = {name: raw for name, raw in figure_cells(notebook).items() if id(raw) not in withheld}
    for cell in cells:
        text = cell.caption if cell.figure else cell.prose
        text += cell.markdown.blocks(references) if cell.markdown.marked else []
        cell.outputs = list(_outputs(cell, _still(figures.get(cell.fallback))))
        for name in sorted(cell.markdown.stripped):
            cell.remarks.append(f"its <{name}> is left out, as it is in Jupyter")
        _find_pictures(cell, path.parent)
    _settle_maths(cells)  # A removed cell may still define macros.
    _name_figures(cells, path)
    cells = [cell for cell in cells if not _is_removed(cell)]
    title = _title(cells) or line(path.stem)
    woven = _is_woven(notebook, cells, path)
    credited = bool(notebook.metadata.get("svmcourse", {}).get("credit"))
    return Lesson(path, cells, title, _sections(cells, title), woven, credited, private)


def read_source(path: Path) -> Lesson:
    """Read a notebook without running it. The result is shared, so it must not be changed."""
    content = path.read_bytes() if path.is_file() else b""
    return _read_source(path, (content, scope_around(path), language()))


@lru_cache(maxsize=64)
def _read_source(path: Path, _state: object) -> Lesson:
    return read(read_notebook(path), path)


def _cell(raw: Any, number: int, path: Path, myst: bool, fit: Callable[[str], str]) -> Cell:
    place = f"{path.name}, cell {number}"
    mark = str(raw.metadata.get("slideshow", {}).get("slide_type") or "").strip().lower()
    if mark and mark not in _SLIDE_TYPES:
        kinds = ", ".join(_SLIDE_TYPES)
        raise CourseError(f'{place} has the slide type "{mark}". The types are: {kinds}.')
    try:
        source = public_source(raw)
    except ValueError as error:
        raise CourseError(f"{place} {error}") from error
    cell = Cell(place, number, raw, source, mark)
    kind = raw.metadata.get("format") if raw.cell_type == "raw" else raw.cell_type
    if kind in ("markdown", "text/markdown"):
        cell.markdown = Markdown.of(fit(source), myst=myst)
    elif kind == "text/html":
        cell.prose = html_blocks(source)
    elif kind != "code" and source.strip():
        cell.remarks.append("a raw cell is not shown. Make it Markdown, or tag it remove-cell")
    elif not cell.is_cut and "remove-output" not in cell.tags and (figure := figure_info(raw)):
        cell.figure, cell.markdown = figure, Markdown.of(fit(figure.caption), myst=myst)
    return cell


def _has_private_solutions(notebook: Any, path: Path) -> bool:
    rule = notebook.metadata.get("svmcourse", {}).get("solutions")
    if rule not in (None, "private", "folded"):
        raise CourseError(
            f'{path.name}: "solutions" in its metadata must be "private" or "folded".'
        )
    course = enclosing_course(path.parent)
    is_lab = course is not None and path.resolve().is_relative_to(course.root / "labs")
    return rule == "private" if rule else is_lab


def _withheld(cell: Cell) -> Cell:
    return Cell(cell.place, cell.number, cell.raw, cell.source, "skip", is_withheld=True)


def _is_removed(cell: Cell) -> bool:
    is_all_input = cell.raw.cell_type != "code"
    return "remove-cell" in cell.tags or (is_all_input and "remove-input" in cell.tags)


def _still(raw: Any) -> Picture | None:
    """The picture that a figure's cell drew, if there is such a cell."""
    outputs = raw.get("outputs", []) if raw else []
    blocks = (block for output in outputs for block in output_blocks(output, _alt(raw), None, []))
    return next((block for block in blocks if isinstance(block, Picture)), None)


def _alt(raw: Any) -> str:
    figure = figure_info(raw)
    return figure.alt if figure else tr("The picture that the code draws")


def _outputs(cell: Cell, still: Picture | None) -> Iterator[Block]:
    # What a solution printed would give it away.
    if cell.tags & {"exercise", "remove-output"} or cell.is_cut or cell.is_withheld:
        return
    for output in cell.raw.get("outputs", []):
        if f"remove-{output.get('name')}" not in cell.tags:
            yield from output_blocks(output, _alt(cell.raw), still, cell.remarks)


def _find_pictures(cell: Cell, folder: Path) -> None:
    for node in (one for top in cell.nodes() for one in find(top, "image", "html_block")):
        address, alt = (str(node.attrs.get(name, "")) for name in ("src", "alt"))
        if node.type == "image":
            attachments = cell.raw.get("attachments", {})
            node.meta["picture"] = linked_picture(address, alt, attachments, folder)
        elif address and not is_remote(address) and not address.startswith("data:"):
            cell.remarks.append(f"the file {address} of its <{node.tag}> is not copied")
    for link in (a for b in cell.outputs if isinstance(b, Markup) for a in find(b.node, "link")):
        if path := local_file(str(link.attrs.get("href", "")), folder):
            cell.remarks.append(f"the file {path.name}, to which its output links, is not copied")


def _settle_maths(cells: list[Cell]) -> None:
    formulae = [(cell, one) for cell in cells for top in cell.nodes() for one in find(top, *MATHS)]
    preamble = Preamble([node.content for _, node in formulae])
    for cell, node in formulae:
        tex, unknown = preamble.settled(node.content, display=node.type in DISPLAY_MATHS)
        token_of(node).content = tex
        cell.remarks += [f"{name} is not defined, so it is not typeset" for name in unknown]
    for cell in cells:
        cell.prose = list(freed_headings(tidied(cell.prose)))
        cell.caption = list(tidied(cell.caption))
        cell.outputs = [
            block
            for whole in cell.outputs
            for block in (map(Prose, tidied([whole.node])) if isinstance(whole, Prose) else [whole])
        ]


def _name_figures(cells: list[Cell], path: Path) -> None:
    """Tell each figure, also where it stands in for a widget, its name and caption."""
    captions = {cell.figure.name: cell.caption for cell in cells if cell.figure}
    for cell in cells:
        name = cell.figure.name if cell.figure else cell.fallback
        shown = (b.fallback if isinstance(b, Widget) else b for b in cell.outputs)
        picture = next((block for block in shown if isinstance(block, Picture)), None)
        if picture and name in captions:
            picture.figure, picture.caption = (path, name), captions[name]


def _title(cells: list[Cell]) -> Node | None:
    """A ``#`` heading that comes first, or the only one if it comes early; else a bold lead."""
    public = (cell for cell in cells if cell.mark != "notes" and "solution" not in cell.tags)
    nodes = [node for cell in public for node in cell.prose]
    nodes = [node for node in nodes if plain(node).strip() and not is_blank(node)]
    tops = [node for node in nodes if node.tag == "h1"]
    if tops and tops[0] in nodes[: 3 if len(tops) == 1 else 1]:
        return tops[0]
    if not nodes:
        return None
    bold = "".join(map(plain, find(nodes[0], "strong"))).strip()
    is_lead = nodes[0].type != "blockquote" and bold == plain(nodes[0]).strip()
    return nodes[0] if is_lead or (tops and nodes[0].type == "heading") else None


def _sections(cells: list[Cell], title: Node) -> dict[str, Node]:
    """Give each section its id. Those with one heading become ``name``, ``name-2`` and so on."""
    sections = {OPENING: line("(before the first section)")}
    for cell in cells:
        permanent = cell.raw.metadata.get("svmcourse", {}).get("section")
        for node in [] if "slide-only" in cell.tags else cell.prose:
            if node.tag in ("h1", "h2") and node is not title:
                name = permanent or slug(plain(node)) or "section"
                node.meta["section"] = free_name(name, sections)
                sections[node.meta["section"]], permanent = node, None
    return sections


def _is_woven(notebook: Any, cells: list[Cell], path: Path) -> bool:
    rule = notebook.metadata.get("svmcourse", {}).get("unmarked")
    if rule not in (None, "show", "skip"):
        raise CourseError(f'{path.name}: "unmarked" in its metadata must be "show" or "skip".')
    apart = ["slide-only" in cell.tags for cell in cells if cell.mark in NEW_SLIDE]
    return rule == "skip" if rule else 2 * sum(apart) > len(apart)
