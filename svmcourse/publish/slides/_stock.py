"""All that a plan can take from a file, by id: sections, slides, figures, exercises, questions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from ..._utils.content import QUIZ
from ..._utils.errors import CourseError
from ..._utils.words import tr
from ...exercises import read_questions
from ..markdown.blocks import Block, Picture, Prose
from ..markdown.tree import Node, box_lead, line, paragraph, plain, split_lead
from ..notebook.lesson import Cell, Lesson, free_name
from ._blocks import code_blocks, node_blocks, self_contained
from ._continuing import continued
from ._deck import Slide
from ._quiz import question_slide
from .cut import asks, cut

#: The ids of a chapter's own summary and sources.
CLOSING = ("recap", "references")

_NUMBER = re.compile(r"\s*(\w*\d(?:\.\d+[a-z]?)*)")


class Stock:
    """``deck`` is the file's own, and ``slides`` gives the slides for each id, in its order."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.deck = cut(lesson)

    @cached_property
    def slides(self) -> dict[str, list[Slide]]:
        """A section that has no marked slide is cut at its headings."""
        sections = self.lesson.sections
        found = {name: [s for s in self.deck.slides if s.section == name] for name in sections}
        for slide in self.deck.slides:
            found.setdefault(slide.id, []).append(slide)
        bare = {name for name in sections if not found[name]}
        for slide in cut(self.lesson, by_heading=True).slides if bare else ():
            if slide.section in bare:
                found[slide.section].append(replace(slide, id=""))
        for name, slides in self._extras():
            name = free_name(name, found)
            found[name] = [replace(slide, id=name) for slide in slides]
        return found

    def take(self, chosen: Iterable[str] | None, without: Iterable[str]) -> list[Slide]:
        """Copies of some slides, less those and the figures that are dropped."""
        ids = set(without)
        every = self.deck.slides if chosen is None else [s for i in chosen for s in self.slides[i]]
        kept = (_less_figures(s, ids) for s in every if not ids & {s.section, s.id})
        return [slide for slide in kept if slide.blocks or slide.cover]

    def _extras(self) -> Iterator[tuple[str, list[Slide]]]:
        """What no slide of the deck shows alone. Exercises and questions belong to no section."""
        shown = {n: s.title for s in self.deck.slides for n in figures_on(s) if not asks(s.title)}
        heading, exercises = unnumbered(self.lesson.title), 0
        for at, cell in enumerate(self.lesson.cells):
            heading = next((node for node in cell.prose if "section" in node.meta), heading)
            if cell.figure:
                yield cell.figure.name, [_figure(cell, shown.get(cell.figure.name, heading))]
            for box in [] if "solution" in cell.tags else cell.prose:
                if box_lead(box) == "Exercise":
                    exercises += 1
                    number = box_number(box) or str(exercises)
                    yield f"exercise-{number}", _exercise(cell, box)
                    if slides := _solution(self.lesson.cells[at + 1 :], number):
                        yield f"solution-{number}", slides
        path = self.lesson.path
        quiz = path if path.suffix.lower() == ".toml" else path.with_suffix(QUIZ)
        for at, slide in enumerate(questions_of(quiz) if quiz.is_file() else (), 1):
            yield f"question-{at}", [slide]


def questions_of(quiz: Path) -> list[Slide]:
    """A slide for each question of a quiz file."""
    try:
        return [question_slide(question) for question in read_questions(quiz)]
    except ValueError as error:
        raise CourseError(str(error)) from error


def box_number(box: Node) -> str:
    """The "6.2" of a box that opens with "Lemma 6.2 (Scale)."; empty if it has none."""
    found = box_lead(box) and _NUMBER.match(split_lead(plain(box.children[0].children[0]))[2])
    return found[1] if found else ""


def unnumbered(title: Node) -> Node:
    """A chapter's title without its number."""
    first, *rest = title.children or line("").children
    return line(re.sub(r"^\d+\. ", "", first.content), *rest) if first.type == "text" else title


def figures_on(slide: Slide) -> list[str]:
    """The names of a slide's figures."""
    return [b.figure[1] for b in slide.blocks if isinstance(b, Picture) and b.figure]


def _less_figures(slide: Slide, names: set[str]) -> Slide:
    blocks = [b for b in slide.blocks if not names.intersection(figures_on(Slide(blocks=[b])))]
    if len(blocks) < len(slide.blocks) and not any(getattr(b, "stages", ()) for b in blocks):
        # No key press is left idle, but an answer still waits for one.
        steps = sorted({b.step for b in blocks} | {-1 for b in blocks[:1] if b.answer})
        blocks = [replace(block, step=steps.index(block.step)) for block in blocks]
    return replace(slide, blocks=blocks)


def _figure(cell: Cell, title: Node) -> Slide:
    """The caption is the slide's text, so a handout need not add it."""
    pictures = [replace(b, caption=[]) for b in code_blocks(cell, []) if isinstance(b, Picture)]
    blocks: list[Block] = [*pictures, *map(Prose, cell.caption)]
    return Slide(self_contained(title, []), blocks, remarks=cell.named(cell.remarks))


def _exercise(cell: Cell, box: Node) -> list[Slide]:
    """The bold lead is the title. What follows the box in its cell is part of the exercise."""
    remarks = list(cell.remarks)
    opening, *rest = self_contained(box, remarks).children
    lead, *words = opening.children
    after = cell.prose[cell.prose.index(box) + 1 :]
    after = list(takewhile(lambda node: node.type != "heading" and not box_lead(node), after))
    nodes = [paragraph(*words), *rest, *(self_contained(node, remarks) for node in after)]
    *title, last = lead.children
    title.append(line(last.content.rstrip(".: \xa0")) if last.type == "text" else last)
    blocks = [block for node in nodes for block in node_blocks(node)]
    return continued(Slide(line(*title), blocks, remarks=cell.named(remarks)), 1.5)


def _solution(later: list[Cell], number: str) -> list[Slide]:
    """The cells tagged ``solution`` before the next exercise, less any that only call a checker."""
    slide = Slide(line(tr("Solution of Exercise {number}", number=number)))
    for cell in later:
        if "solution" in cell.tags:
            remarks = list(cell.remarks)
            shown = [b for node in cell.prose for b in node_blocks(self_contained(node, remarks))]
            lines = [one for one in cell.source.split("\n") if not re.match(r"check\(.*\)$", one)]
            code = replace(cell, source="\n".join(lines).strip(), outputs=_less_verdicts(cell))
            slide.blocks += [replace(b, answer=True) for b in shown + code_blocks(code, remarks)]
            slide.remarks += cell.named(remarks)
        elif any(box_lead(node) == "Exercise" or "section" in node.meta for node in cell.prose):
            break
    return continued(slide) if slide.blocks else []


def _less_verdicts(cell: Cell) -> list[Block]:
    def is_verdict(block: Block) -> bool:
        nodes = block.node.walk() if hasattr(block, "node") else ()
        return any("svm-feedback" in str(node.attrs.get("class")) for node in nodes)

    return [block for block in cell.outputs if not is_verdict(block)]
