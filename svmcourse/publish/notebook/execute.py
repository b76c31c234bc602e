"""Run each notebook once a command, and share that run between pages, decks, figures and PDF."""

import base64
import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode
from tqdm import tqdm

from ..._utils.errors import CourseError
from ..._utils.words import language
from .._scratch import remove_abandoned
from ._files import figure_cells, read_notebook
from ._run import Stopped
from .cache import Entry, cache_folder, code_digest, entry_for, fresh_outputs, load
from .shared_runs import Runs, sharing_runs

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _wait_for(wanted: list[Future[list[Any]]], runs: Runs) -> None:
    """Any failure is reported at once, whichever notebook is wanted."""
    while True:
        pending = [job for job in runs.values() if not job.done()]
        for job in runs.values():
            if job not in pending:
                job.result()
        if not any(job in pending for job in wanted):
            return
        wait(pending, 0.2, FIRST_COMPLETED)  # Windows lets no Ctrl+C into an endless wait.


@contextmanager
def _running(notebooks: dict[Path, NotebookNode], runs: Runs) -> Iterator[None]:
    """Add to `runs` those of the notebooks that it lacks, from the cache or from a kernel."""
    due: dict[tuple[Path, str, str], Entry | None] = {}
    lang = language()
    for path, notebook in notebooks.items():
        key = (path, code_digest(notebook), lang)
        if key not in runs and _code_cells(notebook):
            remove_abandoned(cache_folder(path))
            entry = entry_for(*key)
            if entry and (outputs := load(entry)):
                runs[key] = Future()
                runs[key].set_result(outputs)
            else:
                due[key] = entry
    stop = Event()
    bar = tqdm(desc="Running notebooks", total=len(due), mininterval=0, miniters=1, disable=not due)

    def counted(path: Path, entry: Entry | None) -> list[Any]:
        outputs = fresh_outputs(path, notebooks[path], entry, stop, lang)
        bar.update()
        return outputs

    pool = ThreadPoolExecutor(min(max(cpu_count(), 2), 8))
    try:
        # The user's own go first, as they are the ones that may fail.
        for key in sorted(due, key=lambda key: due[key] is not None):
            runs[key] = pool.submit(counted, key[0], due[key])
        yield
        _wait_for([runs[key] for key in due], runs)
    except BaseException as error:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for job in [runs.pop(key) for key in due if key in runs]:
            ending = None if job.cancelled() else job.exception()
            if isinstance(error, KeyboardInterrupt) and isinstance(ending, Stopped):
                error.add_note(str(ending))
        raise
    finally:
        bar.close()
    pool.shutdown()


@contextmanager
def executing(paths: Iterable[Path]) -> Iterator[None]:
    """Run notebooks in the background, one to a core, and show progress.

    Inside the block, `executed` waits for its notebook. The end of the block waits for them all,
    unless an error or Ctrl+C ends it, which stops them.
    """
    notebooks = {path.resolve(): read_notebook(path) for path in paths}
    with sharing_runs() as runs, _running(notebooks, runs):
        yield


def execute_all(paths: Iterable[Path]) -> None:
    """Run those of the notebooks that this command has not started, and wait for them."""
    with executing(paths):
        pass


def under_way() -> list[Path]:
    """The notebooks that an enclosing `executing` has yet to finish, in the order queued."""
    with sharing_runs() as runs:
        return [path for (path, *_), job in runs.items() if not job.done()]


def _with_pickles(path: Path) -> NotebookNode:
    notebook = read_notebook(path)
    if cells := _code_cells(notebook):
        with sharing_runs() as runs, _running({path.resolve(): notebook}, runs):
            job = runs[path.resolve(), code_digest(notebook), language()]
            _wait_for([job], runs)
        for count, (cell, shown) in enumerate(zip(cells, job.result(), strict=True), 1):
            cell.outputs, cell.execution_count = nbformat.from_dict(shown), count
    return notebook


def executed(path: Path) -> NotebookNode:
    """A fresh copy of the notebook with its outputs."""
    notebook = _with_pickles(path)
    for cell in _code_cells(notebook):
        for output in cell.outputs:
            output.get("metadata", {}).pop("svmcourse", None)
    return notebook


def cached_figure(path: Path, name: str) -> tuple["Figure", dict[str, Any]]:
    """A named figure of the notebook's run, and the ``rcParams`` under which it was drawn."""
    cell = figure_cells(_with_pickles(path)).get(name)
    if cell is None:
        raise CourseError(f'{path.name} has no figure called "{name}".')
    reason = "its cell shows no matplotlib figure"
    for output in cell.get("outputs", ()):
        note = output.get("metadata", {}).get("svmcourse", {})
        reason = note.get("unpicklable", reason)
        if "pickle" in note:
            try:
                return pickle.loads(base64.b64decode(note["pickle"]))
            except ModuleNotFoundError as error:
                reason = f"it uses the module {error.name}, which only the notebook can import"
    raise CourseError(f'The figure "{name}" of {path.name} cannot be exported: {reason}.')
