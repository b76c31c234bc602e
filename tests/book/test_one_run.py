"""The outputs from which the tests' site is made are those that a build would get."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.notebook._outputs import WIDGET_VIEW
from svmcourse.publish.notebook.cache import fresh_outputs
from svmcourse.publish.notebook.execute import executed


def shown(outputs):
    """All but what differs from run to run: the ids in a widget, and a figure's pickle."""
    for output in outputs:
        data = output.get("data", {})
        steps = output.get("metadata", {}).get("svmcourse-steps")
        yield output.get("text"), sorted(data) if WIDGET_VIEW in data else data, steps


def test_a_chapter_shows_the_same_as_in_a_run_of_its_own(course):
    path = course.chapter(6)
    kept = [cell.outputs for cell in executed(path).cells if cell.cell_type == "code"]
    with ThreadPoolExecutor() as pool:  # Playwright may have an event loop in this thread.
        fresh = pool.submit(fresh_outputs, path, read_notebook(path), None, Event(), "en").result()
    assert [list(shown(cell)) for cell in kept] == [list(shown(cell)) for cell in fresh]
