"""Have Sphinx read the pages that the contents list and no others, and run each notebook once."""

import glob
from contextlib import ExitStack
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.osutil import path_stabilize

from .._contents import PAGE_FOLDERS
from .._output import checksum, recorded, whole_output
from ..course import Course
from ..notebook.shared_runs import is_sharing, sharing_runs
from ..remarks import report
from ._download import DOWNLOADS


def register_contents(app: Sphinx) -> None:
    """Register the choice of pages with Sphinx."""
    app.connect("config-inited", _choose_pages, priority=960)
    app.connect("env-before-read-docs", _act_as_command, priority=0)
    app.connect("env-before-read-docs", _remove_earlier_pages, priority=0)


def _choose_pages(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    names = [path.relative_to(root).as_posix() for path in Course(root).pages]
    names = [*names[:1], *config.svm_pages] if config.svm_pages else names
    config.include_patterns = [glob.escape(path_stabilize(name)) for name in names]


def _remove_earlier_pages(app: Sphinx, *_: object) -> None:
    """``jupyter-book build`` writes in place, where a page taken off the list would stay."""
    out = Path(app.outdir)
    ours = recorded(out)
    for name in whole_output(out):
        is_page = name.partition("/")[0] in (*PAGE_FOLDERS, "slides", "notebooks", DOWNLOADS)
        if is_page and ".." not in Path(name).parts and checksum(out / name) == ours[name]:
            (out / name).unlink()


def _act_as_command(app: Sphinx, *_: object) -> None:
    """Under ``jupyter-book build``, no command of ours shares the runs or prints the remarks."""
    if not is_sharing():
        command = ExitStack()
        command.callback(report)
        command.enter_context(sharing_runs())
        app.connect("build-finished", lambda *_: command.close(), priority=999)
