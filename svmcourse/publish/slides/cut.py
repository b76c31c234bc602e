"""Cut a notebook into slides, by its slide marks or else at its headings."""

from collections.abc import Iterable
from dataclasses import replace

from ..markdown.blocks import Block
from ..markdown.tree import Node, find, leaf, line, plain
from ..notebook.lesson import NEW_SLIDE, OPENING, Cell, Lesson
from ._blocks import code_blocks, node_blocks, self_contained
from ._continuing import continued
from ._deck import Deck, Slide

#: A slide that its author marked may hold this many times as much before it is continued.
_MARKED_ROOM = 1.5


class _Cutter:
    """Reads cells in order, and knows the section and slide that the next one falls in."""

    def __init__(self, lesson: Lesson, *, by_heading: bool) -> None:
        self.lesson, self.by_heading = lesson, by_heading
        self.deck = Deck(Slide(self_contained(lesson.title, [])), [])
        self.section = OPENING
        self.step = 0
        self.wants_slide = True

    def read(self, cell: Cell) -> None:
        kind = self._kind(cell)
        remarks = [] if kind == "skip" else list(cell.remarks)
        if kind == "notes":
            spoken = [leaf("fence", cell.code, info="python")] if cell.code else cell.prose
            self._last.notes += [self_contained(node, remarks) for node in spoken]
        else:
            self.wants_slide |= kind in NEW_SLIDE
            self.step += kind == "fragment" or "hide-cell" in cell.tags
            for node in cell.prose:
                self.section = node.meta.get("section", self.section)
                if kind != "skip":
                    self._read_node(node, remarks)
            if kind != "skip":
                self._add(code_blocks(cell, remarks))
        self._last.remarks += cell.named(remarks)

    @property
    def _last(self) -> Slide:
        return self.deck.slides[-1] if self.deck.slides else self.deck.front

    def _kind(self, cell: Cell) -> str:
        # Jupyter offers "-" for no type, so it is a choice only where unmarked cells stay off.
        if cell.mark and (cell.mark != "-" or self.lesson.woven):
            return cell.mark
        images = [str(image.attrs.get("src")) for n in cell.prose for image in find(n, "image")]
        is_badge = any("colab-badge" in address for address in images)
        if cell.tags & {"check", "solution"} or (is_badge and not any(map(plain, cell.prose))):
            return "skip"
        return "skip" if self.lesson.woven and not self.by_heading else "-"

    def _read_node(self, original: Node, remarks: list[str]) -> None:
        node = self_contained(original, remarks)
        if original is self.lesson.title:
            return
        if node.type == "heading" and (self.by_heading or self.wants_slide):
            self._open(node)
        else:
            self._add(node_blocks(node))

    def _open(self, title: Node) -> None:
        self.deck.slides.append(Slide(title, section=self.section))
        self.step, self.wants_slide = 0, False

    def _add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if self.wants_slide:
                self._open(line() if self.deck.slides else self.deck.front.title)
            self.step += block.step
            self._last.blocks.append(replace(block, step=self.step))


def cut(lesson: Lesson, *, by_heading: bool = False) -> Deck:
    """The deck of a notebook. With ``by_heading``, its text is shown even if it has marks."""
    by_heading |= not any(cell.mark in NEW_SLIDE for cell in lesson.cells)
    cutter = _Cutter(lesson, by_heading=by_heading)
    for cell in lesson.cells:
        cutter.read(cell)
    deck = cutter.deck
    if by_heading or not lesson.woven:
        room = 1 if by_heading else _MARKED_ROOM
        deck.slides = [page for slide in deck.slides for page in continued(slide, room)]
    for slide in deck.slides:
        slide.cover = not slide.blocks
        if plain(slide.title).startswith("Question") and slide.blocks and slide.blocks[-1].step:
            for block in slide.blocks:
                block.answer = block.step == slide.blocks[-1].step
    return deck


def section_slides(lesson: Lesson, names: Iterable[str]) -> list[Slide]:
    """The slides of some sections. One that has no marked slide is cut at its headings."""
    marked = cut(lesson).slides
    slides = []
    for name in names:
        own = [slide for slide in marked if slide.section == name]
        slides += own or [s for s in cut(lesson, by_heading=True).slides if s.section == name]
    return slides
