"""Open notebooks as people save them. What their cells mean is for `lesson` to say."""

import json
import pickle
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from ..._utils.errors import CourseError
from ._secrets import known_tag

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class FigureInfo(NamedTuple):
    """What a cell says about the figure that it draws."""

    name: str
    caption: str
    alt: str


def read_notebook(path: Path) -> NotebookNode:
    """A valid notebook without outputs, whatever editor, kernel or system saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from error
    return pickle.loads(_cleaned(path, data))


@lru_cache(maxsize=64)
def _cleaned(path: Path, data: bytes) -> bytes:
    """The notebook, pickled: a build reads each many times, and validating its cells is slow."""
    raw = _parse(path, data)
    metadata = raw.get("metadata") or {}
    language = (metadata.get("kernelspec") or {}).get("language") or "python"
    if not str(language).lower().startswith("python"):
        raise CourseError(f"{path.name} is written in {language}; only Python notebooks can run.")
    notebook = nbformat.v4.new_notebook(
        metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    )
    if isinstance(metadata.get("svmcourse"), dict):
        notebook.metadata["svmcourse"] = metadata["svmcourse"]
    ids: set[str] = set()
    for number, cell in enumerate(raw["cells"], 1):
        try:
            notebook.cells.append(_clean_cell(cell, number, ids))
        except (AttributeError, KeyError, TypeError, nbformat.ValidationError) as error:
            raise CourseError(
                f"{path.name}, cell {number} is damaged ({str(error).splitlines()[0]}). "
                "Mend its metadata in Jupyter and save it again."
            ) from error
        except ValueError as error:
            raise CourseError(f"{path.name}, cell {number} {error}") from error
    return pickle.dumps(notebook)


def _parse(path: Path, data: bytes) -> dict[str, Any]:
    try:
        raw = json.loads(data)  # which detects UTF-8, UTF-16 and byte-order marks
    except UnicodeDecodeError as error:
        raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except json.JSONDecodeError as error:
        raise CourseError(
            f"{path} is not a notebook: its JSON breaks at line {error.lineno} ({error.msg}). "
            "Look there for a merge conflict or a cut-off download."
        ) from error
    if isinstance(raw, dict) and "worksheets" in raw:
        with warnings.catch_warnings(action="ignore"):
            raw = nbformat.reads(json.dumps(raw), as_version=4)
    if not isinstance(raw, dict) or not isinstance(raw.get("cells"), list):
        raise CourseError(f"{path} is not a notebook: it has no list of cells.")
    return raw


def _clean_cell(cell: dict[str, Any], number: int, ids: set[str]) -> NotebookNode:
    source = "".join(cell.get("source") or "").removeprefix("\ufeff")
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    given = cell.get("metadata") or {}
    kept = ("slideshow", "svmcourse", "nbgrader")
    metadata: dict[str, Any] = {key: {**given[key]} for key in kept if given.get(key)}
    if form := given.get("raw_mimetype") or given.get("format"):
        metadata["format"] = str(form)
    fields: dict[str, Any] = {"metadata": metadata}
    if names := given.get("tags"):
        names = (names if isinstance(names, str) else ",".join(names)).split(",")
        metadata["tags"] = list(dict.fromkeys(known_tag(n.strip()) for n in names if n.strip()))
    if cell["cell_type"] == "markdown" and cell.get("attachments"):
        fields["attachments"] = cell["attachments"]
    identifier = str(cell.get("id", ""))
    letters = identifier.replace("-", "a").replace("_", "a")
    if not (letters.isascii() and letters.isalnum() and len(letters) <= 56):
        identifier = f"cell-{number}"
    while identifier in ids:
        identifier += f"-{number}"
    ids.add(identifier)
    if (kind := cell["cell_type"]) not in ("code", "markdown", "raw"):
        raise TypeError(f"{kind!r} is not a type of cell")
    return getattr(nbformat.v4, f"new_{kind}_cell")(source, id=identifier, **fields)


def tags(cell: NotebookNode) -> set[str]:
    """A cell's tags."""
    return set(cell.metadata.get("tags", ()))


def figure_info(cell: NotebookNode) -> FigureInfo | None:
    """The name, caption and alt text of the figure that a cell draws."""
    given = cell.metadata.get("svmcourse", {}).get("figure")
    if not isinstance(given, dict) or not given.get("name"):
        return None
    return FigureInfo(*(str(given.get(field, "")) for field in FigureInfo._fields))


def figure_cells(notebook: NotebookNode) -> dict[str, NotebookNode]:
    """The cells that draw named figures, by name."""
    return {info.name: cell for cell in notebook.cells if (info := figure_info(cell))}
