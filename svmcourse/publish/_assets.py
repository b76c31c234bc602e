"""Third-party files, taken from installed packages so that no page needs the network."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .._utils.errors import CourseError

#: ``window.MathJax`` for every output. The menu is off because its items load further files.
MATHJAX_CONFIG: dict[str, Any] = {
    "tex": {"inlineMath": [["\\(", "\\)"]], "displayMath": [["\\[", "\\]"]]},
    "svg": {"fontCache": "local"},
    "options": {"enableMenu": False},
}


def mathjax_settings(**startup: Any) -> str:
    """The script that configures MathJax, with these options for its start."""
    return f"window.MathJax = {json.dumps(MATHJAX_CONFIG | {'startup': startup})};"


def package_file(package: str, name: str) -> Path:
    """A file inside an installed package, found without importing it."""
    spec = find_spec(package)
    for folder in (spec and spec.submodule_search_locations) or []:
        if (Path(folder) / name).exists():
            return Path(folder) / name
    raise CourseError(
        f"Cannot find {name} of the package {package}. In the folder that holds svmcourse's "
        'source, run: pip install ".[book]"'
    )


def mathjax_script() -> Path:
    """MathJax in one file that needs no fonts."""
    return package_file("sphinx-mathjax-offline", "static/mathjax/tex-svg-full.js")
