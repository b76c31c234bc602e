"""The student's copy of a chapter: no solutions, checks or slides, and with the files it uses."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from ..._utils.errors import CourseError
from .._output import check_folder, write_files
from ..course import enclosing_course, find_course
from ..markdown.pictures import is_remote, local_file
from ..markdown.tree import find
from ..remarks import remark
from ._files import read_notebook, tags
from ._needs import Needs, names_in
from .lesson import Cell, read
from .repository import Repository, configured_repository

_FETCH = """\
# Colab opens a notebook without the files that it uses, so this fetches any that are missing.
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlretrieve

for name in {names!r}:
    if not Path(name).exists():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        urlretrieve(f"{address}/{{quote(name)}}", name)"""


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
        if node.type == "link" and address.startswith("../chapters/"):
            text = text.replace("](../chapters/", "](")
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
        is_removed = cell.cell_type == "code" and tags(cell) & {"remove-cell", "remove-input"}
        if is_removed and (needed := sorted(lacking & names_in(cell.source)[0])):
            remark(
                f"{path.name}, cell {number} is removed from the student notebook, which needs its "
                f"{', '.join(needed)}. Tag it hide-input instead."
            )


def student_copy(path: Path, repository: Repository | None = None) -> tuple[NotebookNode, Needs]:
    """A chapter as students get it, and its files. A repository gives it a set-up cell."""
    notebook, course = read_notebook(path), enclosing_course(path)
    needs = Needs(path.parent, course.root if course else path.parent)
    cells = read(notebook, path).cells
    for cell in cells:
        if cell.code and ("solution" in cell.tags or cell.is_cut):
            needs.keep_back(cell.raw.source)
    shown = [cell for cell in cells if cell.is_for_students]
    _check_names(notebook, shown, path)
    notebook.cells = []
    notebook.metadata.pop("svmcourse", None)
    for cell in shown:
        notebook.cells.append(_copy(cell, needs))
        if cell.caption:
            caption = f"**Figure.** {cell.markdown.for_jupyter(cell.markdown.marked)}"
            identifier = f"{cell.raw.id[:56]}-caption"
            notebook.cells.append(nbformat.v4.new_markdown_cell(caption, id=identifier))
    for copy in (cell for cell in notebook.cells if cell.cell_type == "code"):
        copy.source = needs.moved(copy.source)
    set_up = {"svmcourse-set-up": repository.set_up_cell} if repository else {}
    if repository and needs.files and (address := repository.student_folder):
        set_up["svmcourse-files"] = _FETCH.format(names=sorted(needs.files), address=address)
    notebook.cells[:0] = [nbformat.v4.new_code_cell(code, id=key) for key, code in set_up.items()]
    return notebook, needs


def student_files(path: Path, repository: Repository | None = None) -> dict[str, bytes]:
    """The student's notebook and the files that it uses, which are the same every time."""
    notebook, needs = student_copy(path, repository)
    files = {name: source.read_bytes() for name, source in sorted(needs.files.items())}
    return {path.name: f"{nbformat.writes(notebook)}\n".encode(), **files}


def together(copies: Iterable[dict[str, bytes]]) -> dict[str, bytes]:
    """The files of several notebooks in one folder."""
    files: dict[str, bytes] = {}
    for name, content in (pair for copy in copies for pair in copy.items()):
        if files.setdefault(name, content) != content:
            raise CourseError(f"Students would get two different files called {name}. Rename one.")
    return files


def hand_out(folder: Path, chapters: list[str], *, force: bool) -> dict[str, bool]:
    """Write the student notebooks, and say of each file whether it was written.

    One that a student has worked in is kept.
    """
    course = find_course()
    if folder.resolve() == course.root / "chapters":
        raise CourseError(f"{folder} holds the chapters themselves. Choose another folder.")
    check_folder(folder)
    repository, paths = configured_repository(course), course.select(chapters)
    files = together(student_files(path, repository) for path in paths)
    written = write_files(folder, files, force=force, keep_edits=True)
    return {name: folder / name in written for name in files}
