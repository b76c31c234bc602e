"""What the students' download holds, and what it keeps back. Nothing here runs a notebook."""

import io
import shutil
import time
from importlib.metadata import distribution
from zipfile import ZipFile

import pytest
from wheel.wheelfile import WheelFile

from svmcourse._utils.content import PACKAGE
from svmcourse.exercises import read_questions
from svmcourse.publish._packing import library_files
from svmcourse.publish.course import Course
from svmcourse.publish.site._download import student_archive

from ..sample import ROOT, code, markdown, write_notebook

CHECKERS = """from svmcourse.exercises import ValueExercise

EXERCISES = {{"{name}": ValueExercise(7)}}  # SECRET
"""
QUIZ = '[[question]]  # SECRET\nprompt = "{prompt} # 1?"\nnumber = [4, "Count them."]\n'
WHEEL = f"svmcourse-{distribution('svmcourse').version}-py3-none-any.whl"


def write_lesson(path, *cells, prompt="SECRET"):
    name = f"{path.name.split('-')[0]}-seven"
    exercise = f'from svmcourse.exercises import *\n\ncheck("{name}", ...)'
    write_notebook(path, markdown("# Mine"), code(exercise, "exercise"), *cells)
    path.with_suffix(".checks.py").write_text(CHECKERS.format(name=name))
    path.with_suffix(".quiz.toml").write_text(QUIZ.format(prompt=prompt))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("édition")
    shutil.copy(ROOT / "_config.yml", root)
    pages = "[glob: chapters/06-*, glob: chapters/20-*, glob: labs/*]"
    (root / "_toc.yml").write_text(f"format: jb-book\nroot: index\nchapters: {pages}")
    write_notebook(root / "index.ipynb", markdown("# Front"))
    solution = code("answer = 'SECRET'", "solution")
    write_lesson(root / "chapters/06-hard-margin.ipynb", code("quiz(6)"), prompt="Shown")
    write_lesson(root / "chapters/20-quiz-not-shown.ipynb", solution)
    write_lesson(root / "chapters/21-not-listed.ipynb")
    write_lesson(root / "labs/lab1-à moi.ipynb", code("open('mine.csv')"), solution)
    (root / "labs/mine.csv").write_text("x,y")
    return Course(root)


@pytest.fixture(scope="module")
def archive(course):
    return student_archive(course)


@pytest.fixture(scope="module")
def files(archive):
    with ZipFile(io.BytesIO(archive)) as packed:
        return {name.removeprefix("svm-course/"): packed.read(name) for name in packed.namelist()}


@pytest.fixture(scope="module")
def wheel(files, tmp_path_factory):
    """The wheel's files. Reading each compares it with its hash in RECORD."""
    (path := tmp_path_factory.mktemp("wheel") / WHEEL).write_bytes(files[WHEEL])
    with WheelFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_it_holds_each_listed_notebook_its_files_and_the_means_to_install(files):
    stems = ("06-hard-margin", "20-quiz-not-shown", "lab1-à moi")
    lessons = {stem + ending for stem in stems for ending in (".ipynb", ".svmlab")}
    assert set(files) == {*lessons, "mine.csv", "README.txt", "requirements.txt", WHEEL}
    assert files["requirements.txt"].decode() == f"./{WHEEL}[lab]\n"


def test_the_readme_has_the_commands_of_the_page(files):
    page = (ROOT / "appendices" / "students.md").read_text(encoding="utf-8").splitlines()
    commands = [line[4:] for line in files["README.txt"].decode().split("\n") if line[:1] == " "]
    assert len(commands) == 6 and set(commands) <= set(page)


def test_the_wheel_is_the_running_library_with_its_metadata(wheel):
    for name in library_files(PACKAGE):
        assert wheel[f"svmcourse/{name}"] == (PACKAGE / name).read_bytes()
    about = {name.partition("/")[2]: wheel[name] for name in wheel if ".dist-info/" in name}
    licences = {"licenses/LICENSE", "licenses/LICENSE-TEXT"}
    assert set(about) == {"METADATA", "WHEEL", "RECORD", "entry_points.txt", *licences}
    assert about["METADATA"].decode() == distribution("svmcourse").read_text("METADATA")


def test_the_wheel_has_the_editions_checkers_and_quizzes(wheel, tmp_path):
    packed = "svmcourse/_course/chapters/"
    assert b'"06-seven": ValueExercise(7)' in wheel[f"{packed}06-hard-margin.checks.py"]
    assert b'"20-seven"' in wheel[f"{packed}20-quiz-not-shown.checks.py"]
    (tmp_path / "quiz.toml").write_bytes(wheel[f"{packed}06-hard-margin.quiz.toml"])
    assert [one["prompt"] for one in read_questions(tmp_path / "quiz.toml")] == ["Shown # 1?"]
    # A chapter may use ours where the edition has none, as it does when the site is built.
    ours = "07-duality.quiz.toml"
    assert wheel[packed + ours] == (ROOT / "chapters" / ours).read_bytes()


def test_no_solution_comment_lab_or_source_gets_out(files, wheel):
    course = {name: wheel[name] for name in wheel if "/_course/" in name}
    assert not [name for name, content in (files | course).items() if b"SECRET" in content]
    assert not [n for n in course if n.endswith(".ipynb") or "lab1" in n or "not-listed" in n]


def test_it_is_the_same_on_another_day(course, archive, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(time.time()) - 86_400))
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 86_400)
    assert student_archive(course) == archive
