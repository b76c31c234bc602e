"""``svmcourse slides --list``: section ids and durations, without running anything."""

from itertools import groupby

from ..markdown.tree import plain
from ..notebook.lesson import read_source
from .cut import cut, section_slides
from .duration import METHOD, deck_minutes, slide_minutes
from .lecture import Meeting, Part, assemble


def duration(meeting: Meeting) -> str:
    """The estimate for a meeting, set against its slot."""
    minutes = round(deck_minutes(assemble(meeting, read_source)))
    if meeting.minutes is None:
        return f"about {minutes} min"
    over = f", {minutes - meeting.minutes:g} too many" if minutes > meeting.minutes else ""
    return f"about {minutes} min of {meeting.minutes:g}{over}"


def _part_lines(part: Part) -> list[str]:
    lesson = read_source(part.path)
    slides = section_slides(lesson, part.sections) if part.sections else cut(lesson).slides
    lines = []
    for name, group in groupby(slides, lambda slide: slide.section):
        own = list(group)
        minutes = sum(map(slide_minutes, own))
        count = f"{len(own):2} slide{' ' if len(own) == 1 else 's'}"
        lines.append(f"    {name:26} {count} {minutes:3.0f} min  {plain(lesson.sections[name])}")
    return lines


def listing(meetings: list[Meeting]) -> str:
    """Each meeting, with those of its sections that have slides."""
    lines = []
    for meeting in meetings:
        title = plain(assemble(meeting, read_source).front.title)
        lines.append(f"{meeting.name}: {title} ({duration(meeting)})")
        for part in meeting.parts:
            lines += [f"  {part.path.stem}"] * (part.path.stem != meeting.name) + _part_lines(part)
        lines.append("")
    return "\n".join([*lines, f"Estimates count {METHOD}."])
