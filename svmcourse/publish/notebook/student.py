"""The student's copy of a notebook: no solutions, checks or slides, and with the files it uses."""

import ast
import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from ..._utils.errors import CourseError
from ..._utils.words import ENGLISH, any_spelling, known_language, language, speaking, tr
from ..course import Course, enclosing_course
from ..markdown.pictures import is_remote, local_file
from ..markdown.tree import find
from ..remarks import remark
from ._files import read_notebook, tags
from ._guide import guide, literal, solution_file, solution_notebook, start_arguments
from ._lab import Call, calls_in, pack_lab
from ._needs import Needs, names_in, syntax
from .lesson import Cell, Lesson, read
from .repository import Repository, site_address
from .worked import SOLUTIONS, worked_exercises

#: Where a copy's links to the solutions lead: to the "page" of the site that the copy lies on, to
#: the site's "address" if it has one, to that and to notebooks "beside" the copy, or "nowhere".
Links = Literal["page", "address", "beside", "nowhere"]

_FETCH = """\
# {purpose}
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlretrieve

for name in {names!r}:
    if not Path(name).exists():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        urlretrieve(f"{address}/{{quote(name)}}", name)"""

_SOLUTION = re.compile(rf"[#>*\s]*{any_spelling('Solution')}[\s\d]*([.:*]|$)", re.MULTILINE)


def _unlinked(text: str, address: str) -> str:
    """Markdown in which the links to an address are plain words."""
    before, found, after = text.partition(f"]({address})")
    if not found:
        return text
    start = len(before)
    while (start := before.rfind("[", 0, start)) > 0 and "]" in before[start:]:
        if before.count("[", start) > before.count("]", start):
            break
    return before[:start] + before[start + 1 :] + _unlinked(after, address)


def _markdown(cell: Cell, needs: Needs) -> str:
    """A cell's source, with its links and pictures as they lie in the student's folder."""
    text = cell.markdown.marked + cell.markdown.borrowed
    for node in (one for top in cell.prose for one in find(top, "image", "link", "html_block")):
        address = str(node.attrs.get("src" if node.token else "href", ""))
        if not address or is_remote(address) or address.startswith(("#", "attachment:", "data:")):
            continue
        path = local_file(address, needs.folder)
        if node.type == "link" and address.startswith(("../chapters/", "../labs/")):
            text = text.replace("](../chapters/", "](").replace("](../labs/", "](")
        elif node.type == "link" and (not path or path.suffix in (".ipynb", ".md")):
            text = _unlinked(text, address) if address.startswith("../") else text
        elif path and (name := needs.take(path, cell.place)) and address.startswith("../"):
            spelt = path.relative_to(needs.folder).as_posix()
            text = text.replace(address, quote(name)).replace(spelt, name)
        elif not path and node.type == "image":
            remark(f"{cell.place}: the image {address[:80]} is missing.")
    return cell.markdown.for_jupyter(text)


def _copy(cell: Cell, needs: Needs) -> NotebookNode:
    copy, kind = cell.raw, cell.raw.cell_type
    if kind == "code":
        listed = copy.metadata.get("svmcourse", {}).get("files", [])
        listed = [listed] if isinstance(listed, str) else list(map(str, listed))
        needs.scan(cell.source, cell.place, listed)
        copy.source = cell.source
    else:
        copy.source = _markdown(cell, needs) if kind == "markdown" else cell.source
    if "attachments" in copy:  # One may belong to a solution that was cut out.
        shown = [str(image.attrs.get("src")) for n in cell.prose for image in find(n, "image")]
        used = {unquote(address).removeprefix("attachment:") for address in shown}
        copy.attachments = {k: v for k, v in copy.attachments.items() if unquote(k) in used}
    kept = {"tags": sorted(cell.tags), **{k: copy.metadata.get(k) for k in ("format", "nbgrader")}}
    copy.metadata = {key: value for key, value in kept.items() if value}
    if tags(copy) & {"hide-input", "hide-cell"}:
        copy.metadata["jupyter"] = {"source_hidden": True}
    return copy


def _check_names(notebook: NotebookNode, shown: list[Cell], path: Path) -> None:
    """Say if the student's code needs what only a removed cell defines."""
    names = [names_in(cell.source) for cell in shown if cell.raw.cell_type == "code"]
    lacking = {name for _, used in names for name in used} - {n for made, _ in names for n in made}
    for number, cell in enumerate(notebook.cells, 1):
        source = cell.source if cell.cell_type == "code" else ""
        if tags(cell) & {"remove-cell", "remove-input"}:
            advice = "Tag it hide-input instead."
        else:  # What else a solution defines, the student may be asked to.
            imports = (n for n in syntax(source).body if isinstance(n, ast.Import | ast.ImportFrom))
            source, advice = "\n".join(map(ast.unparse, imports)), "Move that import to their cell."
        if needed := sorted(lacking & names_in(source)[0]):
            remark(
                f"{path.name}, cell {number} is removed from the student notebook, which needs its "
                f"{', '.join(needed)}. {advice}"
            )


def _language(notebook: NotebookNode, path: Path, course: Course | None) -> str:
    """That of the notebook's metadata, or of the course around it, or of the command."""
    if (name := notebook.metadata.get("svmcourse", {}).get("lang")) is None:
        return course.lang if course else language()
    try:
        return known_language(str(name))
    except ValueError as error:
        raise CourseError(f'{path.name}, "lang" in its metadata: {error}') from None


def _start(notebook: NotebookNode, arguments: dict[str, str]) -> None:
    """Call these functions where the library is first imported, which follows any install of it."""
    lines = [f"from svmcourse.exercises import {', '.join(arguments)}"]
    lines += [f"{name}({code})" for name, code in arguments.items()]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in (cell for cell in code if not cell.source.startswith("%%")):
        if found := re.search(r"^(from|import) svmcourse\b", cell.source, re.MULTILINE):
            before, after = cell.source[: found.start()], cell.source[found.start() :]
            cell.source = before + "\n".join([*lines, "", after])
            return
    if code:
        first = next((cell for cell in code if "svmcourse" in cell.source), code[0])
        is_install = "pip install" in first.source
        added = nbformat.v4.new_code_cell("\n".join(lines), id="svmcourse-start")
        notebook.cells.insert(notebook.cells.index(first) + is_install, added)


def _opened(path: Path) -> tuple[NotebookNode, Course | None, Needs]:
    """A notebook, the course around it, and an empty list of the files that it uses."""
    notebook, course = read_notebook(path), enclosing_course(path)
    folder = path.absolute().parent
    return notebook, course, Needs(folder, course.root if course else folder.parent)


def student_copy(
    path: Path,
    repository: Repository | None = None,
    lang: str | None = None,
    *,
    solutions: Links = "page",
) -> tuple[NotebookNode, Needs]:
    """A notebook as students get it, and its files. A repository gives it a set-up cell.

    `solutions` says where the links of a chapter lead.
    """
    notebook, course, needs = _opened(path)
    with speaking(lang or _language(notebook, path, course)):
        lesson = read(notebook, path)
        is_chapter = course is not None and path.resolve() in course.chapters
        is_beside = is_chapter and solutions == "beside"
        beside = _solution_files(lesson, needs, notebook.metadata) if is_beside else {}
        calls = calls_in(lesson.cells)
        name = _cut(notebook, lesson, calls, needs, is_chapter=is_chapter)
        if course and is_chapter:
            site = site_address(course) if solutions != "nowhere" else None
            site = site or (".." if solutions == "page" else None)
            guide(notebook, lesson, calls, name, site, is_beside=bool(beside))
        _set_up(notebook, needs, repository)
        needs.packed |= beside
    return notebook, needs


def bare_copy(path: Path) -> tuple[NotebookNode, Needs, Lesson, str]:
    """A student's copy with no guide, set-up or link to a solution; its files, source, language."""
    notebook, course, needs = _opened(path)
    with speaking(lang := _language(notebook, path, course)):
        lesson = read(notebook, path)
        uncut = [replace(cell, raw=deepcopy(cell.raw)) for cell in lesson.cells]
        _cut(notebook, lesson, calls_in(lesson.cells), needs, is_chapter=False)
    return notebook, needs, replace(lesson, cells=uncut), lang


def _solution_files(lesson: Lesson, needs: Needs, metadata: NotebookNode) -> dict[str, bytes]:
    """A notebook for each solution that the page shows, and their pictures."""
    path, own, files = lesson.path, Needs(needs.folder, needs.root), {}

    def copy(cell: Cell) -> NotebookNode:
        return _copy(replace(cell, raw=deepcopy(cell.raw)), own)

    for worked in worked_exercises(lesson):
        notebook = solution_notebook(path.name, worked, copy, metadata)
        files[solution_file(path.stem, worked)] = notebook_bytes(notebook)
    return files | {f"{SOLUTIONS}/{name}": file.read_bytes() for name, file in own.files.items()}


def _cut(
    notebook: NotebookNode, lesson: Lesson, calls: list[Call], needs: Needs, *, is_chapter: bool
) -> str:
    """Leave in a notebook what students get, note its files, and name its progress."""
    cells, path = lesson.cells, lesson.path
    for cell in cells:
        if cell.raw.cell_type == "code" and ("solution" in cell.tags or cell.is_cut):
            needs.keep_back(cell.raw.source)
    shown = [cell for cell in cells if cell.is_for_students]
    _check_names(notebook, shown, path)
    notebook.cells = []
    notebook.metadata.pop("svmcourse", None)
    for cell in shown:
        if not (cell.is_cut or "exercise" in cell.tags) and _SOLUTION.match(cell.source):
            remark(f'{cell.place} opens like a solution, and students get it. Tag it "solution".')
        notebook.cells.append(_copy(cell, needs))
        if cell.caption:
            caption = f"**{tr('Figure')}.** {cell.markdown.for_jupyter(cell.markdown.marked)}"
            identifier = f"{cell.raw.id[:56]}-caption"
            notebook.cells.append(nbformat.v4.new_markdown_cell(caption, id=identifier))
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for copy in code:
        copy.source = needs.moved(copy.source)
    lab, arguments = pack_lab(path, calls, needs), {}
    if language() != ENGLISH and (lab or any("svmcourse" in copy.source for copy in code)):
        arguments["set_language"] = literal(language())
    if lab and not any(c.function == "open_lab" and c.cell.is_for_students for c in calls):
        arguments["open_lab"] = literal(lab)
    # A chapter starts where its exercises do.
    if not is_chapter and (lab or any(call.cell.is_for_students for call in calls)):
        arguments["start_notebook"] = literal(lab) if lab else start_arguments(path.stem, calls)
    if arguments:
        _start(notebook, arguments)
    return lab or path.stem


def _set_up(notebook: NotebookNode, needs: Needs, repository: Repository | None) -> None:
    """Add the cells that install the library and fetch the files, as Colab needs."""
    set_up = {"svmcourse-set-up": repository.set_up_cell} if repository else {}
    names = sorted([*needs.files, *needs.packed])
    if repository and names and (address := repository.student_folder):
        purpose = tr(
            "Colab opens a notebook without the files that it uses, so this fetches any that are "
            "missing."
        )
        set_up["svmcourse-files"] = _FETCH.format(purpose=purpose, names=names, address=address)
    notebook.cells[:0] = [nbformat.v4.new_code_cell(code, id=key) for key, code in set_up.items()]


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """The content of a notebook's file."""
    return f"{nbformat.writes(notebook)}\n".encode()


def student_files(
    path: Path,
    repository: Repository | None = None,
    lang: str | None = None,
    *,
    solutions: Links = "page",
) -> dict[str, bytes]:
    """The student's notebook and the files that go with it, which are the same every time."""
    notebook, needs = student_copy(path, repository, lang, solutions=solutions)
    files = {name: source.read_bytes() for name, source in sorted(needs.files.items())}
    return {path.name: notebook_bytes(notebook), **files, **needs.packed}


def together(copies: Iterable[dict[str, bytes]]) -> dict[str, bytes]:
    """The files of several notebooks in one folder."""
    files: dict[str, bytes] = {}
    for name, content in (pair for copy in copies for pair in copy.items()):
        if files.setdefault(name, content) != content:
            raise CourseError(f"Students would get two different files called {name}. Rename one.")
    return files
