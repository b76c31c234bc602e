"""Make one lecture of a meeting's excerpts, with its outline and summary."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import nbformat

from ..._utils.errors import CourseError
from ..._utils.words import language, speaking, tr
from ..markdown.blocks import Picture, Prose, Widget
from ..markdown.tree import Node, branch, line, paragraph, plain
from ..notebook.lesson import OPENING, Lesson, read, read_source
from ..remarks import remark
from ._answers import answer_step
from ._blocks import self_contained
from ._continuing import further
from ._credit import credit
from ._deck import Deck, Slide
from ._stock import CLOSING, Stock, unnumbered
from ._written import Written
from .cut import asks, mark_answers
from .meeting import Added, Excerpt, Meeting

_POINTS_A_SLIDE = 8


@lru_cache(maxsize=64)
def _shared_stock(lesson: Lesson, _language: str) -> Stock:
    """One command checks, times and lists a plan, and each needs the same notebooks cut."""
    return Stock(lesson)


class Shelf(dict[Path | Written, Stock]):
    """The stock of each source, read once. ``load`` reads a notebook, with or without outputs."""

    def __init__(self, load: Callable[[Path], Lesson] = read_source) -> None:
        self.load = load

    def __missing__(self, source: Path | Written) -> Stock:
        if isinstance(source, Written):
            lesson = source.lesson()
        elif source.suffix.lower() == ".toml":
            lesson = read(nbformat.v4.new_notebook(), source)
        elif self.load is read_source:
            return self.setdefault(source, _shared_stock(read_source(source), language()))
        else:
            lesson = self.load(source)
        return self.setdefault(source, Stock(lesson))

    def slides(self, excerpt: Excerpt, *, closing: bool = True) -> list[Slide]:
        """What an excerpt shows. Without ``closing``, a whole chapter lacks its last slides."""
        stock = self[excerpt.source]
        if excerpt.cover:
            return [replace(stock.deck.front, cover=True, role="part")]
        is_cut_short = not closing and excerpt.chosen is None and stock.lesson.woven
        slides = stock.take(excerpt.chosen, excerpt.without + CLOSING * is_cut_short)
        if excerpt.text:
            own = self.slides(Excerpt(excerpt.text))
            caption = [block.node for block in slides[0].blocks if isinstance(block, Prose)]
            pictures = [
                replace(b, caption=caption) for b in slides[0].blocks if isinstance(b, Picture)
            ]
            title = own[0].title if own[0].title.children else slides[0].title
            blocks = [*pictures, *own[0].blocks]
            own[0] = replace(own[0], title=title, blocks=blocks, cover=False)
            slides = [replace(slide, id=slides[0].id, section="") for slide in own]
        if slides and excerpt.title:
            slides[0].title = line(excerpt.title)
            mark_answers(slides[:1])
        if slides and excerpt.notes:
            slides[0].notes = [*slides[0].notes, *_prose(excerpt.notes)]
        return slides

    def shown(self, meeting: Meeting) -> Iterator[tuple[Excerpt | Added, list[Slide]]]:
        """Each item of a meeting with its slides."""
        items = meeting.items
        closing = not any(isinstance(item, Added) and item.role == "summary" for item in items)
        excerpts = {e: self.slides(e, closing=closing) for e in items if isinstance(e, Excerpt)}
        points: list[list[Node]] = []
        for item in items:
            if isinstance(item, Excerpt):
                points += self._points(item, excerpts[item])
                yield item, excerpts[item]
            elif item.role == "summary":
                if not points:
                    remark(f'{item.place}: nothing to sum up. Give some items above it a "point".')
                yield item, _summary(item.title or tr("Summary"), points)
                points = []
            elif item.role == "outline":
                parts = [line(p.title) for p in items if isinstance(p, Added) and p.role == "part"]
                if not (topics := parts or self._topics(excerpts)):
                    raise CourseError(
                        f'{item.place}: nothing to outline. Add lines such as "- part: Margins".'
                    )
                block = _list("ol", ([entry] for entry in topics))
                yield item, [Slide(line(item.title or tr("Outline")), [block], role="outline")]
            else:
                title = line(item.title or _pause(item.minutes))
                yield item, [Slide(title, cover=True, role=item.role, minutes=item.minutes)]

    def _points(self, excerpt: Excerpt, slides: list[Slide]) -> Iterator[list[Node]]:
        """The lines for the summary. A section whose key slide is not shown has a slide's title."""
        if excerpt.point:
            yield from filter(None, [_prose(excerpt.point)])
            return
        stock = self[excerpt.source]
        keyed = {slide.section for slide in stock.deck.slides if slide.point}
        if not keyed and isinstance(excerpt.source, Path):
            keyed = set(stock.lesson.sections) - {OPENING}
        for section in dict.fromkeys(slide.section for slide in slides):
            own = [s for s in slides if s.section == section and not asks(s.title)]
            stated = (s for s in own if not any(isinstance(b, Widget) for b in s.blocks))
            stated = (s for s in stated if answer_step(s) > 0)
            titles = [[paragraph(*s.title.children)] for s in stated if s.title.children]
            yield from [s.point for s in own if s.point] or titles[: section in keyed]

    def _topics(self, excerpts: dict[Excerpt, list[Slide]]) -> list[Node]:
        """For a lecture without parts: its notebooks, or the sections of its only one."""
        shown = [(self[e.source].lesson, s) for e, slides in excerpts.items() for s in slides]
        shown = [(one, s) for one, s in shown if one.title.children and s.section]
        titles = dict.fromkeys(lesson.title for lesson, _ in shown)
        if len(titles) == 1:
            inner = (pair for pair in shown if pair[1].section != OPENING)
            titles = {one.sections[s.section]: None for one, s in inner if s.id not in CLOSING}
        return [line(*unnumbered(title).children) for title in titles]


def _prose(written: Written) -> list[Node]:
    nodes = []
    for cell in written.lesson().cells:
        nodes += [self_contained(node, cell.remarks) for node in cell.prose]
        for text in cell.named(cell.remarks):
            remark(text)
    return nodes


def _pause(minutes: float) -> str:
    return tr("Break: {minutes} min", minutes=f"{minutes:g}") if minutes else tr("Break")


def _list(tag: str, entries: Iterable[list[Node]]) -> Prose:
    kind = "ordered_list" if tag == "ol" else "bullet_list"
    return Prose(branch(kind, tag, (branch("list_item", "li", entry) for entry in entries)))


def _summary(title: str, points: list[list[Node]]) -> list[Slide]:
    """As few slides as hold the points, equally full."""
    points = list({"".join(map(plain, point)): point for point in points}.values())
    size = math.ceil(len(points) / math.ceil(len(points) / _POINTS_A_SLIDE)) if points else 1
    return [
        Slide(further(line(title)) if at else line(title), [_list("ul", points[at : at + size])])
        for at in range(0, len(points), size)
    ]


def assemble(meeting: Meeting, load: Callable[[Path], Lesson]) -> Deck:
    """The deck of a meeting. ``load`` reads a notebook, with or without its outputs."""
    shelf = Shelf(load)
    with speaking(meeting.lang):
        slides = [slide for _, own in shelf.shown(meeting) for slide in own]
        fronts = [stock.deck.front for stock in shelf.values() if stock.lesson.title.children]
        front = Slide(next((one.title for one in fronts), line(meeting.name)))
        front.title = line(meeting.title) if meeting.title else front.title
        front.notes = fronts[0].notes if len(fronts) == 1 else []
        front.remarks = [text for stock in shelf.values() for text in stock.deck.front.remarks]
        is_whole = any(meeting.items == (Excerpt(path),) for path in meeting.notebooks)
        thanks = credit((stock.lesson for stock in shelf.values()), whole=is_whole)
    return Deck(front, slides, meeting.series, meeting.author, meeting.date, meeting.logo, thanks)
