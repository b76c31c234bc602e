"""Run one notebook in a fresh kernel of this interpreter."""

import asyncio
import re
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from ..._utils.content import CHECKERS, PACKAGE, QUIZ
from ..._utils.errors import CourseError
from ._outputs import WIDGET_VIEW

_ENVIRONMENT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    **{f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
}
_LIBRARY = str(PACKAGE / "__init__.py")
IN_KERNEL = str(Path(__file__).with_name("_in_kernel.py").resolve())
# The kernel gets this very library, although an edition has a copy beside its front page. It takes
# seconds to load, so that waits until a notebook uses it.
_START = f"""\
import importlib.util, sys
spec = importlib.util.spec_from_file_location("svmcourse", {_LIBRARY!r})
spec.loader = importlib.util.LazyLoader(spec.loader)
sys.modules["svmcourse"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["svmcourse"])
spec = importlib.util.spec_from_file_location("_in_kernel", {IN_KERNEL!r})
spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
module.start(shell)"""
FIRST_CELL = f"exec({_START!r}, dict(shell=get_ipython()))"
_CONTENT = rf"(?:{re.escape(CHECKERS)}|{re.escape(QUIZ)})"
_MEND_CELL = "Open the notebook, mend that cell"


class Stopped(Exception):
    """A run was cut short. The message names the cell that it had reached."""


def run(
    notebook: NotebookNode, name: str, folder: Path, environment: Mapping[str, str], stop: Event
) -> list[list[NotebookNode]]:
    """The outputs of each code cell, run in `folder`. Setting `stop` kills the kernel.

    The metadata of a figure's output holds the figure itself, pickled. A widget is followed by
    what was printed or drawn in it, as by ipywidgets' `interact`.
    """
    copy = nbformat.from_dict(notebook)
    copy.cells.insert(0, nbformat.v4.new_code_cell(FIRST_CELL))
    # An installed kernel may belong to another environment.
    kernel = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    client = NotebookClient(
        copy,
        kernel,
        startup_timeout=300,
        timeout=None,
        iopub_timeout=300,  # Outputs that take longer to arrive are dropped.
        record_timing=False,
    )
    started = [0]
    client.on_cell_executed = lambda cell, **_: _look_into(cell.outputs, client.widget_state)
    client.on_cell_execute = lambda cell, cell_index: started.append(cell_index)

    def place() -> str:
        opening = copy.cells[started[-1]].source.strip().partition("\n")[0][:70]
        return f"{name}, cell {started[-1]} ({opening})" if started[-1] else f"{name}'s start"

    try:
        finished = asyncio.run(_supervise(client, folder, {**environment, **_ENVIRONMENT}, stop))
    except (CellExecutionError, DeadKernelError) as error:
        reason, remedy = "The kernel died, perhaps for lack of memory.", _MEND_CELL
        if isinstance(error, CellExecutionError):
            reason = f"{error.ename}: {error.evalue.strip()[:2000]}".removesuffix(": ")
            remedy = _remedy(error.traceback, Path(name).stem)
        raise CourseError(
            f"{place()} failed.\n  {reason}\n{remedy} and run the command again."
        ) from error
    if not finished:
        raise Stopped(f"{place()} was running.")
    return [_joined(_unpacked(cell.outputs)) for cell in copy.cells[1:] if cell.cell_type == "code"]


def _remedy(traceback: str, stem: str) -> str:
    """Send the author to the checkers or the quiz if the error arose there, or else to the cell."""
    file = rf"((?:{re.escape(stem)}|[\w-]+){_CONTENT})(?::(\d+))?"
    places = [p for p in re.findall(file, strip_ansi(traceback)) if not p[0].startswith("NAME.")]
    if not places:
        return _MEND_CELL
    name, line = next((place for place in places[::-1] if place[1]), places[-1])
    return f"Mend {name}, line {line}," if line else f"Mend {name} or that cell,"


async def _supervise(
    client: NotebookClient, folder: Path, environment: dict[str, str], stop: Event
) -> bool:
    """Run the cells unless stopped, leave no kernel, and say whether all of them ran."""

    async def cells() -> None:
        await client.async_start_new_kernel_client()
        for index, cell in enumerate(client.nb.cells):
            await client.async_execute_cell(cell, index)

    quiet, kernel = subprocess.DEVNULL, client.km
    assert isinstance(kernel, AsyncKernelManager)
    await client.async_start_new_kernel(cwd=folder, env=environment, stdout=quiet, stderr=quiet)
    task = asyncio.create_task(cells())
    try:
        while not (task.done() or stop.is_set()):
            await asyncio.wait([task], timeout=0.1)
            # nbclient answers an Output widget on the socket where it awaits the cell's reply. That
            # can swallow ZeroMQ's one notice of the reply, and asking for the events repeats it.
            if client.kc and (socket := client.kc.shell_channel.socket):
                _ = socket.events
        if finished := task.done():
            task.result()
        return finished
    finally:
        pending = asyncio.all_tasks() - {asyncio.current_task()}
        for other in pending:
            other.cancel()
        await asyncio.gather(*pending, return_exceptions=True)
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=stop.is_set())
        if client.kc:
            client.kc.stop_channels()


def _look_into(outputs: list[NotebookNode], widgets: dict[str, dict[str, Any]]) -> None:
    """Note what each widget holds as its cell ends, since a later cell may be a solution."""

    def model(reference: str) -> dict[str, Any]:
        return widgets.get(reference.removeprefix("IPY_MODEL_"), {})

    def in_view(widget: dict[str, Any]) -> Iterator[NotebookNode]:
        if not widget.get("_model_module", "").startswith("@jupyter-widgets/"):
            return  # Another library's traits may have the same names.
        layout = model(widget.get("layout") or "")
        if layout.get("display") == "none" or layout.get("visibility") == "hidden":
            return
        yield from nbformat.from_dict(widget.get("outputs", []))
        children, chosen = widget.get("children", []), widget.get("selected_index")
        for index, child in enumerate(children):
            if index == chosen or "selected_index" not in widget:  # A tab shows one at most.
                yield from in_view(model(child))

    for output in outputs:
        if view := output.get("data", {}).get(WIDGET_VIEW):
            output.held = list(in_view(model(view.get("model_id", ""))))
            _look_into(output.held, widgets)


def _unpacked(outputs: list[NotebookNode]) -> Iterator[NotebookNode]:
    for output in outputs:
        yield output
        yield from _unpacked(output.pop("held", []))


def _joined(outputs: Iterator[NotebookNode]) -> list[NotebookNode]:
    """Join the pieces in which a stream arrived."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream" and joined and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
