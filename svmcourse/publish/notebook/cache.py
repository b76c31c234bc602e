"""Keep the outputs of our own notebooks, which are the only ones whose inputs we know in full.

They read nothing but the library and the installed packages. Both are in an entry's key, and the
run is sealed from the rest. Prose is no input, so editing it needs no new run.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.application import ENV_CONFIG_DIRS, SYSTEM_CONFIG_DIRS
from nbformat import NotebookNode
from platformdirs import user_cache_path

from .._output import checksum, files_in
from .._packing import digest, originals
from .._scratch import scratch
from ..course import PACKED, enclosing_course
from ._files import tags

_LIBRARY = Path(__file__).resolve().parents[2]
_RUNNER = (
    "publish/notebook/cache.py",
    "publish/notebook/_run.py",
    "publish/notebook/_in_kernel.py",
)
_ENTRIES_KEPT = 3
# What Python needs in order to start and to find its caches. None of it changes a result.
_PASSED_ON = (
    *("PATH", "HOME", "USER", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "CONDA_PREFIX"),
    *("APPDATA", "LOCALAPPDATA", "USERPROFILE", "USERNAME", "TEMP", "TMP", "COMSPEC", "PATHEXT"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "PROGRAMDATA", "PROCESSOR_ARCHITECTURE"),
    *("PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONDONTWRITEBYTECODE"),
    *("PYTHONPYCACHEPREFIX", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "MPLCONFIGDIR"),
)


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
def library_fingerprint(library: Path = _LIBRARY) -> str:
    """A digest of everything besides a notebook's own code that decides its outputs."""
    files = {
        name: checksum(library / name)
        for name in files_in(library)
        if name in _RUNNER or not (name.startswith("publish/") or "__pycache__" in name)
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


def entry_for(path: Path, code: str) -> Path | None:
    """Where the outputs of this code are kept, or None if it is not the code of one of ours."""
    for name, original in originals().items():
        if original.code == code:
            key = digest([library_fingerprint(), code])
            return cache_folder(path) / Path(name).stem / f"{key}.outputs"
    return None


def load(entry: Path) -> list[Any] | None:
    """An entry's outputs, unless it is missing or damaged."""
    try:
        return json.loads(entry.read_bytes())
    except (OSError, ValueError):
        return None


@contextmanager
def sealed(entry: Path) -> Iterator[tuple[Path, dict[str, str]]]:
    """A folder and an environment in which none of the user's modules and settings is found."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    with scratch(entry.parents[1]) as work:
        (work / "matplotlibrc").touch()  # The one in the current folder hides every other.
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        folders = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        installed = os.pathsep.join(os.path.abspath(f) for f in folders if _packages_in(f))
        yield (
            work,
            environment | {"PYTHONPATH": installed, "IPYTHONDIR": str(work), "PYTHONUTF8": "1"},
        )


def store(entry: Path, outputs: list[Any], work: Path) -> None:
    """Write an entry by way of the folder `work`, and drop the oldest of its notebook."""
    (work / entry.name).write_text(json.dumps(outputs), encoding="utf-8")
    with suppress(OSError):  # Another build is reading or dropping the same file.
        (work / entry.name).replace(entry)
        by_age = sorted(entry.parent.glob("*.outputs"), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-_ENTRIES_KEPT]:
            old.unlink()
