"""``svmcourse slides --list``: ids and durations, without running anything."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten

from ..._utils.words import speaking, tr
from ..markdown.blocks import Prose
from ..markdown.tree import MATHS, Node, plain
from ..notebook.lesson import read_source
from ._deck import Slide
from ._stock import Stock, figures_on
from .duration import METHOD, deck_minutes, slide_minutes
from .lecture import Shelf, assemble
from .meeting import Excerpt, Meeting


def duration(meeting: Meeting) -> str:
    """The estimate for a meeting, set against its slot."""
    minutes = round(deck_minutes(assemble(meeting, read_source)))
    if meeting.minutes is None:
        return f"about {minutes} min"
    over = f", {minutes - meeting.minutes:g} too many" if minutes > meeting.minutes else ""
    return f"about {minutes} min of {meeting.minutes:g}{over}"


def _words(node: Node) -> str:
    if node.type in MATHS:
        return f"${node.content}$"
    return "".join(map(_words, node.children)) if node.children else plain(node)


def _row(number: int, name: str, slide: Slide, indent: int = 6) -> Iterator[str]:
    text = _words(slide.title)
    if text in ("", tr("Question")):
        text = next((_words(b.node) for b in slide.blocks if isinstance(b, Prose)), text)
    place = f"slide {number}" if number else ""
    yield f"{' ' * indent + name:32} {place:9} {slide_minutes(slide):3.0f} min  {shorten(text, 70)}"
    yield from (f"{'':8}{figure:24} figure" for figure in figures_on(slide) if figure != name)


def _excerpt_lines(stock: Stock, numbered: list[tuple[int, Slide]]) -> Iterator[str]:
    for name, group in groupby(numbered, lambda pair: pair[1].section):
        own = list(group)
        if name and stock.lesson.title.children:
            minutes = sum(slide_minutes(slide) for _, slide in own)
            count = f"{len(own)} slide{'' if len(own) == 1 else 's'}"
            heading = _words(stock.lesson.sections[name])
            yield f"    {name:28} {count:9} {minutes:3.0f} min  {heading}"
        for number, slide in own:
            yield from _row(number, slide.id or "(cover)" * slide.cover, slide)


def _others(stock: Stock) -> Iterator[str]:
    """What a plan can take, though the file's own deck lacks it."""
    shown = {i for s in stock.deck.slides for i in (s.id, s.section, *figures_on(s))}
    others = {name: own for name, own in stock.slides.items() if own and name not in shown}
    yield from ["    Not in this deck, but a plan can take them:"] * bool(others)
    for name, own in others.items():
        if name in stock.lesson.sections:
            minutes = sum(map(slide_minutes, own))
            yield f"{'':6}{name:36} {minutes:3.0f} min  the text of that section"
        else:
            yield next(_row(0, name, own[0]))


def listing(meetings: list[Meeting]) -> str:
    """Each meeting's slides, numbered, under their files and sections."""
    lines, shelf = [], Shelf()
    for meeting in meetings:
        title = _words(assemble(meeting, read_source).front.title)
        lines.append(f"{meeting.name}: {title} ({duration(meeting)})")
        number, last = 2, meeting.name
        with speaking(meeting.lang):
            for item, slides in shelf.shown(meeting):
                numbered, number = list(enumerate(slides, number)), number + len(slides)
                if not isinstance(item, Excerpt):
                    lines += [r for n, s in numbered for r in _row(n, item.role, s, indent=2)]
                    last = ""
                    continue
                stock = shelf[item.source]
                lines += [f"  {stock.lesson.path.stem}"] * (stock.lesson.path.stem != last)
                last = stock.lesson.path.stem
                lines += _excerpt_lines(stock, numbered)
                lines += _others(stock) if meeting.known is None else []
        lines.append("")
    return "\n".join([*lines, f"Estimates count {METHOD}."])
