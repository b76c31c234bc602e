"""The pages that ``_toc.yml`` lists. A file is never published merely for lying in a folder."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from sphinx.util.matching import Matcher
from sphinx_external_toc.api import FileItem, GlobItem, SiteMap
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from .._utils.content import is_copy
from .._utils.errors import CourseError
from ._packing import originals
from ._yaml import read_yaml
from .remarks import remark

# In order of preference: Jupytext keeps a twin in Markdown beside a notebook.
_SUFFIXES = (".ipynb", ".md", ".rst")


def listed_pages(root: Path, exclude_patterns: list[str]) -> list[Path]:
    """The source of each page, in the order of the contents. What is left out is remarked on."""
    try:
        site_map = parse_toc_data(read_yaml(root / "_toc.yml"))
    except MalformedError as error:
        raise CourseError(f"{root / '_toc.yml'} is not a table of contents: {error}.") from error
    excluded = Matcher(exclude_patterns)
    found: dict[Path, None] = {}
    named: set[Path] = set()
    for entry in _entries(site_map, FileItem(site_map.root.docname)):
        pattern = entry if isinstance(entry, GlobItem) else glob.escape(entry)
        matches = _matches(root, pattern)
        if not matches and isinstance(entry, FileItem):
            remark(f"_toc.yml lists {entry}, but there is no such page.")
        found |= dict.fromkeys(matches)
        if isinstance(entry, FileItem) or not glob.has_magic(entry):
            named.update(matches)
    wanted = [p for p in found if not any(excluded(at.as_posix()) for at in (p, *p.parents[:-1]))]
    pages = _without_doubles(wanted, named)
    for path in (*_matches(root, "chapters/**"), *_matches(root, "appendices/**"), *wanted):
        if path not in pages and (path in wanted or path not in found):
            remark(
                f"{path.as_posix()} is left out of the course. If it belongs there, list it in "
                f'_toc.yml as "- file: {path.with_suffix("").as_posix()}".'
            )
    return [root / path for path in pages]


def _entries(site_map: SiteMap, page: FileItem) -> Iterator[str]:
    """A page's entry, and those below it."""
    yield page
    for tree in site_map[page].subtrees:
        for item in tree.items:
            if isinstance(item, FileItem):
                yield from _entries(site_map, item)
            elif isinstance(item, GlobItem):
                yield item


def _matches(root: Path, pattern: str) -> list[Path]:
    """The pages that a pattern of Sphinx's matches, without editors' hidden copies."""
    pages: dict[Path, Path] = {}
    for suffix in ("",) if pattern.endswith(_SUFFIXES) else _SUFFIXES:
        for name in glob.glob(
            pattern.replace("**", "**/*") + suffix, root_dir=root, recursive=True
        ):
            if not (path := Path(name)).name.startswith("~"):
                pages.setdefault(path.with_suffix(""), path)
    return [pages[name] for name in sorted(pages, key=Path.as_posix)]


def _number(path: Path) -> int | None:
    found = re.match(r"chapters/(\d+)-", path.as_posix())
    return int(found[1]) if found else None


def _without_doubles(paths: list[Path], named: set[Path]) -> list[Path]:
    """A pattern takes no copy, and no second chapter of one number, which may hold the answers."""
    sure = named | set(map(Path, originals()))
    taken = {_number(path) for path in paths if path in sure} - {None}
    kept = [p for p in paths if p in sure or not (is_copy(p) or _number(p) in taken)]
    first: dict[int, Path] = {}
    for path in kept:
        number = _number(path)
        if path not in sure and number is not None and first.setdefault(number, path) != path:
            raise CourseError(
                f"Both {first[number].as_posix()} and {path.as_posix()} could be chapter {number}. "
                "Move one away, or list each that belongs to the course in _toc.yml, as in "
                f'"- file: {first[number].with_suffix("").as_posix()}".'
            )
    return kept
