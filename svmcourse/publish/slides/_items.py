"""Read the items of a plan's ``content``."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import get_args

from ..._utils.errors import CourseError, guess, nearest, nearest_file
from ..course import Course
from ..markdown.pictures import local_file
from ..remarks import remark
from ._entry import BLOCK, Entry
from ._stock import figures_on
from ._written import Written
from .lecture import Shelf
from .meeting import Added, Excerpt, Role

_FILES = {".ipynb": "notebook", ".md": "markdown", ".toml": "quiz"}
_NUMBERED = ("figure", "exercise", "solution", "question")
_SOURCES = ("chapter", *_FILES.values(), *_NUMBERED, "slide")
_ROLES: tuple[Role, ...] = get_args(Role)
_OPTIONS = ("sections", "slides", "without", "title", "notes", "point")
#: What may stand beside each kind of item, if that is not every option.
_KEYS = {
    **dict.fromkeys(_NUMBERED, _OPTIONS[2:]),
    **{"figure": ("slide", *_OPTIONS[2:]), "part": ("content",), "break": ("title",)},
    **{"outline": (), "summary": ()},
}
_SWITCHES = ("true", "false", "yes", "no", "on", "off")
_PICK = 'To pick from a chapter, write "- chapter: 6" and under it, with no dash, "slides: [ids]".'


def file_of(entry: Entry) -> Path:
    """The file that a plan names, relative to the plan, however its accents are encoded."""
    name = Path(entry.text().replace("\\", "/")).expanduser()
    if found := local_file(str(name), entry.path.parent):
        return found.resolve()
    path = entry.path.parent / name
    hint = nearest_file(path) or "Paths start at the plan."
    raise entry.error(f"there is no {entry.key} file {path}. {hint}")


def minutes_of(entry: Entry | None) -> float | None:
    """A length of time, if one is given."""
    if entry is None or not entry.text():
        return None
    if not (number := re.fullmatch(r"(0*[1-9]\d*(?:\.\d+)?) *(min(ute)?s?)?", entry.text())):
        raise entry.error(f'"{entry.key}" must be a number such as 90, not "{entry.text()}".')
    return float(number[1])


@dataclass
class Items:
    """Checks each item against its source, which it does not run, and notes the ``keys`` used."""

    course: Course
    shelf: Shelf
    keys: set[str] = field(default_factory=set)

    def read(self, content: Entry) -> Iterator[Excerpt | Added]:
        """The items of a list, and after a part those of its own ``content``."""
        for entry in content.items():
            if entry.is_text:
                yield self._word(entry)
                continue
            kind = _kind(entry)
            fields = entry.fields(kind, *_KEYS.get(kind, _OPTIONS))
            self.keys.update(fields)
            if kind in _ROLES:
                yield _added(kind, fields)
                yield from self.read(fields["content"]) if "content" in fields else ()
            else:
                yield self._excerpt(kind, fields, entry)

    def _word(self, entry: Entry) -> Excerpt | Added:
        """A file, a chapter, or a word such as "break" that names no chapter."""
        word = entry.text()
        kind = _FILES.get(Path(word).suffix.lower(), "chapter")
        self.keys.add(kind)
        try:
            return self._excerpt(kind, {kind: replace(entry, key=kind)}, entry)
        except CourseError:
            if role := next((role for role in _ROLES[1:] if role == word.lower()), None):
                self.keys.add(role)
                return Added(role, place=entry.place)
            if kind == "chapter" and (hint := guess(word, _ROLES[1:]) or self._owner(word)):
                raise entry.error(f'there is no chapter "{word}". {hint}') from None
            raise

    def _owner(self, name: str) -> str:
        """Advice for an id that stands without its chapter, or under another."""
        likely = (p for p in self.course.chapters if f'"{name}"'.encode() in p.read_bytes())
        found = islice((path for path in likely if name in self.shelf[path].slides), 3)
        owners = " or ".join(f'"- chapter: {path.stem}"' for path in found)
        return f'For that, write {owners}, then "slides: {name}".' if owners else ""

    def _chapter(self, entry: Entry, name: str) -> Path:
        try:
            return self.course.chapter(name)
        except CourseError as error:
            raise entry.error(str(error)) from error

    def _source(self, kind: str, entry: Entry) -> Excerpt:
        if kind == "slide":
            return Excerpt(entry.written())
        if kind == "markdown":
            return Excerpt(Written.of(file_of(entry)))
        if kind == "notebook":
            return Excerpt(file_of(entry))
        if kind == "chapter":
            return Excerpt(self._chapter(entry, entry.text()))
        if kind == "quiz":
            if re.fullmatch(r"\d+\.\d+", entry.text()):
                raise entry.error(f'for one question, write "question: {entry.text()}".')
            is_file = "." in entry.text()
            path = file_of(entry) if is_file else self._chapter(entry, entry.text())
            ids = self.shelf[path].slides
            return Excerpt(path, tuple(i for i in ids if re.fullmatch(r"question-\d+", i)))
        chapter, _, number = entry.text().replace("-", ".").partition(".")
        if not (chapter.isdecimal() and (number if kind == "figure" else number[:1].isdigit())):
            raise entry.error(
                f'write "{kind}: {"06-width" if kind == "figure" else "6.2"}", one to a dash, as '
                "`svmcourse slides 6 --list` numbers them. Of your own notebook, list the id under "
                'its "slides".'
            )
        path = self._chapter(entry, chapter)
        name = {"figure": entry.text(), "question": f"question-{number}"}
        return Excerpt(path, (self._id(entry, name.get(kind, f"{kind}-{entry.text()}"), path),))

    def _id(self, entry: Entry, name: str, source: Path | Written) -> str:
        stock = self.shelf[source]
        if name not in stock.slides:
            kind = name.partition("-")[0]
            alike = [i for i in stock.slides if kind in _NUMBERED and i.startswith(f"{kind}-")]
            hint = f"It has: {', '.join(alike)}." if alike else self._owner(name)
            hint = hint or nearest(name, stock.slides, "ids")
            raise entry.error(f'{stock.lesson.path.stem} has nothing called "{name}". {hint}')
        return name

    def _ids(self, entry: Entry, source: Path | Written) -> Iterator[str]:
        for item in entry.items():
            for name in unicodedata.normalize("NFC", item.text()).split(","):
                yield self._id(item, name.strip(), source)

    def _excerpt(self, kind: str, fields: dict[str, Entry], entry: Entry) -> Excerpt:
        if (own := fields.get("slide")) and re.fullmatch(r"[\w./-]+(, *[\w./-]+)*", own.bare()):
            raise own.error(
                f'"slide" takes Markdown, not an id or a file: quote "{own.text()}" to show it as '
                f"text. {self._owner(own.text()) or _PICK}"
            )
        whole = self._source(kind, fields[kind])
        lists = [fields[key] for key in fields if key in ("sections", "slides")]
        chosen = tuple(name for one in lists for name in self._ids(one, whole.source))
        dropped = self._ids(fields["without"], whole.source) if "without" in fields else ()
        text = {key: fields[key].written() for key in ("slide", "notes", "point") if key in fields}
        excerpt = replace(
            whole,
            chosen=chosen or whole.chosen,
            without=tuple(dropped),
            title=fields["title"].text() if "title" in fields else "",
            text=text.get("slide") if kind == "figure" else None,
            notes=text.get("notes"),
            point=text.get("point"),
            place=entry.place,
        )
        self._check(excerpt, entry)
        return excerpt

    def _check(self, excerpt: Excerpt, entry: Entry) -> None:
        """Nothing that a plan names may go without effect unremarked."""
        stock = self.shelf[excerpt.source]
        name = stock.lesson.path.stem
        for written in (excerpt.source, excerpt.text):
            if isinstance(written, Written) and not self.shelf[written].deck.slides:
                if written.path == entry.path:
                    raise entry.error(f"this slide is empty. {BLOCK.format(key='slide')}")
                raise entry.error(f"{written.path.name} has no slide. Add a heading and its text.")
        if not self.shelf.slides(excerpt) and (excerpt.chosen is not None or excerpt.without):
            raise entry.error(
                f"these parts of {name} have no slides. `svmcourse slides --list` shows which do."
            )
        for one in excerpt.chosen or ():
            if not stock.slides[one]:
                remark(f'{entry.place}: the section "{one}" of {name} has nothing to show.')
            elif (section := stock.slides[one][0].section) in {*(excerpt.chosen or ())} - {one}:
                remark(f'{entry.place}: "{one}" is shown twice, since "{section}" holds it.')
        taken = stock.take(excerpt.chosen, ())
        there = {i for slide in taken for i in (slide.id, slide.section, *figures_on(slide))}
        for one in excerpt.without:
            if one not in there and one not in stock.lesson.sections:
                remark(f'{entry.place}: "{one}" is not among these slides, so nothing is dropped.')


def _kind(entry: Entry) -> str:
    """The key that says what an item is."""
    found = {key: value for key in (*_SOURCES, *_ROLES) if (value := entry.get(key))}
    if not found:
        entry.fields(*_SOURCES, *_ROLES, *_OPTIONS)
        raise entry.error(
            'after each dash, give either "chapter" or "notebook", or one of: '
            f"{', '.join((*_SOURCES[2:], *_ROLES))}. {_PICK}"
        )
    kind, *others = found
    if others and [kind, *others] != ["figure", "slide"]:
        raise entry.error(f'"{kind}" and "{others[0]}" need a dash each. {_PICK}')
    value = found[kind]
    if kind in ("outline", "summary") and (not value.is_text or value.bare().lower() in _SWITCHES):
        raise value.error(
            f'the {kind} is made for you. Write "- {kind}" alone, or "- {kind}: Its title"; '
            "for none, leave the line out."
        )
    if not value.is_text and kind != "part":
        each = BLOCK.format(key=kind) if kind == "slide" else f'Write "- {kind}: …" for each.'
        raise value.error(f'"{kind}" takes one value. {each}')
    return kind


def _added(role: Role, fields: dict[str, Entry]) -> Added:
    entry = fields[role]
    if role == "break":
        title = fields["title"].text() if "title" in fields else ""
        return Added(role, title, minutes_of(entry) or 0, entry.place)
    if role == "part" and not entry.text():
        raise entry.error('a part needs a title, as in "- part: Margins".')
    return Added(role, entry.text(), place=entry.place)
