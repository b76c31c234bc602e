"""The ``svm-timings`` directive: teaching times, worked out whenever the site is built."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from ..._utils.errors import CourseError
from ..course import Course
from ..markdown.tree import MATHS, Node, box_lead, plain
from ..notebook.lesson import read_source
from ..slides.duration import METHOD, deck_minutes
from ..slides.lecture import assemble
from ..slides.meeting import Excerpt, Meeting
from ..slides.plan import named_plans, read_plan
from ._anchors import chapter_number, mentions


def _number(path: Path) -> str:
    return chapter_number(f"chapters/{path.stem}")


def _prerequisites(path: Path) -> list[int]:
    """The earlier chapters that a chapter's Objectives box names."""
    prose = (node for cell in read_source(path).cells for node in cell.prose)
    boxes = (plain(node) for node in prose if box_lead(node) == "Objectives")
    targets = (target.partition("-") for box in boxes for _, _, target in mentions(box))
    named = {int(number) for kind, _, number in targets if kind == "chapter"}
    return sorted(number for number in named if number < int(_number(path) or 0))


def _literal(text: str) -> str:
    return "".join(f"\\{sign}" if sign in "\\`*_[]<>|$&{~" else sign for sign in text)


def _markdown(node: Node) -> str:
    """A title's words and formulae, for the cell of a table."""
    if node.type in MATHS:
        return f"${node.content}$".replace("\\|", "\\Vert ").replace("|", "\\vert ")
    return _literal(node.content) + "".join(map(_markdown, node.children))


def _size(meeting: Meeting) -> tuple[str, str]:
    """A meeting's title, and the table cells for its slides and minutes."""
    deck = assemble(meeting, read_source)
    return _markdown(deck.front.title), f"{len(deck.slides) + 1} | {deck_minutes(deck):.0f}"


def chapter_table(course: Course, built: set[str]) -> Iterator[str]:
    """Markdown lines, a row for each chapter. Those that are ``built`` link to their decks."""
    yield from ("| Deck | Slides | Minutes | Needs chapters |", "|---|--:|--:|---|")
    for path in course.chapters:
        title, size = _size(Meeting(path.stem, (Excerpt(path),)))
        if f"chapters/{path.stem}" in built:
            title = f"[{title}](../slides/{quote(path.stem)}.html)"
        yield f"| {title} | {size} | {', '.join(map(str, _prerequisites(path))) or 'none'} |"
    yield from ("", f"The minutes are estimates, which count {METHOD}.")


def plan_table(course: Course, names: list[str]) -> Iterator[str]:
    """Markdown lines, a row for each meeting of these plans."""
    rows, remarks = [], []
    for name in names:
        try:
            meetings = read_plan(named_plans(course)[name], course)
        except CourseError:
            # An edition may have dropped a chapter, and its site must still build.
            remarks += ["", f"`{name}` does not match this edition's chapters: `--list` says why."]
            continue
        for meeting in meetings:
            title, size = _size(meeting)
            chapters = ", ".join(_number(p) or _literal(p.stem) for p in meeting.notebooks)
            slot = f"{meeting.minutes:g}" if meeting.minutes else ""
            rows.append(f"| {title} | {chapters} | {size} | {slot} |")
    if rows:
        yield from ("| Meeting | Chapters | Slides | Minutes | Slot |", "|---|---|--:|--:|--:|")
    yield from (*rows, *remarks)


class TimingsDirective(SphinxDirective):
    """A table of the plans that it names, or else of the chapters."""

    optional_arguments = 9

    def run(self) -> list[nodes.Node]:
        course = Course(Path(self.env.srcdir))
        if unknown := set(self.arguments) - set(named_plans(course)):
            raise self.error(f"There is no plan {min(unknown)}.")
        built = self.env.found_docs if self.env.app.builder.name == "html" else set()
        lines = (
            plan_table(course, self.arguments) if self.arguments else chapter_table(course, built)
        )
        return self.parse_text_to_nodes("\n".join(lines))
