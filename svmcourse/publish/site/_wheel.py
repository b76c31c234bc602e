"""The wheel that students install: the running library, and the chapters' checkers and quizzes.

It is put together from the installed package, so it needs no source tree, build tool or network.
"""

import tempfile
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipInfo

from wheel.wheelfile import WheelFile

from ..._utils.content import PACKAGE, PACKED, SHIPPED
from ..._utils.errors import CourseError
from ..._utils.quiz_pictures import quiz_pictures
from ...exercises.lab import without_comments
from .._packing import is_stock, library_files
from ..course import Course
from ..notebook.public import public_content


def entry(name: str) -> ZipInfo:
    """An archive's record of a readable file, which is the same at any time and on any system."""
    info = ZipInfo(name)
    info.compress_type, info.create_system, info.external_attr = ZIP_DEFLATED, 3, 0o100644 << 16
    return info


class _Undated(WheelFile):
    """`WheelFile` stamps the time on each file, its own RECORD among them."""

    def writestr(self, name: Any, *arguments: Any) -> None:
        super().writestr(entry(name), *arguments)


def _content(course: Course) -> dict[str, bytes]:
    """What the wheel holds of the course, by its name there."""
    files = {}
    for path in public_content(course):
        root = SHIPPED if path.is_relative_to(SHIPPED / "chapters") else course.root
        files[path.relative_to(root)] = (
            path.read_bytes() if is_stock(path) else without_comments(path)
        )
        files |= {one.relative_to(root): one.read_bytes() for one in quiz_pictures(path)}
    return {f"{PACKED.name}/{name.as_posix()}": files[name] for name in sorted(files)}


def student_wheel(course: Course) -> tuple[str, bytes]:
    """The wheel's file name and content."""
    try:
        installed = distribution("svmcourse")
    except PackageNotFoundError:
        raise CourseError(
            "The students' download is made from the installed svmcourse, and none is installed. "
            'In the folder that holds its source, run: pip install ".[book]"'
        ) from None
    library = {name: (PACKAGE / name).read_bytes() for name in library_files(PACKAGE)}
    licences = (f"licenses/{name}" for name in installed.metadata.get_all("License-File", []))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"svmcourse-{installed.version}-py3-none-any.whl")
        with _Undated(path, "w") as wheel:
            for name, content in (library | _content(course)).items():
                wheel.writestr(f"svmcourse/{name}", content)
            for name in (*licences, "entry_points.txt", "METADATA", "WHEEL"):
                wheel.writestr(f"{wheel.dist_info_path}/{name}", installed.read_text(name))
        return path.name, path.read_bytes()
