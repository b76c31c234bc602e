"""A class meeting: which slides of which notebooks it shows, and the deck that they make."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ..markdown.blocks import Picture
from ..markdown.tree import branch, line
from ..notebook.lesson import Lesson
from ._deck import Deck, Slide
from .cut import cut, section_slides

LICENCE = "https://creativecommons.org/licenses/by/4.0/"


@dataclass(frozen=True)
class Part:
    """A notebook's sections in the order to show them; None is the whole notebook."""

    path: Path
    sections: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Meeting:
    """One deck. ``name`` is its file's stem, and ``minutes`` the length of its slot."""

    name: str
    parts: tuple[Part, ...]
    title: str = ""
    series: str = ""
    author: str = ""
    date: str = ""
    logo: Picture | None = None
    minutes: float | None = None


def assemble(meeting: Meeting, load: Callable[[Path], Lesson]) -> Deck:
    """The deck of a meeting. ``load`` reads a notebook, with or without its outputs."""
    lessons = {path: load(path) for path in dict.fromkeys(part.path for part in meeting.parts)}
    sources = {path: cut(lesson) for path, lesson in lessons.items()}
    first = sources[meeting.parts[0].path].front
    front = first if len(sources) == 1 else Slide(first.title)
    if meeting.title:
        front = replace(front, title=line(meeting.title))
    deck = Deck(front, [], meeting.series, meeting.author, meeting.date, meeting.logo)
    licence = branch("link", "a", line("CC BY 4.0").children, attrs={"href": LICENCE})
    deck.credit = line(
        "Adapted from “Support Vector Machines and Kernel Methods” by the svmcourse authors, under ",
        licence,
        " (creativecommons.org/licenses/by/4.0). Slides were selected, reordered or added.",
    )
    covered = set()
    for part in meeting.parts:
        source = sources[part.path]
        if len(sources) > 1 and part.path not in covered:
            covered.add(part.path)
            deck.slides.append(replace(source.front, cover=True, role="part"))
        if part.sections is None:
            deck.slides += source.slides
        else:
            deck.slides += section_slides(lessons[part.path], part.sections)
    return deck
