"""The course folder of nbgrader: its sources, its configuration, and what git must not see."""

from pathlib import Path

from ..._utils.content import CHECKERS, PACKED_LAB
from ..._utils.errors import CourseError
from .._output import check_folder, checksum, ignore, recorded, write_files
from ..course import find_course
from ..notebook.hand_out import notebook_named
from ..remarks import remark
from .source import Assignment, assignment

CONFIG = "nbgrader_config.py"
_SETTINGS = {
    "ClearSolutions.code_stub": (
        '{"python": ""}',
        "These assignments bring their own stubs. For others, remove this setting and the next.",
    ),
    "ClearSolutions.text_stub": ('""', "So do their written answers."),
    "Execute.timeout": ("300", "Seconds for a cell. An endless loop then costs only its exercise."),
    "Execute.store_widget_state": ("False", "Widgets and quizzes play no part in the marks."),
    "Execute.skip_cells_with_tag": (
        '__import__("secrets").token_hex()',
        "A test that is skipped gets full marks, so no tag may skip one.",
    ),
    "OverwriteCells.add_missing_cells": ("True", "Put back a test that a student deleted."),
    "GenerateFeedback.preprocessors": (
        """[
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]""",
        "The hidden tests hold the checkers, so keep them out of the feedback.",
    ),
}
_PRIVATE = ("gradebook.db", "autograded/", "feedback/", "release/", "submitted/")


def _config() -> str:
    settings = (f"# {why}\nc.{name} = {value}\n" for name, (value, why) in _SETTINGS.items())
    course = 'c.CourseDirectory.course_id = "svm"\n'
    return "\n".join(["c = get_config()  # noqa: F821\n", course, *settings])


def write_assignments(
    folder: Path, names: list[str], *, feedback: bool, force: bool
) -> list[Assignment]:
    """Write ``source/NAME`` for each lab, chapter or notebook, and what else the folder lacks."""
    if folder.suffix.lower() == ".ipynb":
        raise CourseError(f'Name the folder first, as in: svmcourse assignment course "{folder}"')
    course = find_course()
    paths = list(dict.fromkeys(notebook_named(name, course) for name in names))
    for path in paths:
        if path.resolve().is_relative_to((folder / "source" / path.stem).resolve()):
            raise CourseError(f"That would replace {path} itself. Keep it outside {folder}.")
        if sum(other.stem == path.stem for other in paths) > 1:
            raise CourseError(f"Two of the notebooks are called {path.name}. Rename one.")
    check_folder(folder)
    made = [assignment(path, feedback=feedback) for path in paths]
    files = {f"source/{one.name}/{name}": data for one in made for name, data in one.files.items()}
    stale = _stale(folder, made, files)
    if not (folder / CONFIG).exists():
        files[CONFIG] = _config().encode()
    elif lacking := _lacking(folder / CONFIG):
        remark(
            f"{folder / CONFIG} is yours and was kept. It does not set {', '.join(lacking)}: "
            "docs/grading.md says what to add, and why."
        )
    write_files(folder, files, force=force)
    for file in stale:
        file.unlink()
    for one in made:
        ignore(folder / "source", f"/{one.name}/")
    for name in _PRIVATE:
        ignore(folder, f"/{name}")
    return made


def _lacking(config: Path) -> list[str]:
    text = config.read_bytes()
    return [name for name in _SETTINGS if name.partition(".")[2].encode() not in text]


def _stale(folder: Path, made: list[Assignment], files: dict[str, bytes]) -> list[Path]:
    """What we wrote earlier and nbgrader would still release, such as checkers now withheld."""
    ours, stale = recorded(folder), []
    for file in (file for one in made for file in (folder / "source" / one.name).rglob("*")):
        name = file.relative_to(folder).as_posix()
        if name in files or not file.is_file():
            continue
        if ours.get(name) == checksum(file):
            stale.append(file)
        elif file.name.endswith((PACKED_LAB, CHECKERS)):
            raise CourseError(f"nbgrader would release the checkers in {file}. Move that file.")
    return stale
