"""Find the course and its chapters."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .._utils.content import SHIPPED, content_in, notebook_of
from .._utils.errors import CourseError, nearest
from .._utils.words import ENGLISH, known_language
from ._contents import listed_pages
from ._yaml import mistake, read_yaml
from .remarks import remark


@dataclass(frozen=True)
class Course:
    """A folder with ``_toc.yml`` and ``chapters/``."""

    root: Path

    @property
    def pages(self) -> list[Path]:
        """The source of each page that ``_toc.yml`` lists, in its order."""
        if not (self.root / "_toc.yml").is_file():
            return []
        patterns = self.config.get("exclude_patterns") or []
        if not isinstance(patterns, list):
            raise CourseError("_config.yml: exclude_patterns must be a list, as in [drafts, old].")
        for path in content_in(self.root):
            if not notebook_of(path).is_file():
                remark(
                    f"There is no {notebook_of(path).name} beside {path.name}, so students do not "
                    "get that file. Name it after its chapter, or delete it."
                )
        return listed_pages(self.root, [str(pattern) for pattern in patterns])

    @property
    def notebooks(self) -> list[Path]:
        """The pages that are notebooks."""
        return [path for path in self.pages if path.suffix == ".ipynb"]

    @property
    def chapters(self) -> list[Path]:
        """The notebooks in ``chapters/``."""
        return [path for path in self.notebooks if path.is_relative_to(self.root / "chapters")]

    @property
    def labs(self) -> list[Path]:
        """The notebooks in ``labs/``."""
        return [path for path in self.notebooks if path.is_relative_to(self.root / "labs")]

    @property
    def lessons(self) -> list[Path]:
        """The chapters and the labs, each of which has a deck and a student's copy."""
        return [*self.chapters, *self.labs]

    @property
    def config(self) -> dict[str, Any]:
        """The settings in ``_config.yml``."""
        path = self.root / "_config.yml"
        config = (read_yaml(path) if path.exists() else None) or {}
        if not isinstance(config, dict):
            raise CourseError(f"{path} must hold settings such as 'title: My course'.")
        return config

    @property
    def lang(self) -> str:
        """The language of the words that we add, which ``_config.yml`` gives as ``lang``."""
        config, path = self.config, self.root / "_config.yml"
        if not config:
            return ENGLISH
        text, settings = read_yaml(path, lambda text: (text, yaml.compose(text)))
        for key, _ in settings.value:
            if key.value != "lang" and key.value.lower().startswith("lang"):
                raise mistake(path, text, key.start_mark, 'write this setting as in "lang: fr".')
        if (name := config.get("lang")) is None:
            return ENGLISH
        node = {key.value: value for key, value in settings.value}.get("lang", settings)
        try:  # As it is written, since YAML reads "no", the code of Norwegian, as false.
            return known_language(node.value if isinstance(node.value, str) else str(name))
        except ValueError as error:
            raise mistake(path, text, node.start_mark, str(error)) from None

    def require(self) -> None:
        """Refuse to go on if this is the shipped course and the package came without one."""
        if not (self.root / "_toc.yml").is_file():
            raise CourseError(
                "There is no course in this folder, and svmcourse was installed from an edited "
                "course or the students' download, in which no chapter's source is packed. Run "
                "the command in the course's folder."
            )

    def chapter(self, name: str | int) -> Path:
        """The chapter called "6", "06", "06-hard-margin", "hard-margin" or by its file name.

        A lab is found likewise, as "lab1".
        """
        self.require()
        wanted = str(name).strip().replace("\\", "/").rpartition("/")[2]
        wanted = wanted.lower().removesuffix(".ipynb").lstrip("0")
        chapters, found = self.lessons, []
        for path in chapters:
            stem = path.stem.lower().lstrip("0")
            if wanted == stem:
                return path
            if wanted and wanted in stem.split("-", 1):
                found.append(path)
        if len(found) == 1:
            return found[0]
        stems = [path.stem for path in found or chapters]
        if found:
            raise CourseError(
                f'Chapter "{name}" could be {" or ".join(stems)}. Give its full name.'
            )
        hint = nearest(wanted, stems, "chapters")
        raise CourseError(f'There is no chapter "{name}". {hint}')

    def named(self, name: str) -> Path | None:
        """The chapter or lab that a name stands for, or None if it leads into another folder.

        So a mistyped folder does not swap a user's copy of a chapter for the course's.
        """
        is_ours = Path(name).parent in (Path(), Path("chapters"), Path("labs"))
        return self.chapter(name) if is_ours else None

    def select(self, names: Iterable[str | int]) -> list[Path]:
        """The named chapters and labs in the order given, or all of them if none is named."""
        self.require()
        return list(dict.fromkeys(self.chapter(name) for name in names)) or self.lessons


def enclosing_course(start: Path) -> Course | None:
    """The course that holds this folder, if any."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / "_toc.yml").is_file() and (folder / "chapters").is_dir():
            return Course(folder)
    return None


def build_folder() -> Path:
    """``_build`` in the course around the current folder, or else in the current folder."""
    here = Path.cwd().resolve()
    course = enclosing_course(here)
    return Path("_build") if course is None or course.root == here else course.root / "_build"


def shipped_course() -> Course:
    """The course that came with the package: in the wheel, or around an editable install."""
    return Course(SHIPPED)


def find_course() -> Course:
    """The course around the current folder, or else the one that was shipped."""
    return enclosing_course(Path.cwd()) or shipped_course()
