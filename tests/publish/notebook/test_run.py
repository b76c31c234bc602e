"""Running one notebook in a kernel."""

import os
import select
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Timer

import nbformat
from nbclient.output_widget import OutputWidget

from svmcourse.publish.notebook._run import run

from ..sample import code


def test_a_reply_that_arrives_just_as_a_widget_is_answered_is_not_lost(tmp_path, monkeypatch):
    send, stop = OutputWidget.send, Event()
    watchdog = Timer(120, stop.set)

    def send_once_the_reply_is_there(widget, *given, **named):
        monkeypatch.undo()
        (tmp_path / "go").touch()
        assert select.select([widget.kernel_client.shell_channel.socket.FD], [], [], 60)[0]
        send(widget, *given, **named)

    watchdog.start()
    monkeypatch.setattr(OutputWidget, "send", send_once_the_reply_is_there)
    cell = code(
        "import os, time, ipywidgets\n"
        "with (out := ipywidgets.Output()):\n    print('held', flush=True)\n"
        "while not os.path.exists('go'):\n    time.sleep(0.01)\nout"
    )
    notebook = nbformat.v4.new_notebook(cells=[cell])
    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop.
        job = pool.submit(run, notebook, "a", tmp_path, os.environ, stop)
    watchdog.cancel()
    (outputs,) = job.result()
    assert outputs[-1].text == "held\n"
