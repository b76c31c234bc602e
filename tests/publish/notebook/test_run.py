"""Running one notebook in a kernel."""

import os
import select
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Timer

import nbformat
import pytest
from nbclient.output_widget import OutputWidget

from svmcourse._utils.content import VARIABLE
from svmcourse._utils.errors import CourseError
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


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        ("check('20-a', 1)", r"Mend 20-mine\.checks\.py, line 2,"),
        ("quiz(20)", r"Mend 20-mine\.quiz"),
    ],
)
def test_a_mistake_in_a_checker_or_a_quiz_is_not_blamed_on_the_cell(tmp_path, call, remedy):
    files = {"20-mine.checks.py": "\nEXERCISES = {'20-a': Misspelt(1)}", "20-mine.quiz.toml": "[["}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    cell = code(f"from svmcourse.exercises import check, quiz\n{call}")
    notebook, environment = nbformat.v4.new_notebook(cells=[cell]), {VARIABLE: "\n".join(files)}
    with ThreadPoolExecutor() as pool, pytest.raises(CourseError, match=remedy):
        pool.submit(run, notebook, "a", tmp_path, os.environ | environment, Event()).result()
