"""Which of our chapters and boxes an edition keeps, and how it groups them."""

import json
import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..._utils.words import spellings
from .._contents import PAGE_FOLDERS, Part, listed_parts, number_of
from .._packing import originals
from ..course import Course, enclosing_course

#: The titles in the full course, which ``scripts/list_originals.py`` writes. An edition needs them
#: for the very chapters that it does not have.
CATALOGUE = Path(__file__).with_name("catalogue.json")
_DECIDING = ("_toc.yml", "_config.yml", "chapters/**/*.ipynb", "labs/*.ipynb", "appendices/*")


class Chapter(NamedTuple):
    """One of ours. ``boxes`` gives the name, if it has one, of each such as "Theorem 6.4"."""

    stem: str
    title: str
    part: str
    boxes: dict[str, str]


@cache
def full_course() -> dict[int, Chapter]:
    """Our chapters, by number."""
    return {int(row[0][:2]): Chapter(*row) for row in json.loads(CATALOGUE.read_bytes())}


@dataclass(frozen=True, eq=False)
class Scope:
    """An edition's contents, beside those of the full course."""

    root: Path
    parts: list[Part]
    chapters: list[Path]
    #: Those of our chapters that it lists, by number.
    ours: dict[int, Path]
    #: What it lacks, as "Chapter 9", "Theorem 9.7" and, for an appendix or a lab, its name.
    absent: frozenset[str]

    @property
    def lacks_chapters(self) -> bool:
        """Whether it has some of our chapters, but not all."""
        return 0 < len(self.ours) < len(full_course())

    @cached_property
    def has_our_parts(self) -> bool:
        """Whether "Part II" means here what it does in the full course."""
        numerals = {path: part.numeral for part in self.parts for path in part.pages}
        ours = full_course().items()
        return all(n in self.ours and numerals.get(self.ours[n]) == one.part for n, one in ours)

    def is_ours(self, path: Path) -> bool:
        """Whether we wrote a page, whatever the edition has changed in it."""
        path = path.resolve()
        return path in self.ours.values() or any(path == self.root / n for n in originals())


def scope_of(course: Course) -> Scope:
    """The scope of a course, as its files are now."""
    root = course.root.resolve()
    files = (path for kind in _DECIDING for path in root.glob(kind) if path.is_file())
    states = ((path, path.stat()) for path in files)
    return _scope(root, frozenset((path, at.st_mtime_ns, at.st_size) for path, at in states))


def scope_around(path: Path) -> Scope | None:
    """The scope of the course in which a file lies where the pages do."""
    course, path = enclosing_course(path.parent), path.resolve()
    if course and path.is_relative_to(course.root):
        top = path.relative_to(course.root).parts[0]
        return scope_of(course) if top in ("index.ipynb", *PAGE_FOLDERS) else None
    return None


@lru_cache(maxsize=4)
def _scope(root: Path, _files: object) -> Scope:
    course, ours, absent = Course(root), {}, set()
    chapters = course.chapters
    for number, chapter in full_course().items():
        lacking = {f"Chapter {number}", *chapter.boxes}
        for path in (path for path in chapters if number_of(path.relative_to(root)) == number):
            text = path.read_text(encoding="utf-8", errors="replace")
            # A lecturer may rename our chapter, or give its number to one of their own.
            leads = (f"**{label} ({name})" for label, name in chapter.boxes.items())
            if path.stem == chapter.stem or any(lead in text for lead in leads):
                ours[number] = path
                lacking &= {label for label in chapter.boxes if not _has_box(text, label)}
        absent |= lacking
    parts = listed_parts(root, pages := course.pages)
    others = (root / name for name in originals() if name.startswith(("appendices/", "labs/")))
    absent |= {path.stem for path in others if path not in pages}
    return Scope(root, parts, chapters, ours, frozenset(absent if ours else ()))


def _has_box(stored: str, label: str) -> bool:
    """Whether a notebook's file has a box, under its name in any language."""
    kind, number = label.split()
    words = {form for word in spellings(kind) for form in (word, json.dumps(word)[1:-1])}
    either = "|".join(map(re.escape, words))
    return re.search(rf"\*\*(?:{either})\s{re.escape(number)}(?!\w)", stored) is not None
