"""What the wheel and an edition hold is chosen from a list."""

import json
import runpy
import subprocess
import sys
import zipfile

import pytest

from svmcourse.cli import main
from svmcourse.publish import course as _course
from svmcourse.publish._output import files_in
from svmcourse.publish._packing import ORIGINALS, PROJECT, library_files, originals, packed_files

from .sample import ROOT, markdown, write_notebook

STRAYS = (
    "chapters/exam-answers.ipynb",
    "chapters/06-hard-margin-Copy1.ipynb",
    "appendices/exam.ipynb",
    "plans/exam.yml",
    "docs/marks.md",
    "svmcourse/exam.ipynb",
    "svmcourse/datasets/data/marks.csv",
    "svmcourse/exercises/_bank/ch06 copy.py",
)


def python(folder, *arguments):
    """Run Python with the library that lies in the folder."""
    result = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return result.stderr.decode()


def wheel(edition):
    python(edition, "-m", "hatchling", "build", "--target", "wheel")
    with zipfile.ZipFile(next(edition.glob("dist/*.whl"))) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook, indent=2), encoding="utf-8", newline="\r\n")


@pytest.fixture
def edition(tmp_path):
    assert main(["init", str(tmp_path / "edition")]) == 0
    return tmp_path / "edition"


def test_the_list_of_originals_is_current():
    current = runpy.run_path(str(ROOT / "scripts" / "list_originals.py"))["listing"]()
    assert ORIGINALS.read_text(encoding="utf-8") == current, (
        "A page, a plan or _toc.yml has changed. If you write svmcourse itself, run: "
        "python scripts/list_originals.py. In a course of your own, do not: students would then "
        "install your chapters with their solutions."
    )


def test_every_committed_file_of_the_course_is_on_a_list():
    folders = ("svmcourse", "chapters", "appendices", "plans", "docs")
    committed = subprocess.check_output(["git", "ls-files", *folders], cwd=ROOT, text=True)
    library = (f"svmcourse/{name}" for name in library_files(ROOT / "svmcourse"))
    missing = set(committed.splitlines()) - {*originals(), *PROJECT, *library}
    assert not missing, "List these in _toc.yml, scripts/list_originals.py or publish/_packing.py"


def test_strays_reach_neither_the_wheel_nor_an_edition(edition, tmp_path):
    clean = files_in(edition)
    for name in STRAYS:
        write_notebook(edition / name, markdown("# SECRET"))
    assert wheel(edition) == {
        name if name.startswith("svmcourse/") else f"svmcourse/publish/course/{name}"
        for name in clean
    }
    said = python(edition, "-m", "svmcourse", "init", tmp_path / "second")
    assert files_in(tmp_path / "second") == clean
    assert [name for name in STRAYS if name not in said] == []


def test_students_install_no_chapter_of_their_lecturers(edition):
    library = {name for name in files_in(edition) if name.startswith("svmcourse/")}
    write_notebook(edition / "chapters" / "20-mine.ipynb", markdown("SECRET", "solution"))
    with (edition / "_toc.yml").open("a") as contents:
        contents.write("      - file: chapters/20-mine\n")
    (edition / "svmcourse" / "mine.py").touch()
    assert wheel(edition) == library | {"svmcourse/mine.py"}


def test_an_edit_to_prose_keeps_the_course_out_but_saving_a_notebook_does_not(edition):
    chapter = edition / "chapters" / "06-hard-margin.ipynb"
    edit(chapter, lambda cells: cells[0]["metadata"].update(editable=True))
    assert "chapters/06-hard-margin.ipynb" in packed_files(edition)
    edit(chapter, lambda cells: cells[0].update(source="The exam's answer is 4."))
    assert packed_files(edition) == []


@pytest.mark.parametrize("command", ["build", "init out", "notebooks out", "slides 6"])
def test_a_package_without_the_course_says_so(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_course, "_CHECKOUT", tmp_path)
    assert main(command.split()) == 1
    assert "installed from an edited course" in capsys.readouterr().err
