"""Find the slides that a plan shows without what they build on."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..._utils.content import chapter_of
from ..course import Course
from ..markdown.blocks import Prose
from ..markdown.tree import box_lead, plain
from ._deck import Slide
from ._stock import Stock, box_number
from .lecture import Shelf
from .meeting import Excerpt, Meeting

#: A notebook, and the id of a slide or a section in it.
_Key = tuple[Path, str]


def gaps(meetings: list[Meeting], course: Course) -> Iterator[str]:
    """A sentence for each slide that is needed, but is left out or comes too late."""
    shelf = Shelf()
    chapters = {chapter_of(path.name): path for path in course.chapters}
    for meeting in (meeting for meeting in meetings if meeting.known is not None):
        before = [(e, s) for e in meeting.known or () for s in shelf.slides(e)]
        shown = [(e, s) for e, own in shelf.shown(meeting) if isinstance(e, Excerpt) for s in own]
        met = {key for e, s in before for key in _keys(shelf[e.source], s)}
        coming = {key for e, s in shown for key in _keys(shelf[e.source], s)}
        for excerpt, slide in shown:
            stock = shelf[excerpt.source]
            met.update(_keys(stock, slide))
            for path, name in _needs(stock, slide, chapters):
                other = stock if path == stock.lesson.path else shelf[path]
                if (path, name) not in met and other.slides.get(name):
                    met.add((path, name))
                    title = other.lesson.sections.get(name) or other.slides[name][0].title
                    remedy = 'is left out. Add it, or list it under "known"'
                    remedy = "comes later. Move it up" if (path, name) in coming else remedy
                    yield (
                        f'{excerpt.place}: "{slide.id}" builds on "{name}" of {path.stem} '
                        f"({plain(title)}), which {remedy}."
                    )


def _keys(stock: Stock, slide: Slide) -> list[_Key]:
    exercises = (f"exercise-{number}" for lead, number in _boxes(slide) if lead == "Exercise")
    return [(stock.lesson.path, name) for name in (slide.id, slide.section, *exercises)]


def _needs(stock: Stock, slide: Slide, chapters: dict[str, Path]) -> Iterator[_Key]:
    """What its author listed, and the place of each numbered box that its text mentions."""
    path = stock.lesson.path
    for chapter, _, name in (str(need).rpartition("/") for need in slide.needs):
        if owner := chapters.get(chapter) if chapter else path:
            yield owner, name
    if slide.id.startswith("solution-"):
        yield path, slide.id.replace("solution", "exercise", 1)
    text = " ".join(plain(block.node) for block in slide.blocks if isinstance(block, Prose))
    section = ""
    for node in (node for cell in stock.lesson.cells for node in cell.prose):
        section = node.meta.get("section", section)
        if number := box_number(node):
            lead = rf"{re.escape(plain(node).split()[0])}\s{re.escape(number)}(?!\.?\w)"
            if re.search(lead, text):
                holders = (s.id for s in stock.deck.slides if (box_lead(node), number) in _boxes(s))
                is_exercise = box_lead(node) == "Exercise"
                yield path, f"exercise-{number}" if is_exercise else next(holders, section)


def _boxes(slide: Slide) -> list[tuple[str, str]]:
    return [(box_lead(b.node), box_number(b.node)) for b in slide.blocks if isinstance(b, Prose)]
