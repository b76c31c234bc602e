"""Choose the wheel's files, and pack the course so that the commands work in an empty folder."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackCourse(BuildHookInterface):
    """An editable install needs no copy: it finds the course around itself."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        packing = runpy.run_path(str(root / "svmcourse" / "publish" / "_packing.py"))
        library = packing["library_files"](root / "svmcourse")
        self.build_config.target_config["only-include"] = [f"svmcourse/{name}" for name in library]
        course = packing["packed_files"](root)
        if not course:
            self.app.display_warning("The course has been edited, so only the library is packed.")
        for name in course:
            build_data["force_include"][str(root / name)] = f"svmcourse/publish/course/{name}"
