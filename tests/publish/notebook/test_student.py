"""Which files go with a student's notebook, and how it is downloaded."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish._output import write_files
from svmcourse.publish.notebook.repository import Repository
from svmcourse.publish.notebook.student import student_copy, student_files, together
from svmcourse.publish.remarks import report

from ..sample import code, markdown, write_notebook

FILES = ("a.csv", "data/b.csv", "data/c.csv", "tools.py", ".env", "key.ipynb", "../data/v.csv")


@pytest.fixture
def chapter(tmp_path):
    folder = tmp_path / "course" / "chapters"
    for name in (*FILES, "../../private.csv"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("open('data/c.csv')" if name == "tools.py" else name)
    for name in (
        "pack/__init__.py",
        "pack/core.py",
        "../lib/helper.py",
        "../svmcourse/__init__.py",
    ):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("from .core import Y" * name.endswith("__.py"))
    (folder.parent / "_toc.yml").write_text("root: chapters/20-mine\nentries: [file: chapters/key]")
    report()
    return lambda *cells: write_notebook(folder / "20-mine.ipynb", *cells)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (code("read('a.csv')"), ["a.csv"]),
        (code("!head -1 a.csv"), ["a.csv"]),
        (code("%%time\nread('a.csv')"), ["a.csv"]),
        (code("x = read('a.csv')\ny = # to do"), ["a.csv"]),
        (code("read(Path('data') / 'b.csv')"), ["data/b.csv"]),
        (code("from tools import f"), ["data/c.csv", "tools.py"]),
        (code("read(f'data/{n}.csv')", svmcourse={"files": ["data/b.csv"]}), ["data/b.csv"]),
        (markdown("Get [the data](a.csv), not [the key](key.ipynb)."), ["a.csv"]),
        (code("read_csv('a.csv').to_numpy()"), ["a.csv"]),
        (code("table = read('a.csv')\ntable.to_csv('a.csv')"), ["a.csv"]),
        (code("%%bash\ncat a.csv"), ["a.csv"]),
        (code("%run tools"), ["data/c.csv", "tools.py"]),
        (code("connect('sqlite:///a.csv')"), ["a.csv"]),
        (code("HTML('<img src=\"a.csv\">')"), ["a.csv"]),
        (code("sys.path.append('..')\nimport svmcourse"), []),
        (code("import pack"), ["pack/__init__.py", "pack/core.py"]),
        (code("print('data', '.', '', f'{1:.2f} of a.csv')"), []),
        (code("answers.to_csv('a.csv')\nread('a.csv')"), []),
        (code("read('a.csv')", "solution"), []),
        (code("### BEGIN SOLUTION\nread('a.csv')\n### END SOLUTION"), []),
    ],
)
def test_only_the_files_that_a_student_cell_names_are_taken(chapter, capsys, cell, expected):
    assert list(student_files(chapter(cell)))[1:] == expected
    report()
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([code("load('.env')")], "cell 1 uses .env, which is hidden"),
        ([code("%run key.ipynb")], "cell 1 uses key.ipynb, which is a notebook"),
        ([code("read('../../private.csv')")], "private.csv, which lies outside the course"),
        ([code("glob('data/*.csv')")], "cell 1 computes the names of files"),
        ([code("read(f'data/{n}.csv')")], "cell 1 computes the names of files"),
        ([code("read('data/{}.csv'.format(n))")], "cell 1 computes the names of files"),
        ([code("import math", "remove-cell"), code("math.pi")], "which needs its math"),
        ([code("import math\nx = 1", "solution"), code("math.pi * x")], "needs its math. Move"),
    ],
)
def test_what_students_will_lack_is_named(chapter, capsys, cells, message):
    assert len(student_files(chapter(*cells))) == 1
    report()
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "solution",
    [
        "%%writefile tools.py\nx = 1",
        "open('tools.py', 'a')",
        "out = 'tools.py'\nopen(out, mode='w')",
    ],
)
def test_what_a_solution_wrote_is_kept_back(chapter, solution):
    assert len(student_files(chapter(code("import tools"), code(solution, "solution")))) == 1


@pytest.mark.parametrize("folder", ["../chapters", "{here}"])
def test_a_roundabout_path_becomes_a_plain_one(chapter, tmp_path, folder):
    folder = folder.format(here=(tmp_path / "course" / "chapters").as_posix())
    (cell,) = student_copy(chapter(code(f"read('{folder}/a.csv')")))[0].cells
    assert cell.source == "read('a.csv')"


@pytest.mark.parametrize(
    "cells",
    [
        ["import os", "open(os.path.join('..', 'data', 'v.csv')).close()"],
        ["from pathlib import Path\nDATA = Path('..') / 'data'", "(DATA / 'v.csv').read_text()"],
        ["DATA = '../data/'", "open(DATA + 'v.csv').close()"],
        ["import sys\nsys.path.append('../lib')", "import helper"],
    ],
)
def test_the_copy_runs_in_the_students_folder(chapter, tmp_path, cells):
    files = student_files(chapter(*map(code, cells)))
    write_files(tmp_path / "far" / "away", files)
    source = "\n".join(cell.source for cell in nbformat.reads(files["20-mine.ipynb"], 4).cells)
    subprocess.run([sys.executable, "-c", source], cwd=tmp_path / "far" / "away", check=True)


@pytest.mark.parametrize(
    ("opening", "encoding", "is_read"),
    [("", "utf-8-sig", True), ("# coding: cp1252\n", "cp1252", True), ("", "cp1252", False)],
)
def test_a_module_is_read_as_python_reads_it(chapter, capsys, opening, encoding, is_read):
    path = chapter(code("import tools"))
    path.with_name("tools.py").write_text(f"{opening}open('a.csv')  # é", encoding)
    assert list(student_files(path))[1:] == ["a.csv"] * is_read + ["tools.py"]
    report()
    assert ("tools.py, which Python cannot read" in capsys.readouterr().err) != is_read


def test_comments_go_and_definitions_stay(chapter):
    text = r"$\def\R{\mathbb R}$ <!-- answer: 42 --> $\R$ `<!-- code -->`"
    (cell,) = student_copy(chapter(markdown(text)))[0].cells
    assert cell.source == r"$\def\R{\mathbb R}$ <!-- --> $\mathbb R$ `<!-- code -->`"


def test_a_file_above_the_chapter_is_found_beside_the_copy(chapter):
    files = student_files(chapter(code("read('../data/v.csv')")))
    assert nbformat.reads(files["20-mine.ipynb"], 4).cells[0].source == "read('data/v.csv')"
    assert files["data/v.csv"] == b"../data/v.csv"
    with pytest.raises(CourseError, match=r"two different files called data/v\.csv"):
        together([files, {"data/v.csv": b"another"}])


def test_links_lead_only_to_what_students_have(chapter):
    text = (
        "[The [b] $[a]$ refresher](../appendices/r.ipynb#x), [next](../chapters/21-b.ipynb), [c][d]"
    )
    first, _ = student_copy(chapter(markdown(text), markdown("[d]: https://e.example")))[0].cells
    assert first.source == (
        "The [b] $[a]$ refresher, [next](21-b.ipynb), [c][d]\n\n[d]: https://e.example"
    )


def test_on_colab_the_notebook_fetches_its_files(chapter, tmp_path, monkeypatch):
    repository = Repository("https://github.com/O/N", "main")
    fetch = student_copy(chapter(code("read('data/b.csv')")), repository)[0].cells[1]
    asked = []
    monkeypatch.setattr("urllib.request.urlretrieve", lambda *pair: asked.append(pair))
    monkeypatch.chdir(tmp_path)
    exec(fetch.source, {})
    address = "https://raw.githubusercontent.com/O/N/gh-pages/notebooks/data/b.csv"
    assert asked == [(address, "data/b.csv")] and Path("data").is_dir()
