"""The files that a student's cells name. Only those are handed out, never a folder."""

import ast
import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from ._errors import CourseError
from ._reader.pictures import local_file
from ._remarks import remark

_WRITERS = ("to_", "save", "dump", "write", "imsave", "imwrite", "unlink", "remove")


def _syntax(source: str) -> ast.Module:
    """A cell's syntax tree. An exercise may be left unfinished, so it is then read line by line."""

    def parse(code: str) -> list[ast.stmt] | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(TransformerManager().transform_cell(code)).body
        except (SyntaxError, ValueError):
            return None

    is_timed = source.startswith(("%%time", "%%capture"))
    body = parse(source.partition("\n")[2] if is_timed else source)
    if body is None:
        body = [one for line in source.split("\n") for one in parse(line.strip()) or []]
    return ast.Module(body, [])


def names_in(source: str) -> tuple[set[str], set[str]]:
    """The names that some code defines, and those that it uses."""
    made: set[str] = set()
    used: set[str] = set()
    for node in ast.walk(_syntax(source)):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else made).add(node.id)
        elif isinstance(node, ast.alias):
            made.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            made.add(node.name)
        elif isinstance(node, ast.arg):
            made.add(node.arg)
    return made, used


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "attr", getattr(function, "id", "")))


def _strings(node: ast.AST) -> Iterator[str]:
    constants = (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))
    return (value for value in constants if isinstance(value, str))


def _writes(node: ast.AST) -> bool:
    modes = {"w", "wb", "wt", "w+", "x", "xb"}
    opens = _called(node) == "open" and not modes.isdisjoint(_strings(node))
    is_magic = _called(node) == "run_cell_magic" and "writefile" in _strings(node)
    return opens or is_magic or _called(node).startswith(_WRITERS)


def _modules(tree: ast.Module) -> Iterator[str]:
    """The files that its imports would load, if they lay beside it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for alias in node.names:
                parts = f"{package}.{alias.name}".split(".") if package else alias.name.split(".")
                for stem in ("/".join(parts[: end + 1]) for end in range(len(parts))):
                    yield from (f"{stem}.py", f"{stem}/__init__.py")


@dataclass
class Needs:
    """The files of a notebook in ``folder``, by their names in the student's folder.

    Nothing outside ``root`` is handed out.
    """

    folder: Path
    root: Path
    files: dict[str, Path] = field(default_factory=dict)
    _made: set[str] = field(default_factory=set)
    _folders: list[str] = field(default_factory=lambda: [""])

    def take(self, path: Path, place: str) -> str | None:
        """Hand a file out if that is safe, and return its name there."""
        path, root = Path(os.path.abspath(path)), Path(os.path.abspath(self.root))
        parts = Path(os.path.relpath(path, self.folder)).parts if path.is_relative_to(root) else ()
        name = "/".join(part for part in parts if part != "..")
        if not name or any(part.startswith(".") for part in name.split("/")):
            cause = "is hidden" if name else "lies outside the course"
        elif path.suffix == ".ipynb":
            cause = "is a notebook, which may hold solutions"
        elif self.files.setdefault(name, path) != path:
            cause = f"would replace another file called {name}"
        else:
            return name
        remark(f"{place} uses {path.name}, which {cause}, so students do not get it.")
        return None

    def keep_back(self, source: str) -> None:
        """Never hand out what this code writes, since that may be the answer to an exercise."""
        calls = filter(_writes, ast.walk(_syntax(source)))
        self._made.update(text for call in calls for text in _strings(call))

    def of_code(self, source: str, place: str, listed: Sequence[str] = ()) -> str:
        """Take the files and modules that code names, and return it as it reads them there.

        ``listed`` are those whose names it computes.
        """
        tree = _syntax(source)
        self.keep_back(source)
        for name in sorted(set(_modules(tree)) - self._made):
            module = self.folder / name
            if name not in self.files and module.is_file() and self.take(module, place):
                self.of_code(module.read_text(encoding="utf-8", errors="replace"), place)
        texts = [text for text in _strings(tree) if text not in self._made]
        # A line such as `!head data.csv` has become a call with one string.
        shell = (n for n in ast.walk(tree) if _called(n) in ("system", "run_line_magic"))
        texts += [word for node in shell for text in _strings(node) for word in text.split()]
        self._folders += [text for text in texts if text.strip("./\\ ") and self._is_folder(text)]
        for text in dict.fromkeys(texts):
            for folder in self._folders:
                path = local_file(os.path.join(folder, text), self.folder)
                if path and (name := self.take(path, place) or ""):
                    source = _moved(source, folder) if folder else source.replace(text, name)
        for name in listed:
            if not (path := local_file(name, self.folder)):
                raise CourseError(f'{place} lists the file "{name}", which does not exist.')
            if self.take(path, place):
                source = _moved(source, name.rpartition("/")[0] + "/")
        if not listed and self._computes_names(tree):
            remark(
                f"{place} computes the names of files, so students do not get those. List them in "
                'the cell\'s metadata, as {"svmcourse": {"files": ["data/a.csv"]}}.'
            )
        return source

    def _is_folder(self, text: str) -> bool:
        return not os.path.isabs(text) and os.path.isdir(self.folder / text.replace("\0", ""))

    def _computes_names(self, tree: ast.Module) -> bool:
        """Whether code lists a folder, or formats a name with the ending of a file that is here."""
        listers = ("glob", "rglob", "iterdir", "listdir", "scandir")
        formats = (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr))
        ends = {t.rpartition(".")[2] for n in formats for t in _strings(n) if "." in t}
        is_formatted = any(any(self.folder.rglob(f"*.{end}")) for end in ends if end.isalnum())
        return is_formatted or any(_called(node) in listers for node in ast.walk(tree))


def _moved(source: str, text: str) -> str:
    """Code that finds beside it what lay above its notebook."""
    name = text
    while name.startswith("../"):
        name = name[3:]
    return source.replace(text, name)
