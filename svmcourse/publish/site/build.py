"""Run Sphinx as Jupyter Book does, with warnings as errors and short messages."""

import io
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_book.config import PATH_YAML_DEFAULT, get_final_config, get_validator
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import strip_colors
from sphinx.util.docutils import docutils_namespace, patch_docutils
from tqdm import tqdm

from ..._utils.errors import CourseError, guess, nearest
from .._output import MANIFEST, staged, whole_output
from .._scratch import scratch
from .._yaml import read_yaml
from ..course import Course
from ..notebook.execute import executing
from ._page import LINES_PER_CELL

_MORE_SETTINGS = ("lang", "project", "bibtex_bibfiles", "bibtex_reference_style")
# The files by which a site, and a preview among sites, are known.
_SITE, _PREVIEW = ".nojekyll", ".svmcourse-preview"


def build_site(
    course: Course, out: Path, *, only: Sequence[Path] = (), force: bool = False
) -> None:
    """Replace the site in `out`. With `only`, it holds just those pages and the front page."""
    if (out / "_toc.yml").exists():
        raise CourseError(f"{out} holds a course's sources. Choose another folder for the site.")
    if not force and (earlier := whole_output(out)):
        if _SITE not in earlier:
            raise CourseError(
                f"{out} holds another command's output, such as {min(earlier)}. "
                "Choose another folder, or pass --force to replace it."
            )
        if only and _PREVIEW not in earlier:
            raise CourseError(
                f"{out} holds a whole site, which would lose the chapters not named. "
                "Leave out --out to get a preview in a folder of its own, or pass --force."
            )
    with staged(out, force=force, whole=True) as stage:
        sphinx_pages(course, stage, only=only)
        if only:
            (stage / _PREVIEW).touch()


def sphinx_pages(course: Course, out: Path, *, only: Sequence[Path] = ()) -> None:
    """Write the site straight into the folder `out`."""
    course.require()
    config = _sphinx_config(course, only)
    shown = [*course.pages[:1], *only] if only else course.pages
    wanted = [path for path in shown if path.suffix == ".ipynb"]
    out.mkdir(parents=True, exist_ok=True)
    warnings = io.StringIO()
    with scratch(out) as work, patch_docutils(None), docutils_namespace():
        pages, trees = work / "pages", work / "doctrees"
        try:
            app = Sphinx(course.root, None, pages, trees, "html", config, None, warnings)
            app.connect("env-updated", lambda *_: tqdm.write("Writing the pages", sys.stderr))
            # No thread may run earlier: as it loads, sphinx_external_toc takes hold of every
            # object, and Python cannot finish a tuple that another thread is then building.
            with executing(wanted):
                app.build()
        except SphinxError as error:
            cause = getattr(error, "orig_exc", None)
            if isinstance(cause, CourseError | ModuleNotFoundError):
                raise cause from None
            if cause:
                raise
            raise CourseError(f"The book cannot be built: {error}") from error
        if report := _report(warnings.getvalue(), course):
            raise CourseError(f"Mend the following and build again.\n{report}")
        shutil.copytree(pages, out, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)


def _sphinx_config(course: Course, only: Sequence[Path]) -> dict[str, Any]:
    settings = course.config
    _check_keys(settings, read_yaml(PATH_YAML_DEFAULT) | dict.fromkeys(_MORE_SETTINGS))
    for error in get_validator().iter_errors(settings):
        raise CourseError(f"_config.yml, {'.'.join(map(str, error.path))}: {error.message}.")
    overrides = {
        "external_toc_path": (course.root / "_toc.yml").as_posix(),
        "latex_individualpages": False,
        "svm_pages": [path.relative_to(course.root).as_posix() for path in only],
    }
    if "svmcourse.publish" not in (settings.get("sphinx", {}).get("extra_extensions") or ()):
        raise CourseError("_config.yml must list svmcourse.publish in sphinx.extra_extensions.")
    try:
        config = get_final_config(user_yaml=settings, cli_config=overrides, sourcedir=course.root)[
            0
        ]
    except ValueError as error:
        raise CourseError(f"_config.yml: {error}.") from error
    # The themes append to this list, and Sphinx's default would carry that into the next build.
    return {"templates_path": [], **config}


def _check_keys(settings: dict[str, Any], known: dict[str, Any], within: str = "") -> None:
    """Jupyter Book ignores a mistyped key without a word."""
    for key, value in settings.items():
        if key not in known:
            if guess(str(key), known) or not within:
                hint = nearest(str(key), known, "settings")
                raise CourseError(f'_config.yml has no setting "{within}{key}". {hint}')
        elif isinstance(value, dict) and isinstance(known[key], dict):
            _check_keys(value, known[key], f"{within}{key}.")


def _report(log: str, course: Course) -> str:
    """Sphinx's warnings, with short paths and cell numbers."""
    log = strip_colors(log).replace(f"{course.root}/", "").replace(f"{course.root}\\", "")
    log = re.sub(
        r"\.ipynb(?:\.rst)?:(\d{5,})",
        lambda at: f".ipynb, cell {int(at[1]) // LINES_PER_CELL}",
        log,
    )
    # These come from a second build in one process.
    lines = (line for line in log.splitlines() if "is already registered" not in line)
    return "\n".join(f"  {line.replace('WARNING: ', '')}" for line in lines if line.strip())
