"""A notebook's own checkers and quiz: as its author keeps them, or packed for students."""

import base64
import io
import json
import os
import sys
import tokenize
import unicodedata
import zlib
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from .._utils.content import CHECKERS, NOTEBOOK, PACKED_LAB, QUIZ, chapter_of
from .._utils.words import tr
from ._quiz import read_questions
from ._quiz_toml import uncommented_toml

_HEADER = b"svmcourse lab, format 1. Keep this file beside its notebook.\n"


@dataclass(frozen=True)
class Lab:
    """The files in `folder` that bear the name of a notebook."""

    folder: Path
    name: str

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "Lab":
        """The lab of a notebook, which may be given without its ending or by one of its files."""
        folder, name = os.path.split(os.path.abspath(path))
        endings = (".ipynb", CHECKERS, QUIZ, PACKED_LAB)
        ending = next((one for one in endings if name.lower().endswith(one)), "")
        return cls(Path(folder).resolve(), name[: len(name) - len(ending)])

    def file(self, ending: str) -> Path:
        """One of its files, whichever way a file system or an archive has spelt the accents."""
        name = self.name + ending
        paths = (self.folder / unicodedata.normalize(form, name) for form in ("NFC", "NFD"))
        return next((path for path in paths if path.is_file()), self.folder / name)

    @property
    def files(self) -> list[Path]:
        """Those of its files that exist."""
        return [path for path in map(self.file, (CHECKERS, QUIZ, PACKED_LAB)) if path.is_file()]

    def source(self) -> str | None:
        """The source of its checkers, if it has any."""
        if (path := self.file(CHECKERS)).is_file():
            return read_source(path)
        return self._packed().get("checkers")

    def questions(self) -> list[dict[str, Any]]:
        """The questions of its quiz, if it has one."""
        if (path := self.file(QUIZ)).is_file():
            return read_questions(path)
        return self._packed().get("questions", [])

    def is_named_by(self, quiz: object) -> bool:
        """Whether an argument of `quiz` means this lab: its name, its number or its file."""
        name = unicodedata.normalize("NFC", str(quiz).removeprefix("./").removesuffix(QUIZ))
        is_number = str(quiz).isdecimal() and chapter_of(quiz) == chapter_of(self.name)
        return quiz is None or is_number or name == unicodedata.normalize("NFC", self.name)

    def _packed(self) -> dict[str, Any]:
        path = self.file(PACKED_LAB)
        return _unpack(path.read_bytes(), path.name) if path.is_file() else {}


def read_source(path: Path) -> str:
    """A file of checkers, as Python reads it."""
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        raise ValueError(f"Python cannot read {path}. Save it as UTF-8.") from None


def _uncommented(source: str) -> str:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    return "\n".join(lines)


def without_comments(path: Path) -> bytes:
    """A file of checkers or a quiz, less what its author wrote for nobody else."""
    is_quiz = path.name.endswith(QUIZ)
    return (uncommented_toml(path) if is_quiz else _uncommented(read_source(path))).encode()


def pack(source: str | None, questions: list[dict[str, Any]]) -> bytes:
    """Checkers, less their comments, and a quiz, in a form that shows nothing to the eye.

    It is no secret from a programmer: whatever judges answers on a student's computer can be read
    there. Bytecode would hide little more, and would run in one version of Python only.
    """
    content = json.dumps({"checkers": source and _uncommented(source), "questions": questions})
    return _HEADER + base64.encodebytes(zlib.compress(content.encode()))


@lru_cache(maxsize=8)
def _unpack(data: bytes, name: str) -> dict[str, Any]:
    try:
        return json.loads(zlib.decompress(base64.decodebytes(data.partition(b"\n")[2])))
    except (ValueError, zlib.error):
        raise ValueError(tr("{file} is damaged. Get a fresh copy of it.", file=name)) from None


def running_lab() -> Lab | None:
    """The lab of the running notebook, if our command, VS Code or JupyterLab has named it."""
    path = (
        os.environ.get(NOTEBOOK)
        or getattr(sys.modules.get("__main__"), "__vsc_ipynb_file__", None)
        or os.environ.get("JPY_SESSION_NAME")
    )
    return lab if path and (lab := Lab.at(path)).files else None
