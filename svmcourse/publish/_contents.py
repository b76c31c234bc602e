"""The pages that ``_toc.yml`` lists. A file is never published merely for lying in a folder."""

import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sphinx.util.matching import Matcher
from sphinx_external_toc.api import FileItem, GlobItem, SiteMap
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from .._utils.content import is_copy
from .._utils.errors import CourseError
from ._packing import originals
from ._yaml import read_yaml
from .remarks import remark

#: Where a course keeps its pages, apart from the front page.
PAGE_FOLDERS = ("chapters", "labs", "appendices")
# In order of preference: Jupytext keeps a twin in Markdown beside a notebook.
_SUFFIXES = (".ipynb", ".md", ".rst")
_NUMERAL = re.compile(r"(?:Part |Partie )?([IVX]+) ?[.:] ")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Part(NamedTuple):
    """A group of pages in the menu. Its ``caption`` is ``numeral`` and ``name`` together."""

    caption: str
    numeral: str
    name: str
    pages: list[Path]


def _site_map(root: Path) -> SiteMap:
    try:
        return parse_toc_data(read_yaml(root / "_toc.yml"))
    except MalformedError as error:
        raise CourseError(f"{root / '_toc.yml'} is not a table of contents: {error}.") from error


def listed_pages(root: Path, exclude_patterns: list[str]) -> list[Path]:
    """The source of each page, in the order of the contents. What is left out is remarked on."""
    site_map = _site_map(root)
    excluded = Matcher(exclude_patterns)
    found: dict[Path, None] = {}
    named: set[Path] = set()
    for entry in _entries(site_map, [FileItem(site_map.root.docname)]):
        matches = _matches(root, entry)
        if not matches and isinstance(entry, FileItem):
            remark(f"_toc.yml lists {entry}, but there is no such page.")
        found |= dict.fromkeys(matches)
        if isinstance(entry, FileItem) or not glob.has_magic(entry):
            named.update(matches)
    wanted = [p for p in found if not any(excluded(at.as_posix()) for at in (p, *p.parents[:-1]))]
    pages = _without_doubles(wanted, named)
    lying = [p for top in PAGE_FOLDERS for p in _matches(root, GlobItem(f"{top}/**"))]
    ours = set(map(Path, originals()))
    if unlisted := [path.stem for path in lying if path in ours and path not in found]:
        remark(f"_toc.yml does not list these, so they are left out: {', '.join(unlisted)}.")
    for path in (*(path for path in lying if path not in ours), *wanted):
        if path not in pages and (path in wanted or path not in found):
            remark(
                f"{path.as_posix()} is left out of the course. If it belongs there, list it in "
                f'_toc.yml as "- file: {path.with_suffix("").as_posix()}".'
            )
    return [root / path for path in pages]


def listed_parts(root: Path, pages: list[Path]) -> list[Part]:
    """Each part of the contents. Those that have a numeral and a page are numbered anew from I."""
    if not pages:
        return []
    site_map, parts, count = _site_map(root), [], 0
    left = set(pages)
    for tree in site_map.root.subtrees:
        found = (
            root / p for entry in _entries(site_map, tree.items) for p in _matches(root, entry)
        )
        own = [path for path in dict.fromkeys(found) if path in left]
        left -= set(own)
        caption = name = tree.caption or ""
        numeral = ""
        if own and (typed := _NUMERAL.match(caption)):
            count += 1
            numeral, name = "X" * (count // 10) + _UNITS[count % 10], caption[typed.end() :]
            caption = caption[: typed.start(1)] + numeral + caption[typed.end(1) :]
        parts.append(Part(caption, numeral, name, own))
    return parts


def _entries(site_map: SiteMap, items: Iterable[object]) -> Iterator[str]:
    """The entries of pages, and those below them."""
    for item in items:
        if isinstance(item, FileItem | GlobItem):
            yield item
        for tree in site_map[item].subtrees if isinstance(item, FileItem) else ():
            yield from _entries(site_map, tree.items)


def _matches(root: Path, entry: str) -> list[Path]:
    """The pages that a name or a pattern of Sphinx's matches, without editors' hidden copies."""
    pattern = entry if isinstance(entry, GlobItem) else glob.escape(entry)
    pages: dict[Path, Path] = {}
    for suffix in ("",) if pattern.endswith(_SUFFIXES) else _SUFFIXES:
        for name in glob.glob(
            pattern.replace("**", "**/*") + suffix, root_dir=root, recursive=True
        ):
            if not (path := Path(name)).name.startswith("~"):
                pages.setdefault(path.with_suffix(""), path)
    return [pages[name] for name in sorted(pages, key=Path.as_posix)]


def number_of(path: Path) -> int | None:
    """The number of a chapter, whose path starts at the root of its course."""
    found = re.match(r"chapters/(\d+)-", path.as_posix())
    return int(found[1]) if found else None


def _without_doubles(paths: list[Path], named: set[Path]) -> list[Path]:
    """A pattern takes no copy, and no second chapter of one number, which may hold the answers."""
    sure = named | set(map(Path, originals()))
    taken = {number_of(path) for path in paths if path in sure} - {None}
    kept = [p for p in paths if p in sure or not (is_copy(p) or number_of(p) in taken)]
    first: dict[int, Path] = {}
    for path in kept:
        number = number_of(path)
        if path not in sure and number is not None and first.setdefault(number, path) != path:
            raise CourseError(
                f"Both {first[number].as_posix()} and {path.as_posix()} could be chapter {number}. "
                "Move one away, or list each that belongs to the course in _toc.yml, as in "
                f'"- file: {first[number].with_suffix("").as_posix()}".'
            )
    return kept
