"""The ``svm-timings`` directive: teaching times, worked out whenever the site is built."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from ..._utils.errors import CourseError
from ..._utils.words import tr
from .._mentions import mentions
from .._packing import originals
from ..course import Course
from ..markdown.tree import MATHS, Node, box_lead, plain
from ..notebook.lesson import read_source
from ..scope.kept import scope_of
from ..slides.duration import METHOD, deck_minutes
from ..slides.lecture import assemble
from ..slides.meeting import Excerpt, Meeting
from ..slides.plan import named_plans, read_plan
from ._anchors import chapter_number


def _number(path: Path) -> str:
    return chapter_number(f"chapters/{path.stem}")


def _name(path: Path, course: Course, built: set[str]) -> str:
    """A file's name. A lab's leads to its page."""
    is_linked = path in course.labs and f"labs/{path.stem}" in built
    return f"[{literal(path.stem)}](/labs/{quote(path.name)})" if is_linked else literal(path.stem)


def _prerequisites(path: Path) -> list[int]:
    """The earlier chapters that a chapter's Objectives box names."""
    prose = (node for cell in read_source(path).cells for node in cell.prose)
    boxes = (plain(node) for node in prose if box_lead(node) == "Objectives")
    targets = (target.partition("-") for box in boxes for _, _, target in mentions(box))
    named = {int(number) for kind, _, number in targets if kind == "chapter"}
    return sorted(number for number in named if number < int(_number(path) or 0))


def literal(text: str) -> str:
    """Markdown that shows exactly this text."""
    return "".join(f"\\{sign}" if sign in "\\`*_[]<>|$&{~" else sign for sign in text)


def as_markdown(node: Node) -> str:
    """A title's words and formulae, for the cell of a table."""
    if node.type in MATHS:
        return f"${node.content}$".replace("\\|", "\\Vert ").replace("|", "\\vert ")
    if node.type == "softbreak":
        return " "
    return literal(node.content) + "".join(map(as_markdown, node.children))


def _size(meeting: Meeting) -> tuple[str, str]:
    """A meeting's title, and the table cells for its slides and minutes."""
    deck = assemble(meeting, read_source)
    return as_markdown(deck.front.title), f"{len(deck.slides) + 1} | {deck_minutes(deck):.0f}"


def chapter_table(course: Course, built: set[str]) -> Iterator[str]:
    """Markdown lines, a row for each chapter. Those that are ``built`` link to their decks."""
    yield from ("| Deck | Slides | Minutes | Needs chapters |", "|---|--:|--:|---|")
    for path in course.chapters:
        title, size = _size(Meeting(path.stem, (Excerpt(path),)))
        if f"chapters/{path.stem}" in built:
            title = f"[{title}](../slides/{quote(path.stem)}.html)"
        yield f"| {title} | {size} | {', '.join(map(str, _prerequisites(path))) or 'none'} |"
    yield from ("", f"The minutes are estimates, which count {METHOD}.")
    if scope_of(course).lacks_chapters:
        yield ""
        yield tr(
            "The plans and commands below are examples, which may name chapters of the full "
            "course that are not in this table."
        )


def plan_table(course: Course, names: list[str], built: set[str]) -> Iterator[str]:
    """Markdown lines, a row for each meeting of these plans."""
    rows, remarks = [], []
    for name in names:
        try:
            meetings = read_plan(named_plans(course)[name], course)
        except (CourseError, KeyError):
            # An edition may have dropped a chapter, and its site must still build.
            remarks += ["", tr("`{plan}` does not match this edition's chapters.", plan=name)]
            continue
        for meeting in meetings:
            title, size = _size(meeting)
            chapters = ", ".join(_number(p) or _name(p, course, built) for p in meeting.notebooks)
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
        ours = (Path(name).stem for name in originals() if name.startswith("plans/"))
        if unknown := set(self.arguments) - {*named_plans(course), *ours}:
            raise self.error(f"There is no plan {min(unknown)}.")
        built = self.env.found_docs if self.env.app.builder.name == "html" else set()
        lines = (
            plan_table(course, self.arguments, built)
            if self.arguments
            else chapter_table(course, built)
        )
        return self.parse_text_to_nodes("\n".join(lines))
