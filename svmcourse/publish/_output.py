"""Write output without losing anything.

Files are made in a staging folder and moved into place once all of them exist. A manifest keeps
the checksum of each, which tells our own earlier output from a user's work.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .._utils.errors import CourseError
from ._scratch import PREFIX, scratch

MANIFEST = ".svmcourse-files.json"


def checksum(path: Path) -> str:
    """The SHA-256 of a file."""
    return hashlib.sha256(path.read_bytes()).hexdigest()


def files_in(folder: Path) -> list[str]:
    """Every file below a folder, as a relative name with forward slashes."""
    names = (p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
    return sorted(name for name in names if name != MANIFEST and not name.startswith(PREFIX))


def _manifest(folder: Path) -> tuple[dict[str, str], set[str]]:
    """The checksums of what we wrote there, and which of it is no part of a `whole` output."""
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        return dict(manifest["files"]), set(manifest.get("added", ()))
    except (OSError, ValueError, KeyError, TypeError):
        return {}, set()


def recorded(folder: Path) -> dict[str, str]:
    """The checksums of what we wrote there. A damaged manifest claims nothing."""
    return _manifest(folder)[0]


def whole_output(folder: Path) -> set[str]:
    """The files of the site or edition that we wrote there, which the next one would replace."""
    ours, added = _manifest(folder)
    return {name for name in set(ours) - added if (folder / name).is_file()}


def record(folder: Path, checksums: Mapping[str, str], added: Iterable[str] = ()) -> None:
    """Claim these files of a folder as ours. Those `added` outlive a new `whole` output."""
    manifest = {"format": 1, "files": dict(sorted(checksums.items())), "added": sorted(added)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=0), encoding="utf-8")


def _edited(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of the names that exist and are not as we left them."""
    ours = recorded(folder)
    present = (name for name in names if (folder / name).is_file())
    return [name for name in present if checksum(folder / name) != ours.get(name)]


def check_folder(folder: Path) -> None:
    """Refuse, before any work is done, a place that `staged` would refuse."""
    with _work_folder(folder, force=False, whole=False):
        pass


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _work_folder(folder: Path, *, force: bool, whole: bool) -> Iterator[Path]:
    """A scratch folder in `folder`. Folders made for it are removed if they stay empty."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file, not a folder. Choose another place.")
    if whole and not force and folder.is_dir() and not (folder / MANIFEST).exists():
        found = [p for p in folder.iterdir() if not p.name.startswith(".")]
        if any(p.is_file() or files_in(p) for p in found):
            raise CourseError(
                f"{folder} holds files that svmcourse did not write. Choose an empty folder, "
                "or pass --force to write among them."
            )
    with ExitStack() as stack:
        try:
            missing = [place for place in (folder, *folder.parents) if not place.exists()]
            stack.callback(_remove_if_empty, missing)
            folder.mkdir(parents=True, exist_ok=True)
            work = stack.enter_context(scratch(folder))
        except OSError as error:
            raise CourseError(f"Cannot write to {folder}: {error.strerror}.") from error
        yield work


@contextmanager
def staged(folder: Path, *, force: bool = False, whole: bool = False) -> Iterator[Path]:
    """Yield an empty folder, whose files move into `folder` if the block succeeds.

    Without `force`, nothing moves if that would replace a file that the user made or edited.
    With `whole`, the output is the entire folder: one that holds only other people's files is
    refused, and files of the last such output that this one lacks are removed unless edited.
    """
    with _work_folder(folder, force=force, whole=whole) as work:
        (work / "new").mkdir()
        yield work / "new"
        _install(work, folder, force=force, whole=whole)


def _install(work: Path, folder: Path, *, force: bool, whole: bool) -> None:
    ours, added = _manifest(folder)
    new = {name: checksum(work / "new" / name) for name in files_in(work / "new")}
    if blocked := [name for name in new if (folder / name).is_dir()]:
        raise CourseError(f"{folder / blocked[0]} is a folder. Move it or choose another place.")
    changed = [n for n in new if not (folder / n).exists() or checksum(folder / n) != new[n]]
    if not force and (edited := _edited(folder, changed)):
        more = f" and {len(edited) - 1} more" if len(edited) > 1 else ""
        raise CourseError(
            f"Nothing was written: that would replace {folder / edited[0]}{more}, which you made "
            "or edited. Move your version, choose another folder, or pass --force."
        )
    gone = whole_output(folder) & set(files_in(folder)) - set(new) if whole else set()
    stale = gone - set(_edited(folder, gone))
    moves = [(folder / n, work / "old" / n) for n in [*changed, *stale] if (folder / n).exists()]
    _move_all([*moves, *((work / "new" / n, folder / n) for n in changed)], folder)
    if whole:
        record(folder, {n: ours[n] for n in added & set(ours)} | new, added - set(new))
    else:
        record(folder, ours | new, added | set(new) - set(ours))


def _move_all(moves: list[tuple[Path, Path]], folder: Path) -> None:
    """Make every move, or none."""
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            done.append((source, target))
    except BaseException as error:
        for source, target in reversed(done):
            target.replace(source)
        if not isinstance(error, OSError):
            raise
        raise CourseError(
            f"Cannot replace {error.filename}: {error.strerror}. If a program has it open, "
            f"close it. {folder} is as it was."
        ) from error


def ignore(folder: Path, pattern: str) -> None:
    """Add a line to the folder's .gitignore, and leave its other lines as they are."""
    line, path = pattern.encode(), folder / ".gitignore"
    present = path.read_bytes() if path.exists() else b""
    if line not in present.splitlines():
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(b"\n" * (present[-1:] not in (b"", b"\n")) + line + b"\n")


def write_files(
    folder: Path, files: Mapping[str, str | bytes], *, force: bool = False, keep_edits: bool = False
) -> list[Path]:
    """Write files by relative name, all or none, and return the paths written.

    With `keep_edits`, a file that the user made or edited is passed over instead of refused.
    """
    kept = _edited(folder, files) if keep_edits and not force else []
    names = [name for name in files if name not in kept]
    with staged(folder, force=force) as stage:
        for name in names:
            content = files[name]
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in names]
