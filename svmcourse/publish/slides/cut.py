"""Cut a notebook into slides, by its slide marks or else at its headings."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..._utils.errors import CourseError
from ..._utils.words import any_spelling
from ..markdown.blocks import Block, Prose
from ..markdown.parse import Markdown, tidied
from ..markdown.tree import Node, find, leaf, line, paragraph, plain
from ..notebook.lesson import NEW_SLIDE, OPENING, Cell, Lesson, free_name, slug
from ._blocks import ANSWER, code_blocks, node_blocks, self_contained
from ._continuing import continued
from ._deck import Deck, Slide

#: A slide that its author marked may hold this many times as much before it is continued.
_MARKED_ROOM = 1.5
_ID_WORDS = 5
# "Solution 2" and "Answer to the question" are answers, and "Solution of the dual" is not.
_ALONE = r"s?\s*(?:$|[:.\d])"
_QUESTION = re.compile(any_spelling("Question") + _ALONE, re.IGNORECASE)
_ANSWER = re.compile(
    rf"{ANSWER}(?:{_ALONE}|.{{,9}}{any_spelling('Exercise', 'Question')})", re.IGNORECASE
)


class _Cutter:
    """Reads cells in order, and knows the section and slide that the next one falls in."""

    def __init__(self, lesson: Lesson, *, by_heading: bool) -> None:
        self.lesson, self.by_heading = lesson, by_heading
        self.deck = Deck(Slide(self_contained(lesson.title, [])), [])
        self.section = OPENING
        self.step = 0
        self.wants_slide = True
        self.ids = set(lesson.sections)

    def read(self, cell: Cell) -> None:
        self.cell, self.labels = cell, _labels(cell)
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
        """A slide without an id has its title's, which must not be taken for its section's."""
        labels, self.labels = self.labels, {}
        name = labels.get("id") or "-".join(slug(plain(title)).split("-")[:_ID_WORDS]) or "slide"
        name = free_name(f"{name}-slide" if name in self.lesson.sections else name, self.ids)
        self.ids.add(name)
        point = list(tidied(Markdown.of(labels["point"]).blocks())) if "point" in labels else []
        needs = tuple(labels.get("needs", ()))
        self.deck.slides.append(
            Slide(title, section=self.section, id=name, needs=needs, point=point)
        )
        self.step, self.wants_slide = 0, False

    def _add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if self.wants_slide:
                self._open(line() if self.deck.slides else self.deck.front.title)
            self.step += block.step
            before = self._last.blocks[-1] if self._last.blocks else None
            answer = block.answer or "solution" in self.cell.tags or _leads_answer(block)
            if before and answer and not before.answer:  # It waits for a key press.
                self.step = max(self.step, before.step + 1)
            answer |= bool(before and before.answer)
            self._last.blocks.append(replace(block, step=self.step, answer=answer))


def _labels(cell: Cell) -> dict[str, Any]:
    labels = cell.raw.metadata.get("svmcourse", {}).get("slide", {})
    kinds = {"id": str, "needs": list, "point": str}
    if not isinstance(labels, dict) or not all(
        isinstance(value, kinds.get(key, ())) for key, value in labels.items()
    ):
        raise CourseError(
            f'{cell.place}: write "slide" in its metadata as '
            '{"id": "name", "needs": ["other"], "point": "A sentence."}, or with fewer keys.'
        )
    return labels


def asks(title: Node) -> bool:
    """Whether a title is that of a question for the room."""
    return bool(_QUESTION.match(plain(title)))


def _leads_answer(block: Block) -> bool:
    """Whether a paragraph or a box opens with a bold or italic "Answer" or "Solution"."""
    if not isinstance(block, Prose):
        return False
    lead = "".join(map(plain, find(block.node, "strong", "em")[:1]))
    return bool(_ANSWER.match(lead)) and plain(block.node).lstrip().startswith(lead)


def _answer_step(slide: Slide) -> float:
    """Unless its answer is marked, a question's is what its last key press shows."""
    last = max((b.step + len(getattr(b, "stages", ())[1:]) for b in slide.blocks), default=0)
    if not (asks(slide.title) and last) or slide.blocks[-1].answer:
        return math.inf
    if last > slide.blocks[-1].step:  # It is the last stage of a figure.
        slide.blocks.append(Prose(paragraph(), step=last))
    return last


def mark_answers(slides: list[Slide]) -> None:
    """Mark what titles make an answer. One headed "Solution" lasts until a heading as high."""
    level = ""
    for slide in slides:
        tag, named = slide.title.tag or "h6", _ANSWER.match(plain(slide.title))
        if not level or (slide.title.children and tag <= level):
            # "Solution: a kernel" may well head the rest of a lecture.
            level = tag if named and not named[0].endswith(":") else ""
        step = 0 if level or named else _answer_step(slide)
        slide.blocks = [replace(b, answer=b.answer or b.step >= step) for b in slide.blocks]


def cut(lesson: Lesson, *, by_heading: bool = False) -> Deck:
    """The deck of a notebook. With ``by_heading``, its text is shown even if it has marks."""
    by_heading |= not any(cell.mark in NEW_SLIDE for cell in lesson.cells)
    cutter = _Cutter(lesson, by_heading=by_heading)
    for cell in lesson.cells:
        cutter.read(cell)
    deck = cutter.deck
    mark_answers(deck.slides)
    if by_heading or not lesson.woven:
        room = 1 if by_heading else _MARKED_ROOM
        deck.slides = [page for slide in deck.slides for page in continued(slide, room)]
    for slide in deck.slides:
        slide.cover = not slide.blocks
    return deck
