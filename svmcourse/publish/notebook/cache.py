"""Keep the outputs of our own notebooks, which are the only ones whose inputs we know in full.

They read nothing but the library, the installed packages and their own checkers and quiz. These
and the language are in an entry's key, and the run is sealed from the rest. Prose is no input, so
editing it needs no new run.
"""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from IPython.core.application import ENV_CONFIG_DIRS, SYSTEM_CONFIG_DIRS
from nbformat import NotebookNode
from platformdirs import user_cache_path

from ..._utils import words
from ..._utils.content import NOTEBOOK, PACKAGE, PACKED, SHIPPED, VARIABLE, chapter_of, content_in
from ..._utils.quiz_pictures import quiz_pictures
from ...exercises.lab import Lab
from .._output import checksum, files_in
from .._packing import digest, originals
from .._scratch import scratch
from ..course import enclosing_course
from . import _run
from ._files import tags

# No notebook of ours imports from these folders. Of their files, only the runner decides outputs.
_NOT_READ = ("cli", "problems", "publish", PACKED.name)
_RUNNER = {Path(file).resolve() for file in (__file__, _run.__file__, _run.IN_KERNEL)}
_ENTRIES_KEPT = 3
# What Python needs in order to start and to find its caches. None of it changes a result.
_PASSED_ON = (
    *("PATH", "HOME", "USER", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "CONDA_PREFIX"),
    *("APPDATA", "LOCALAPPDATA", "USERPROFILE", "USERNAME", "TEMP", "TMP", "COMSPEC", "PATHEXT"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "PROGRAMDATA", "PROCESSOR_ARCHITECTURE"),
    *("PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONDONTWRITEBYTECODE"),
    *("PYTHONPYCACHEPREFIX", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "MPLCONFIGDIR"),
)


class Entry(NamedTuple):
    """Where the outputs of one of ours are kept, and the checkers and quiz that it gets."""

    file: Path
    content: dict[str, bytes]


def code_digest(notebook: NotebookNode) -> str:
    """A digest of all in a notebook that decides what runs."""
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return digest(
        [(c.source, sorted(tags(c) & {"skip-execution", "raises-exception"})) for c in cells]
    )


def _packages_in(folder: str) -> list[str]:
    """The name and version of each package installed in a folder, apart from this one."""
    names = (path.name for kind in ("dist", "egg") for path in Path(folder).glob(f"*.{kind}-info"))
    return sorted(name for name in names if not name.startswith("svmcourse"))


@cache
def library_fingerprint() -> str:
    """A digest of all that decides the outputs of every notebook."""
    files = {
        name: checksum(PACKAGE / name)
        for name in files_in(PACKAGE)
        if PACKAGE / name in _RUNNER
        or not (name.partition("/")[0] in _NOT_READ or "__pycache__" in name)
    }
    packages = [name for folder in sys.path for name in _packages_in(folder)]
    # IPython obeys these whatever IPYTHONDIR says.
    settings = map(Path, (*ENV_CONFIG_DIRS, *SYSTEM_CONFIG_DIRS))
    start_up = [checksum(folder / name) for folder in settings for name in files_in(folder)]
    return digest([sys.version, files, packages, start_up])


def cache_folder(path: Path) -> Path:
    """SVMCOURSE_CACHE, or ``_build/cache`` of the course around `path`, or the user's cache."""
    if chosen := os.environ.get("SVMCOURSE_CACHE"):
        return Path(chosen).resolve()
    course = enclosing_course(path)
    if course and course.root != PACKED:
        return course.root / "_build" / "cache"
    return user_cache_path("svmcourse")


def content_for(path: Path) -> list[Path]:
    """The checkers and quizzes of the course around a notebook, and ours where it has none."""
    course = enclosing_course(path)
    own = content_in(course.root) if course else []
    taken = {(chapter_of(file.name), file.suffix) for file in own}
    return own + [f for f in content_in(SHIPPED) if (chapter_of(f.name), f.suffix) not in taken]


def entry_for(path: Path, code: str, lang: str = words.ENGLISH) -> Entry | None:
    """The entry for this code, or None if it is not the code of one of ours."""
    for name, original in originals().items():
        if original.code == code:
            stem = Path(name).stem
            files = [f for f in content_for(path) if chapter_of(f.name) == chapter_of(stem)]
            if name.startswith("labs/"):  # `open_lab` finds these in the folder of the run.
                files = Lab.at(path.with_stem(stem)).files
            if set(Lab.at(path).files) - set(files):  # A copy, with checkers or a quiz of its own.
                return None
            content = {
                one.relative_to(file.parent).as_posix(): one.read_bytes()
                for file in files
                for one in (file, *quiz_pictures(file))
            }
            key = digest([library_fingerprint(), code, lang, repr(content)])
            return Entry(cache_folder(path) / stem / f"{key}.outputs", content)
    return None


def load(entry: Entry) -> list[Any] | None:
    """An entry's outputs, unless it is missing or damaged."""
    try:
        return json.loads(entry.file.read_bytes())
    except (OSError, ValueError):
        return None


def fresh_outputs(
    path: Path, notebook: NotebookNode, entry: Entry | None, stop: Event, lang: str
) -> list[Any]:
    """Run a user's notebook where it lies, and one of ours sealed, to fill its entry."""
    spoken = {words.VARIABLE: lang}
    if entry is None:
        content = {VARIABLE: "\n".join(map(str, content_for(path))), NOTEBOOK: str(path)}
        return _run.run(notebook, path.name, path.parent, os.environ | content | spoken, stop)
    entry.file.parent.mkdir(parents=True, exist_ok=True)
    with scratch(entry.file.parents[1]) as work:
        outputs = _run.run(notebook, path.name, work, _seal(work, entry.content) | spoken, stop)
        _store(entry.file, outputs, work)
    return outputs


def _seal(work: Path, content: dict[str, bytes]) -> dict[str, str]:
    """Fill a folder, and give an environment that finds none of the user's modules and settings."""
    # A matplotlibrc in the current folder hides every other.
    for name, data in {"matplotlibrc": b"", **content}.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_bytes(data)
    folders = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join(os.path.abspath(f) for f in folders if _packages_in(f)),
        "IPYTHONDIR": str(work),
        "PYTHONUTF8": "1",
        VARIABLE: "\n".join(content),
    }


def _store(file: Path, outputs: list[Any], work: Path) -> None:
    """Write an entry by way of the folder `work`, and drop the oldest of its notebook."""
    (work / file.name).write_text(json.dumps(outputs), encoding="utf-8")
    with suppress(OSError):  # Another build is reading or dropping the same file.
        (work / file.name).replace(file)
        by_age = sorted(file.parent.glob("*.outputs"), key=lambda one: one.stat().st_mtime)
        for old in by_age[:-_ENTRIES_KEPT]:
            old.unlink()
