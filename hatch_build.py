"""Choose the wheel's files, and pack the course so that the commands work in an empty folder."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackCourse(BuildHookInterface):
    """An editable install needs no copy: it finds the course around itself."""

    def _module(self, name: str) -> ModuleType:
        """One of the package's modules, without its ``__init__``, which needs NumPy."""
        package = sys.modules.setdefault("_svmcourse", ModuleType("_svmcourse"))
        package.__path__ = [str(Path(self.root, "svmcourse"))]
        return import_module(f"_svmcourse.{name}")

    def dependencies(self) -> list[str]:
        """What reads the contents of an edited course. Ours are known without it."""
        is_ours = self._module("publish._packing").is_original(Path(self.root))
        return [] if is_ours else ["pyyaml>=6", "sphinx>=7", "sphinx-external-toc>=1"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root, packing = Path(self.root), self._module("publish._packing")
        library = packing.library_files(root / "svmcourse")
        self.build_config.target_config["only-include"] = [f"svmcourse/{name}" for name in library]
        if packing.is_original(root):
            course = packing.course_files(root, [root / name for name in packing.originals()])
        else:
            # Students install the wheel of their lecturer's repository, whose pages hold solutions.
            self.app.display_warning("The course has been edited, so no chapter is packed.")
            chapters = self._module("publish.course").Course(root).chapters
            course = packing.content_files(root, chapters)
        for name in course:
            build_data["force_include"][str(root / name)] = f"svmcourse/_course/{name}"
