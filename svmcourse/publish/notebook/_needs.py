"""The files that a student's cells name. Only those are handed out, never a folder."""

import ast
import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from ..._utils.content import CHECKERS
from ..._utils.errors import CourseError
from ..._utils.quiz_pictures import quiz_pictures
from ..markdown.pictures import local_file
from ..remarks import remark

_FORMATS = ("csv", "excel", "feather", "hdf", "html", "json", "latex", "parquet", "pickle")
_WRITERS = ("save", "imsave", "imwrite", *(f"to_{name}" for name in _FORMATS))
_SHELLS = ("system", "getoutput", "run_line_magic", "run_cell_magic")
_LISTERS = ("glob", "rglob", "iterdir", "listdir", "scandir")


@lru_cache(maxsize=256)
def syntax(source: str) -> ast.Module:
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
    for node in ast.walk(syntax(source)):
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


def _constants(node: ast.AST) -> list[ast.Constant]:
    """Its strings, in the order in which they are written."""
    found = (n for n in ast.walk(node) if isinstance(n, ast.Constant) and isinstance(n.value, str))
    return sorted(found, key=lambda one: (one.lineno, one.col_offset))


def _strings(node: ast.AST) -> list[str]:
    return [str(one.value) for one in _constants(node)]


def _targets(call: ast.Call) -> list[ast.expr]:
    """What names the file that a call writes, if it writes one."""
    name, owner = _called(call), [call.func.value] if isinstance(call.func, ast.Attribute) else []
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    modes = (one.value for one in given if isinstance(one, ast.Constant))
    if name == "open" and any(str(mode).strip("bt+") in ("w", "a", "x") for mode in modes):
        return [*owner, *given]
    if name == "run_cell_magic":
        return given[1:2] * (_strings(call)[0] == "writefile")
    if name in ("write_text", "write_bytes"):
        return owner
    return given[1:2] if name == "dump" else given[:1] * name.startswith(_WRITERS)


def _written(tree: ast.Module) -> set[ast.Constant]:
    """The strings that name files to be written, directly or by way of a variable."""
    targets = [one for n in ast.walk(tree) if isinstance(n, ast.Call) for one in _targets(n)]
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in names:
            targets.append(node.value)
    return {constant for target in targets for constant in _constants(target)}


def _modules(tree: ast.Module) -> Iterator[str]:
    """The files that its imports would load, if they lay beside it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for alias in node.names:
                parts = f"{package}.{alias.name}".split(".") if package else alias.name.split(".")
                for stem in ("/".join(parts[: end + 1]) for end in range(len(parts))):
                    yield from (f"{stem}.py", f"{stem}/__init__.py")


def _module(path: Path, place: str) -> str:
    """A module's source, as Python reads it."""
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        remark(f"{place} uses {path.name}, which Python cannot read. Save it as UTF-8.")
        return ""


def _spellings(text: str, *, is_command: bool) -> list[str]:
    """The paths that a string may hold: alone, in a database's address, in HTML or in a command."""
    words = text.split() if is_command else []
    quoted = text.replace("'", '"').split('"')[1::2]
    return [text, text.rpartition(":///")[2], *quoted, *words, *(f"{word}.py" for word in words)]


@dataclass
class Needs:
    """The files of a notebook in ``folder``, by their names in the student's folder.

    Nothing outside ``root`` is handed out.
    """

    folder: Path
    root: Path
    files: dict[str, Path] = field(default_factory=dict)
    #: The notebook's own checkers and quiz, and any solutions, in the form that students get.
    packed: dict[str, bytes] = field(default_factory=dict)
    #: The files that its code writes.
    made: set[str] = field(default_factory=set)
    _moves: dict[str, str] = field(default_factory=dict)
    #: Each folder that the code names, and the string with which its path begins.
    _folders: dict[str, str] = field(default_factory=lambda: {"": ""})

    def take(self, path: Path, place: str) -> str | None:
        """Hand a file out if that is safe, and return its name there."""
        path, root = Path(os.path.abspath(path)), Path(os.path.abspath(self.root))
        parts = Path(os.path.relpath(path, self.folder)).parts if path.is_relative_to(root) else ()
        name = "/".join(part for part in parts if part != "..")
        if not name or any(part.startswith(".") for part in name.split("/")):
            cause = "is hidden" if name else "lies outside the course"
        elif path.suffix == ".ipynb":
            cause = "is a notebook, which may hold solutions"
        elif path.name.endswith(CHECKERS):
            cause = "holds solutions"
        elif self.files.setdefault(name, path) != path:
            cause = f"would replace another file called {name}"
        else:
            for picture in quiz_pictures(path) if path.suffix.lower() == ".toml" else ():
                self.take(picture, place)
            return name
        remark(f"{place} uses {path.name}, which {cause}, so students do not get it.")
        return None

    def keep_back(self, source: str) -> None:
        """Never hand out what this code writes, since that may be the answer to an exercise."""
        self.made.update(str(one.value) for one in _written(syntax(source)))

    def scan(self, source: str, place: str, listed: Sequence[str] = (), home: str = "") -> None:
        """Take the files and modules that code names, unless it wrote them first.

        ``listed`` are those whose names it computes, and ``home`` is the folder of a module.
        """
        tree = syntax(source)
        written = _written(tree)
        commands = {c for n in ast.walk(tree) if _called(n) in _SHELLS for c in _constants(n)}
        for constant in _constants(tree):
            if constant in written and not os.path.isdir(self.folder / str(constant.value)):
                self.made.add(str(constant.value))
            for text in _spellings(str(constant.value), is_command=constant in commands):
                self._find(text, place)
        # Students install the library, although an edition has a copy of it.
        for name in sorted(one for one in _modules(tree) if not one.startswith("svmcourse/")):
            self._find(name, place)
            self._find(os.path.join(home, name), place)
        for name in listed:
            if not (path := local_file(name, self.folder)):
                raise CourseError(f'{place} lists the file "{name}", which does not exist.')
            if self.take(path, place):
                self._move(name.rpartition("/")[0])
        if not listed and self._computes_names(tree):
            remark(
                f"{place} computes the names of files, so students do not get those. List them in "
                'the cell\'s metadata, as {"svmcourse": {"files": ["data/a.csv"]}}.'
            )

    def moved(self, source: str) -> str:
        """Code that finds in the student's folder what lay elsewhere in the course."""
        for old in sorted(self._moves, key=len, reverse=True):
            quotes = ("",) if old.strip("./") else "'\""  # Dots alone are common in code.
            for quote in quotes:
                source = source.replace(f"{quote}{old}{quote}", f"{quote}{self._moves[old]}{quote}")
        return source

    def _find(self, text: str, place: str) -> None:
        """Look for a name in each folder that has been named."""
        if text in self.made or not text.strip("/\\ ") or text in (".", "./"):
            return
        is_rooted = text.startswith("..") or os.path.isabs(text)
        for folder, start in list(self._folders.items()):
            address = os.path.join(folder, text)
            if path := local_file(address, self.folder):
                is_new = Path(os.path.abspath(path)) not in self.files.values()
                if not (name := self.take(path, place)):
                    continue
                if start:
                    self._move(start)
                elif is_rooted:
                    self._moves[text] = name
                if is_new and path.suffix == ".py":
                    self.scan(_module(path, place), place, home=os.path.dirname(address))
            elif os.path.isdir(self.folder / address) and not (folder and is_rooted):
                self._folders.setdefault(address, start or text)

    def _move(self, folder: str) -> None:
        if folder.startswith("..") or os.path.isabs(folder):
            parts = Path(os.path.relpath(self.folder / folder, self.folder)).parts
            name = "/".join(part for part in parts if part != "..") or "."
            self._moves[folder] = name + "/" * folder.endswith("/")

    def _computes_names(self, tree: ast.Module) -> bool:
        """Whether code lists a folder, or formats a name with the ending of a file that is here."""
        texts = ["".join(_strings(n)) for n in ast.walk(tree) if isinstance(n, ast.JoinedStr)]
        texts += [text for text in _strings(tree) if "{" in text or "%" in text]
        ends = {text.rpartition(".")[2] for text in texts if "." in text and " " not in text}
        is_formatted = any(any(self.folder.rglob(f"*.{end}")) for end in ends if end.isalnum())
        return is_formatted or any(_called(node) in _LISTERS for node in ast.walk(tree))
