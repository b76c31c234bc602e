"""Only what the contents list reaches students."""

import shutil
import subprocess
import sys

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.cli import main
from svmcourse.publish._output import files_in, staged
from svmcourse.publish.course import Course
from svmcourse.publish.remarks import report

from .sample import ROOT, markdown, write_notebook

#: As in the editions that hold patterns.
PATTERNS = """format: jb-book
root: index
parts:
  - caption: Margins
    chapters:
      - glob: chapters/0[5-9]-*
      - glob: chapters/[2-9][0-9]-*
      - glob: appendices/notation
"""
ENDINGS = ("-Copy1", " copy", " copy 2", " (1)", " - Copy", " - Kopie", "-answers")
STRAYS = [
    *(f"chapters/06-hard-margin{ending}.ipynb" for ending in ENDINGS),
    "chapters/06-answers.ipynb",
    "chapters/08-soft-margin-Copy1.ipynb",
    "chapters/exam-answers.ipynb",
    "chapters/old/07-duality.ipynb",
    "appendices/exam.ipynb",
]


def add(root, *names, text="# A page"):
    for name in names:
        write_notebook(root / name, markdown(text))


def stems(root):
    return [path.stem for path in Course(root).chapters]


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / "course [1]"
    add(root, "index.ipynb", "appendices/notation.ipynb")
    add(root, "chapters/06-hard-margin.ipynb", "chapters/07-duality.ipynb")
    shutil.copy(ROOT / "_config.yml", root)
    (root / "_toc.yml").write_text(PATTERNS)
    monkeypatch.chdir(root)
    yield root
    report()


def test_no_output_holds_a_stray_and_each_is_named(root, capsys):
    add(root, *STRAYS, "chapters/.ipynb_checkpoints/07-duality.ipynb", text="# SECRET")
    (root / "chapters" / "07-duality.md").write_text("# SECRET")
    for command in (["build"], ["notebooks", "_build/students"], ["slides"]):
        assert main(command) == 0
        said = capsys.readouterr().err
        assert [name for name in STRAYS if said.count(f"{name} is left out") != 1] == []
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    with staged(root / "_build/theirs/_build/html", whole=True) as earlier:
        add(earlier, "notebooks/exam-answers.ipynb", text="# SECRET")
    theirs = subprocess.run(
        [*command, ".", "-W", "--path-output", "_build/theirs"], check=True, capture_output=True
    )
    assert b"chapters/exam-answers.ipynb is left out" in theirs.stderr
    written = files_in(root / "_build")
    assert [name for name in written if b"SECRET" in (root / "_build" / name).read_bytes()] == []
    for name in ("html/chapters", "theirs/_build/html/chapters", "slides"):
        assert f"{name}/07-duality.html" in written
    assert "students/07-duality.ipynb" in written


def test_a_pattern_takes_a_new_chapter_but_refuses_to_choose_between_two(root):
    add(root, "chapters/20-mine.ipynb", "chapters/20-mine-Copy1.ipynb")
    assert stems(root) == ["06-hard-margin", "07-duality", "20-mine"]
    add(root, "chapters/20-mine-answers.ipynb")
    with pytest.raises(CourseError, match=r"20-mine\.ipynb and .*20-mine-answers\.ipynb could be"):
        stems(root)
    (root / "_toc.yml").write_text(f"{PATTERNS}      - file: chapters/20-mine\n")
    assert stems(root) == ["06-hard-margin", "07-duality", "20-mine"]


def test_what_is_named_is_taken_in_the_order_given(root):
    names = ["07-duality", "06-hard-margin (1)", "06-hard-margin", "extra"]
    add(root, *(f"chapters/{name}.ipynb" for name in names))
    entries = "".join(f"- file: chapters/{name}\n" for name in names)
    (root / "_toc.yml").write_text(f"format: jb-book\nroot: index.ipynb\nchapters:\n{entries}")
    assert stems(root) == names
    (root / "_config.yml").write_text("exclude_patterns: [chapters/07-*]")
    assert stems(root) == names[1:]


def test_our_contents_name_every_page_and_let_any_be_dropped(root, capsys):
    shutil.copy(ROOT / "_toc.yml", root)
    add(root, "chapters/20-exam.ipynb")
    assert stems(root) == ["06-hard-margin", "07-duality"]
    assert main(["notebooks", "out", "20"]) == 1
    assert 'list it in _toc.yml as "- file: chapters/20-exam"' in capsys.readouterr().err


@pytest.mark.parametrize("text", ["", "root: index\nchapter: []", "root: [", "root: 1"])
def test_broken_contents_are_named(root, text):
    (root / "_toc.yml").write_text(text)
    with pytest.raises(CourseError, match=r"_toc\.yml"):
        stems(root)
