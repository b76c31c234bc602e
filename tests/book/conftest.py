"""The real course and its site. Tests take one page each, so ``-k 06`` checks one chapter."""

import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from svmcourse.publish.course import Course
from svmcourse.publish.site.build import build_site

COURSE = Course(Path(__file__).resolve().parents[2])
_SOURCES = {
    "chapter": COURSE.chapters,
    "lab": COURSE.labs,
    "lesson": COURSE.lessons,
    "notebook": COURSE.notebooks,
    "source": [*COURSE.notebooks, *sorted(COURSE.root.glob("appendices/**/*.md"))],
}


def pytest_generate_tests(metafunc):
    for name, paths in _SOURCES.items():
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, paths, ids=[path.stem for path in paths])


@pytest.fixture(scope="session")
def course():
    return COURSE


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The site that SVMCOURSE_SITE names, built if it is missing, or else the pages needed."""
    if named := os.environ.get("SVMCOURSE_SITE"):
        with FileLock(f"{Path(named).resolve()}.lock"):
            if not Path(named, "index.html").exists():
                command = [
                    sys.executable,
                    "-m",
                    "svmcourse",
                    "build",
                    "--out",
                    Path(named).resolve(),
                ]
                subprocess.run(command, cwd=COURSE.root, check=True)
        return Path(named).resolve()
    users = [item for item in request.session.items if "site" in getattr(item, "fixturenames", ())]
    given = [getattr(getattr(item, "callspec", None), "params", {}) for item in users]
    needed = {next((params[name] for name in _SOURCES if name in params), None) for params in given}
    whole = not needed <= set(COURSE.notebooks)
    out = tmp_path_factory.mktemp("site")
    build_site(COURSE, out, only=[] if whole else sorted(needed))
    return out


@pytest.fixture
def address(site):
    """The file:// address of a source file's page."""
    return lambda path: (site / path.relative_to(COURSE.root)).with_suffix(".html").as_uri()


@pytest.fixture(scope="module")
def hosted(site):
    """The address of the site under a sub-path of a local server."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = path.removeprefix("/courses/svm")
            return super().translate_path(inside if inside != path else "/outside-the-site")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/courses/svm/"
        server.shutdown()
