"""What the wheel and an edition hold is chosen from a list."""

import json
import re
import runpy
import shutil
import subprocess
import sys
import zipfile

import pytest

from svmcourse.cli import main
from svmcourse.publish import course
from svmcourse.publish._output import files_in
from svmcourse.publish._packing import (
    ORIGINALS,
    PROJECT,
    content_files,
    is_original,
    library_files,
    originals,
)

from .sample import ROOT, markdown, write_notebook

STRAYS = (
    "chapters/exam-answers.ipynb",
    "chapters/06-hard-margin-Copy1.ipynb",
    "appendices/exam.ipynb",
    "plans/exam.yml",
    "docs/marks.md",
    "svmcourse/exam.ipynb",
    "svmcourse/datasets/data/marks.csv",
    "svmcourse/exercises/_kinds copy.py",
    "chapters/06-hard-margin-Copy1.checks.py",
    "chapters/06-hard-margin.quiz copy.toml",
    "chapters/06-hard-margin.py",
    "chapters/exam-answers.checks.py",
    "chapters/21-exam.quiz.toml",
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
    content = content_files(ROOT, [ROOT / name for name in originals()])
    missing = set(committed.splitlines()) - {*originals(), *PROJECT, *library, *content}
    assert not missing, "List these in _toc.yml, scripts/list_originals.py or publish/_packing.py"


def test_strays_reach_neither_the_wheel_nor_an_edition(edition, tmp_path):
    clean = files_in(edition)
    for name in STRAYS:
        write_notebook(edition / name, markdown("# SECRET"))
    assert wheel(edition) == {
        name if name.startswith("svmcourse/") else f"svmcourse/_course/{name}"
        for name in clean
        if name != "README.md"
    }
    said = python(edition, "-m", "svmcourse", "init", tmp_path / "second")
    assert files_in(tmp_path / "second") == clean
    assert [name for name in STRAYS if name not in said] == []


def test_students_install_their_lecturers_checkers_and_quizzes_and_no_chapter(edition, tmp_path):
    library = {name for name in files_in(edition) if name.startswith("svmcourse/")}
    chapters = edition / "chapters"
    kept = [*(path.stem for path in chapters.glob("0*.ipynb")), "20-mine"]
    for stem in ("20-mine", "20-mine-Copy1", "exam"):
        write_notebook(chapters / f"{stem}.ipynb", markdown("SECRET", "solution"))
        shutil.copy(chapters / "06-hard-margin.quiz.toml", chapters / f"{stem}.quiz.toml")
        (chapters / f"{stem}.checks.py").write_text(
            "from svmcourse.exercises import *\nEXERCISES = {'20-a': ValueExercise(7)}"
        )
    (edition / "_toc.yml").write_text("root: index\nentries: [glob: 'chapters/[02]*']")
    (edition / "svmcourse" / "mine.py").touch()
    content = (f"{stem}.{kind}" for stem in kept for kind in ("checks.py", "quiz.toml"))
    packed = {f"svmcourse/_course/chapters/{n}" for n in (*content, "06-hard-margin.quiz.png")}
    assert wheel(edition) == library | packed | {"svmcourse/mine.py"}
    shutil.unpack_archive(next(edition.glob("dist/*.whl")), tmp_path / "installed", "zip")
    student = "assert check('20-a', 7) and check('06-distance', 0.6) and quiz(20).questions"
    python(tmp_path / "installed", "-c", f"from svmcourse.exercises import *; {student}")


def test_the_checkers_of_a_renamed_chapter_are_not_lost_in_silence(edition, monkeypatch, capsys):
    monkeypatch.chdir(edition)
    (edition / "chapters/05-perceptron.ipynb").rename(edition / "chapters/05-mistakes.ipynb")
    assert main(["notebooks", "out", "6"]) == 0
    assert "no 05-perceptron.ipynb beside 05-perceptron.checks.py" in capsys.readouterr().err


@pytest.mark.skipif(not shutil.which("make"), reason="It needs make.")
def test_an_edition_has_the_targets_that_it_names_and_none_that_needs_what_it_lacks(edition):
    def make(target):
        return subprocess.run(["make", "-n", target], cwd=edition, capture_output=True, text=True)

    texts = [(edition / name).read_text("utf-8") for name in ("README.md", "docs/publishing.md")]
    named = set(re.findall(r"(?m)(?:^|`)make (\w+)", "\n".join(texts)))
    assert named == {"book", "serve", "lab", "lock"}
    for target in named:
        assert make(target).returncode == 0
        assert not re.search("tests|benchmarks|npm", make(target).stdout)
    assert all(make(target).returncode for target in ("test", "quick", "lint", "bench"))


def test_an_editions_readme_and_docs_link_only_to_files_that_it_has(edition):
    for page in (edition / "README.md", *edition.glob("docs/*.md")):
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
        links = re.findall(r"\]\(([^):#]+)[)#]", prose)
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name


def test_an_edit_to_prose_keeps_the_course_out_but_saving_a_notebook_does_not(edition):
    chapter = edition / "chapters" / "06-hard-margin.ipynb"
    edit(chapter, lambda cells: cells[0]["metadata"].update(editable=True))
    assert is_original(edition)
    edit(chapter, lambda cells: cells[0].update(source="The exam's answer is 4."))
    assert not is_original(edition)


@pytest.mark.parametrize("command", ["build", "init out", "notebooks out", "slides 6"])
def test_a_package_without_the_course_says_so(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(course, "SHIPPED", tmp_path)
    assert main(command.split()) == 1
    assert "installed from an edited course" in capsys.readouterr().err
