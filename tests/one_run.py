"""A plugin with which ``make test`` runs each notebook once, for nbval and for the site's tests.

nbval's kernel is started as a build's is, and its outputs fill the cache that SVMCOURSE_CACHE
names. A notebook that is missing from that cache is run by the build, so the order of the tests
decides only how long they take.
"""

import os

import nbval.kernel
import nbval.plugin
import pytest
from nbval.plugin import IPyNbCell

from svmcourse.publish.notebook import _run, cache
from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.notebook._outputs import WIDGET_VIEW

_OUTPUTS = pytest.StashKey[list]()
#: Quick tests that need no chapter, during which the other worker finishes its last notebook.
_BETWEEN = ("tests/kernels/", "tests/models/", "tests/selection/", "tests/solver/")


def pytest_configure():
    if not os.environ.get("SVMCOURSE_CACHE"):
        raise pytest.UsageError("Set SVMCOURSE_CACHE to a folder that only the tests use.")
    nbval.kernel.pformat = id  # It lays out every message, pictures and all, for an unread log.
    nbval.plugin.coalesce_streams = _run._joined  # nbval's moves text ahead of earlier figures.
    nbval.kernel.RunningKernel.execute_cell_input = _execute


def _execute(kernel, source, **_):
    """With its history, unlike nbval, or a closing semicolon would not hide a cell's value."""
    return kernel.kc.execute(source, allow_stdin=False, stop_on_error=False)


def _turn(item):
    """The longest file builds the site, and the others that need it wait until last."""
    if isinstance(item, IPyNbCell):
        return 0
    if item.nodeid.startswith(_BETWEEN):
        return 1
    if item.nodeid.startswith("tests/book/"):
        return 2 if item.path.name == "test_pages.py" else 4
    return 3


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=_turn)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not isinstance(item, IPyNbCell):
        return (yield)
    if item.cell_num == 0:
        kernel = item.parent.kernel
        kernel.await_reply(kernel.execute_cell_input(_run.FIRST_CELL), timeout=300)
    result = yield
    outputs = item.parent.stash.setdefault(_OUTPUTS, [])
    outputs.append(item.test_outputs)
    if len(outputs) == sum(cell.cell_type == "code" for cell in item.parent.nb.cells):
        _keep(item.path, outputs)
    return result


def _keep(path, outputs):
    """nbval does not see inside a plain ipywidget, so its notebook is left to the build."""
    kinds = [output.get("data", {}) for cell in outputs for output in cell]
    entry = cache.entry_for(path, cache.code_digest(read_notebook(path)))
    if entry and not any(set(one) == {WIDGET_VIEW, "text/plain"} for one in kinds):
        entry.file.parent.mkdir(parents=True, exist_ok=True)
        cache._store(entry.file, outputs, entry.file.parents[1])
