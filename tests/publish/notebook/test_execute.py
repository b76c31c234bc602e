"""A user's notebook runs once a command. One of ours runs again when its outputs could change."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.cli import main
from svmcourse.publish._packing import Original, originals
from svmcourse.publish._scratch import PREFIX
from svmcourse.publish.notebook import _run
from svmcourse.publish.notebook import cache as _cache
from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.notebook.cache import code_digest, library_fingerprint
from svmcourse.publish.notebook.execute import (
    cached_figure,
    execute_all,
    executed,
    executing,
    under_way,
)
from svmcourse.publish.notebook.shared_runs import sharing_runs

from ..sample import code, markdown, write_notebook

DRAWING = "import matplotlib.pyplot as plt\nplt.rc('font', size=17)\nplt.plot([3, 1]);"
FIGURE = code(DRAWING, svmcourse={"figure": {"name": "line"}})
LOOP = """import os, pathlib, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
pathlib.Path("new").write_text(str(os.getpid()))
os.rename("new", "pid")
while True:
    time.sleep(1)"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SVMCOURSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def ours(monkeypatch):
    """Declare a notebook to be one of ours."""

    def declare(path):
        listed = {path.name: Original("", code_digest(read_notebook(path)))}
        monkeypatch.setattr(_cache, "originals", lambda: listed)
        return path

    return declare


def printed(path):
    return "".join(o.get("text", "") for c in executed(path).cells for o in c.get("outputs", ()))


def test_a_users_notebook_shows_todays_data_however_it_reads_them(tmp_path, cache):
    data = tmp_path / "data"
    data.mkdir()
    source = (
        f"import sqlite3, sys\nsys.path.append({str(data)!r})\nimport module\n"
        f"shell = !{'type' if os.name == 'nt' else 'cat'} {os.path.join('..', 'data', 'v.csv')}\n"
        "(stored,) = sqlite3.connect('marks.db').execute('select * from marks').fetchone()\n"
        f"near, far = open('../data/v.csv').read(), open({str(data / 'v.csv')!r}).read()\n"
        "print('<', near, far, shell[0], stored, module.v, '>')"
    )
    for year, value in [("2025", 1), ("2025", 22), ("2026", 333)]:
        path = write_notebook(tmp_path / year / "marks.ipynb", code(source))
        (data / "v.csv").write_text(str(value))
        (data / "module.py").write_text(f"v = {value}")
        with closing(sqlite3.connect(path.with_suffix(".db"))) as marks:
            marks.executescript(f"drop table if exists marks; create table marks as select {value}")
        assert main(["slides", str(path)]) == 0
        deck = (tmp_path / "_build/slides/marks.html").read_text(encoding="utf-8")
        assert f"&lt; {f'{value} ' * 5}&gt;" in deck
    assert not cache.exists()


def test_one_run_serves_every_output_of_a_command(tmp_path):
    once = code("import os\nos.mkdir('ran')\nprint(6 * 7)")
    path = write_notebook(tmp_path / "é a.ipynb", once, FIGURE)
    with sharing_runs():
        with executing([path]):
            assert under_way() == [path.resolve()]
            assert printed(path) == "42\n"
        assert not under_way()
        execute_all([path])
        figure, settings = cached_figure(path, "line")
        assert "pickle" not in str(executed(path))
    assert list(figure.axes[0].lines[0].get_ydata()) == [3, 1] and settings["font.size"] == 17


def test_what_makes_one_of_ours_run_again(tmp_path, monkeypatch, ours, cache):
    runs = []

    def run(notebook, *_):
        runs.append(notebook)
        return [[{"output_type": "stream", "name": "stdout", "text": f"run {len(runs)}"}]]

    def output(*cells):
        return printed(write_notebook(tmp_path / "a.ipynb", *cells))

    monkeypatch.setattr(_run, "run", run)
    ours(write_notebook(tmp_path / "a.ipynb", code("x")))
    assert output(code("x")) == "run 1"
    assert output(markdown("New prose"), code("x", "hide-input")) == "run 1"
    assert [output(code("x + 1")), output(code("x + 1"))] == ["run 2", "run 3"]
    assert output(code("x", "raises-exception")) == "run 4"
    (entry,) = cache.glob("a/*")
    entry.write_text("[[")
    assert [output(code("x")), output(code("x"))] == ["run 5", "run 5"]
    (cache / f"{PREFIX}killed").mkdir()
    assert output(code("x")) == "run 5" and [path.name for path in cache.iterdir()] == ["a"]
    monkeypatch.setattr(_cache, "library_fingerprint", lambda: "edited")
    assert output(code("x")) == "run 6"


def test_none_of_the_users_modules_and_settings_reaches_one_of_ours(tmp_path, monkeypatch, ours):
    mine = {
        "book/networkx.py": "raise ImportError('beside the notebook')",
        "book/matplotlibrc": "lines.linewidth: 9",
        "path/pandas.py": "raise ImportError('on PYTHONPATH')",
        "matplotlibrc": "lines.linewidth: 9",
        "ipython/profile_default/startup/a.py": "started = True",
    }
    for name, text in mine.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    places = {"PYTHONPATH": "path", "MATPLOTLIBRC": "matplotlibrc", "IPYTHONDIR": "ipython"}
    for name, place in (places | {"PYTHONSTARTUP": [*mine][-1]}).items():
        monkeypatch.setenv(name, str(tmp_path / place))
    monkeypatch.setenv("SKLEARN_ASSUME_FINITE", "1")
    source = (
        "import matplotlib, networkx, pandas, sklearn\n"
        "print(matplotlib.rcParams['lines.linewidth'], 'started' in dir(), "
        "sklearn.get_config()['assume_finite'])"
    )
    path = ours(write_notebook(tmp_path / "book" / "a.ipynb", code(source), FIGURE))
    assert printed(path) == "1.5 False False\n"
    monkeypatch.delattr(_run, "run")
    assert list(cached_figure(path, "line")[0].axes[0].lines[0].get_ydata()) == [3, 1]


def test_the_key_covers_every_package_and_ipythons_settings(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(_cache, "ENV_CONFIG_DIRS", [tmp_path / "etc"])
    keys = {library_fingerprint.__wrapped__()}
    for name in ("site/pandas-9.0.dist-info/METADATA", "etc/startup/a.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(name)
        keys.add(library_fingerprint.__wrapped__())
    assert len(keys) == 3


#: Edits each file in turn, in the copy of the package that it runs, and lists what would run again.
EDITING = """import json, pathlib, sys
from svmcourse.publish._packing import originals
from svmcourse.publish.notebook.cache import entry_for, library_fingerprint

def entries():
    library_fingerprint.cache_clear()
    return {n: entry_for(pathlib.Path(n), o.code) for n, o in originals().items() if o.code != "-"}

before, rerun = entries(), []
for path in map(pathlib.Path, sys.argv[1:]):
    path.write_bytes(path.read_bytes() + b"#")
    after = entries()
    rerun.append([name for name in after if after[name].file != before[name].file])
    before = after
print(json.dumps(rerun))"""


def test_what_an_edit_to_each_part_of_the_real_package_reruns(tmp_path):
    assert main(["init", "copy"]) == 0
    everything = [name for name in originals() if name.endswith(".ipynb")]
    expected = {
        "chapters/06-hard-margin.quiz.toml": ["chapters/06-hard-margin.ipynb"],
        "chapters/06-hard-margin.checks.py": ["chapters/06-hard-margin.ipynb"],
        "chapters/10-smo.checks.py": ["chapters/10-smo.ipynb"],
        "svmcourse/publish/notebook/cache.py": everything,
        "svmcourse/publish/notebook/_run.py": everything,
        "svmcourse/publish/notebook/_in_kernel.py": everything,
        "svmcourse/solver/smo.py": everything,
        "svmcourse/exercises/_kinds.py": everything,
        "svmcourse/datasets/data/NOTICE.md": everything,
        "svmcourse/cli/__init__.py": [],
        "svmcourse/problems/__init__.py": [],
        "svmcourse/publish/notebook/student.py": [],
        "svmcourse/publish/site/build.py": [],
    }
    rerun = subprocess.check_output([sys.executable, "-c", EDITING, *expected], cwd="copy")
    assert dict(zip(expected, json.loads(rerun), strict=True)) == expected


def test_one_of_ours_gets_its_courses_quiz_and_none_that_its_key_lacks(tmp_path, ours):
    source = (
        "from svmcourse.exercises import quiz\nprint(quiz(6).questions[0]['prompt'])\n"
        "try:\n    quiz(7)\nexcept ValueError:\n    print('No other.')"
    )
    path = ours(write_notebook(tmp_path / "chapters" / "06-mine.ipynb", code(source)))
    (tmp_path / "_toc.yml").touch()
    path.with_suffix(".quiz.toml").write_text(
        'question = [{prompt = "Mine?", right = [1, "yes"], wrong = [[2, "no"]]}]'
    )
    assert printed(path) == "Mine?\nNo other.\n"


def test_a_run_keeps_every_output_and_draws_no_progress_bars(tmp_path):
    # As in an edition, whose copy of the library may be older than the one that runs it.
    (tmp_path / "svmcourse").mkdir()
    (tmp_path / "svmcourse" / "__init__.py").write_text("raise ImportError")
    bars = (
        "from tqdm import notebook, tqdm\nlist(notebook.tqdm(range(3)))\n"
        "with tqdm(total=3, disable=False) as bar:\n    bar.update(3)\nprint(bar.n)"
    )
    noisy = (
        "import sys, warnings\nfrom sklearn.exceptions import ConvergenceWarning\n"
        "warnings.warn('careful', ConvergenceWarning)\n"
        "print('\\n10 [12:30, x] 5%|a|\\rb\\bc', file=sys.stderr)"
    )
    table = "import pandas as pd\npd.DataFrame({'t': ['10 [12:30, x]']})"
    cells = map(code, (bars, noisy, table, "print(sys.executable)"))
    shown = [cell.outputs for cell in executed(write_notebook(tmp_path / "a.ipynb", *cells)).cells]
    (count,), (stderr,), (frame,), (python,) = shown
    assert count.text == "3\n" and python.text == f"{sys.executable}\n"
    assert stderr.text == "ConvergenceWarning: careful\n\n10 [12:30, x] 5%|a|\rb\bc\n"
    assert "<td>10 [12:30, x]</td>" in frame.data["text/html"]


def test_a_widget_is_followed_by_what_is_in_view_in_it_as_its_cell_ends(tmp_path):
    setup = (
        "import ipywidgets as w, matplotlib.pyplot as plt\n"
        "def holding(text, **options):\n"
        "    with (out := w.Output(**options)):\n        print(text)\n    return out\n"
        "def draw(C):\n    print('C is', C)\n    plt.plot([0, C])"
    )
    sources = {
        "print('before')\nw.interact(draw, C=3)\nw.interact(draw, C=4);": [
            *("before", "widget", "C is 3", "picture", "widget", "C is 4", "picture")
        ],
        "w.interact(lambda C: 1 / C, C=0);": ["widget", "ZeroDivisionError"],
        "w.Tab([holding('first'), holding('second')])": ["widget", "first"],
        "w.Accordion([holding('folded')])": ["widget"],
        "w.VBox([holding('hidden', layout={'display': 'none'}), holding('a')])": ["widget", "a"],
        "holding('never displayed');": [],
        "with (out := w.Output()):\n    display(holding('in'))\nout": ["widget", "widget", "in"],
        "with out:\n    print('written by a solution')": [],
    }

    def kind(output):
        if "data" in output:
            return "picture" if "image/png" in output.data else "widget"
        return output.get("ename") or output.text.strip()

    cells = executed(write_notebook(tmp_path / "a.ipynb", *map(code, [setup, *sources]))).cells
    assert {cell.source: [*map(kind, cell.outputs)] for cell in cells[1:]} == sources


def test_a_dead_kernel_is_named_and_not_cached(tmp_path, ours, cache):
    path = ours(write_notebook(tmp_path / "a.ipynb", code("import os\nos._exit(1)")))
    with pytest.raises(CourseError, match=r"a\.ipynb, cell 1 \(import os\).*\n.*kernel died"):
        execute_all([path])
    assert [path.name for path in cache.rglob("*")] == ["a"]


@pytest.mark.parametrize("names", [("bad", "endless"), ("endless", "bad")])
def test_a_failing_cell_is_named_without_waiting_for_other_notebooks(tmp_path, capsys, names):
    write_notebook(tmp_path / "bad.ipynb", markdown("# A"), code("x = 0\n1 / x"))
    write_notebook(tmp_path / "endless.ipynb", code(LOOP))
    assert main(["slides", *(f"{name}.ipynb" for name in names)]) == 1
    assert "bad.ipynb, cell 2 (x = 0) failed.\n  ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to a whole console")
def test_ctrl_c_stops_an_endless_cell_names_it_and_leaves_no_kernel(tmp_path):
    write_notebook(tmp_path / "a.ipynb", markdown("# A"), code(LOOP))
    script = (  # A shell has its background jobs ignore the signal.
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from svmcourse.cli import main; sys.exit(main(['slides', 'a.ipynb']))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as command:
        try:
            while command.poll() is None and not (tmp_path / "pid").exists():
                time.sleep(0.05)
            command.send_signal(signal.SIGINT)
            said = command.communicate(timeout=300)[1].decode()
        finally:
            command.kill()
    assert command.returncode == 130
    assert said.endswith("a.ipynb, cell 2 (import os, pathlib, signal, time) was running.\n")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
