"""Read a lecture plan. docs/lectures.md describes the format."""

import re
import unicodedata
from pathlib import Path

from ..._utils.errors import CourseError, nearest, nearest_file
from ..course import Course, shipped_course
from ..markdown.blocks import Picture
from ..markdown.pictures import picture_of
from ..notebook.lesson import read_source
from ..remarks import remark
from ._entry import Entry, read_entry
from .cut import cut, section_slides
from .lecture import Meeting, Part

VERSION = 1
SUFFIXES = (".yml", ".yaml")

_SHARED = ("title", "author", "date", "logo", "minutes", "content")


def named_plans(course: Course) -> dict[str, Path]:
    """The shipped plans and the course's own, by name."""
    return {
        path.stem: path
        for root in (shipped_course().root, course.root)
        for path in sorted((root / "plans").glob("*"))
        if path.suffix in SUFFIXES
    }


def _file(entry: Entry) -> Path:
    """The file that a plan names, relative to the plan, however its accents are encoded."""
    name = entry.text().replace("\\", "/")
    spellings = (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD")))
    paths = [entry.path.parent / Path(spelling).expanduser() for spelling in spellings]
    for path in paths:
        if path.is_file():
            return path.resolve()
    hint = nearest_file(paths[0]) or "Paths start at the plan."
    raise entry.error(f"there is no {entry.key} {paths[0]}. {hint}")


def _logo(entry: Entry | None) -> Picture | None:
    if entry is None or not entry.text():
        return None
    path = _file(entry)
    logo = picture_of(path.read_bytes(), "Logo")
    if logo is None:
        raise entry.error(f"the logo {path.name} must be a PNG, JPEG, GIF or SVG image.")
    return logo


def _minutes(entry: Entry | None) -> float | None:
    if entry is None or not entry.text():
        return None
    if not re.fullmatch(r"0*[1-9]\d*(\.\d+)?", entry.text()):
        raise entry.error(f'"minutes" must be a number such as 90, not "{entry.text()}".')
    return float(entry.text())


def _chapter(entry: Entry, course: Course) -> Path:
    name = entry.text()
    try:
        return course.chapter(name)
    except CourseError as error:
        raise entry.error(str(error)) from error


def _section_ids(entry: Entry, known: list[str], path: Path) -> list[str]:
    names = []
    for item in entry.items():
        for name in map(str.strip, unicodedata.normalize("NFC", item.text()).split(",")):
            if name not in known:
                hint = nearest(name, known, "sections")
                raise item.error(f'{path.stem} has no section "{name}". {hint}')
            names.append(name)
    return names


def _part(entry: Entry, course: Course) -> Part:
    if entry.is_text:
        if not entry.text().lower().endswith(".ipynb"):
            return Part(_chapter(entry, course))
        return Part(_file(Entry(entry.node, "notebook", entry.path)))
    fields = entry.fields("chapter", "notebook", "sections", "without")
    if ("chapter" in fields) == ("notebook" in fields):
        raise entry.error('give either "chapter" or "notebook" after each dash.')
    path = _chapter(fields["chapter"], course) if "chapter" in fields else _file(fields["notebook"])
    if not fields.keys() & {"sections", "without"}:
        return Part(path)
    lesson = read_source(path)
    known = list(lesson.sections)
    with_slides = list(dict.fromkeys(slide.section for slide in cut(lesson).slides))
    chosen = _section_ids(fields["sections"], known, path) if "sections" in fields else with_slides
    dropped = _section_ids(fields["without"], known, path) if "without" in fields else []
    kept = tuple(name for name in chosen if name not in dropped)
    shown = {slide.section for slide in section_slides(lesson, kept)}
    empty = [name for name in kept if name not in shown]
    if len(empty) == len(kept):
        raise entry.error(
            f"these sections of {path.stem} have no slides. "
            f"`svmcourse slides --list` shows which sections do."
        )
    for name in empty:
        remark(str(entry.error(f'the section "{name}" of {path.stem} has nothing to show.')))
    return Part(path, kept)


def _meeting(name: str, fields: dict[str, Entry], series: str, course: Course) -> Meeting:
    text = {key: fields[key].text() if key in fields else "" for key in ("title", "author", "date")}
    parts = tuple(_part(item, course) for item in fields["content"].items())
    logo, minutes = _logo(fields.get("logo")), _minutes(fields.get("minutes"))
    return Meeting(name, parts, text["title"], series, text["author"], text["date"], logo, minutes)


def read_plan(path: Path, course: Course) -> list[Meeting]:
    """The meetings of a plan, checked against the notebooks without running them."""
    root = read_entry(path)
    # A later version may have keys that this one does not know, so its number is read first.
    if (version := root.get("version")) and version.text() not in (f"{VERSION}", f"{VERSION}.0"):
        raise version.error(
            f'this svmcourse reads plans of version {VERSION}, not "{version.text()}". '
            "Correct the number or upgrade svmcourse."
        )
    plan = root.fields(*_SHARED, "meetings", "version")
    if ("content" in plan) == ("meetings" in plan):
        raise root.error('give either "content", for one deck, or "meetings", for several.')
    if "content" in plan:
        return [_meeting(path.stem, plan, "", course)]
    series = plan.pop("title").text() if "title" in plan else ""
    meetings = []
    for number, entry in enumerate(plan["meetings"].items(), 1):
        fields = plan | entry.fields(*_SHARED)
        if "content" not in fields:
            raise entry.error(f'meeting {number} has no "content".')
        meetings.append(_meeting(f"{path.stem}-{number:02}", fields, series, course))
    return meetings
