"""Read a lecture plan. docs/lectures.md describes the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..._utils.words import known_language
from ..course import Course, shipped_course
from ..markdown.blocks import Picture
from ..markdown.pictures import picture_of
from ._entry import Entry, read_entry
from ._items import Items, file_of, minutes_of
from .lecture import Shelf
from .meeting import Added, Excerpt, Meeting

VERSION = 2
SUFFIXES = (".yml", ".yaml")

_SHARED = ("title", "author", "date", "logo", "minutes", "lang", "known", "content")
_KEYS_OF_VERSION_1 = {"chapter", "notebook", "sections", "without"}


def named_plans(course: Course) -> dict[str, Path]:
    """The shipped plans and the course's own, by name."""
    return {
        path.stem: path
        for root in (shipped_course().root, course.root)
        for path in sorted((root / "plans").glob("*"))
        if path.suffix in SUFFIXES
    }


def _logo(entry: Entry | None) -> Picture | None:
    if entry is None or not entry.text():
        return None
    path = file_of(entry)
    logo = picture_of(path.read_bytes(), "Logo")
    if logo is None:
        raise entry.error(f"the logo {path.name} must be a PNG, JPEG, GIF or SVG image.")
    return logo


def _language(entry: Entry | None, course: Course) -> str:
    if entry is None or not entry.text():
        return course.lang
    try:
        return known_language(entry.text())
    except ValueError as error:
        raise entry.error(str(error)) from error


def _version(entry: Entry | None) -> int:
    number = entry.text().removesuffix(".0") if entry else "1"
    if entry and number not in ("1", "2"):
        raise entry.error(
            f'this svmcourse reads plans up to version {VERSION}, not "{entry.text()}". '
            "Correct the number or upgrade svmcourse."
        )
    return int(number)


def _with_covers(items: tuple[Excerpt | Added, ...]) -> Iterator[Excerpt | Added]:
    """Version 1 has no parts. Where it draws on several notebooks, each has a cover."""
    waiting = Meeting("", items).notebooks
    waiting = waiting if len(waiting) > 1 else []
    for item in items:
        if isinstance(item, Excerpt) and isinstance(item.source, Path) and item.source in waiting:
            waiting.remove(item.source)
            yield Excerpt(item.source, cover=True)
        yield item


def read_plan(path: Path, course: Course) -> list[Meeting]:
    """The meetings of a plan, checked against the notebooks without running them."""
    root = read_entry(path)
    # A later version may have keys that this one does not know, so its number is read first.
    version = _version(root.get("version"))
    plan = root.fields(*_SHARED, "meetings", "version")
    if ("content" in plan) == ("meetings" in plan):
        raise root.error('give either "content", for one deck, or "meetings", for several.')
    several = "meetings" in plan
    series = plan.pop("title").text() if several and "title" in plan else ""
    reader, meetings = Items(course, Shelf()), []
    seen = list(reader.read(plan.pop("known"))) if "known" in plan else []
    for number, entry in enumerate(plan["meetings"].items() if several else [root], 1):
        fields = plan | entry.fields(*_SHARED) if several else plan
        if "content" not in fields:
            raise entry.error(f'meeting {number} has no "content".')
        items = tuple(reader.read(fields["content"]))
        if not any(isinstance(item, Excerpt) for item in items):
            raise fields["content"].error("there are no slides here. Add a chapter, as in - 6.")
        seen += reader.read(fields["known"]) if "known" in fields else []
        text = {key: fields[key].text() for key in ("title", "author", "date") if key in fields}
        meetings.append(
            Meeting(
                f"{path.stem}-{number:02}" if several else path.stem,
                items,
                series=series,
                logo=_logo(fields.get("logo")),
                minutes=minutes_of(fields.get("minutes")),
                lang=_language(fields.get("lang"), course),
                known=tuple(item for item in seen if isinstance(item, Excerpt)),
                **text,
            )
        )
        seen += items
    if version == 1 and reader.keys <= _KEYS_OF_VERSION_1:
        return [replace(one, items=tuple(_with_covers(one.items))) for one in meetings]
    return meetings
