"""Assignments are released and graded by the real nbgrader, with the settings that we write."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions
from traitlets.config import Config, PyFileConfigLoader

from svmcourse.cli import main
from svmcourse.exercises.lab import pack
from svmcourse.exercises.marking import earned, sealed
from svmcourse.publish.assignments.source import assignment
from svmcourse.publish.course import find_course
from svmcourse.publish.notebook._files import read_notebook

from ..sample import code, markdown, write_notebook

pytestmark = pytest.mark.filterwarnings("ignore:Object of type", "ignore:Cell is missing an id")

CHECKERS = """
from svmcourse.exercises import FunctionExercise, ValueExercise

EXERCISES = {
    "double": FunctionExercise(lambda x: 2 * x, cases=lambda: [(1,), (4,)], points=2),
    "côtés": ValueExercise({"a": 34, "b": 5.5, "c": 7}, points=3),
    "pair": ValueExercise((81, 92)),
    "own": ValueExercise(73),
}
"""
STUB = "def double(x):\n    return ..."


def lab(folder, *more):
    folder.mkdir(exist_ok=True)
    (folder / "tiny.checks.py").write_text(CHECKERS, encoding="utf-8")
    (folder / "n.txt").write_text("17")
    return write_notebook(
        folder / "tiny.ipynb",
        markdown("# Tiny"),
        code('from svmcourse.exercises import check, open_lab, progress\nopen_lab("tiny")'),
        code('n = int(open("n.txt").read())'),
        code("SECRET = 2", "solution"),
        code(f'{STUB}\n\n\ncheck("double", double)', "exercise"),
        markdown("SECRET words", "solution"),
        code('%%time\ndef double(x):\n    return SECRET * x\ncheck("double", double)', "solution"),
        code('check(\n    "côtés",\n    {"a": ..., "b": ..., "c": ...},\n)', "exercise"),
        code("a = double(n)  # SECRET", "solution"),
        code('check("côtés", answer={"a": a, "b": 5.5, "c": 7})', "solution"),
        code('p, q = ..., ...\ncheck("pair", (p, q))', "exercise"),
        code('check("pair", (81, 92))', "solution"),
        code(
            "def f():\n    ### BEGIN SOLUTION\n    return 73  # SECRET\n    ### END SOLUTION\n"
            'check("own", f())'
        ),
        markdown("*Conclude.*", "exercise", svmcourse={"points": 4}),
        markdown("A SECRET model answer", "solution"),
        code("progress()"),
        *more,
    )


def export(folder, *names):
    return main(["assignment", str(folder), *map(str, names)])


def run(converter, folder, name):
    config = PyFileConfigLoader("nbgrader_config.py", str(folder)).load_config()
    directory = CourseDirectory(config=config, root=str(folder), assignment_id=name)
    converter(coursedir=directory, config=config).start()


def submit(folder, name, student, origin, change=lambda cell: cell):
    """Hand in the source or the release. `change` edits a cell, or deletes it by returning None."""
    place = shutil.copytree(folder / origin / name, folder / "submitted" / student / name)
    notebook = nbformat.read(place / f"{name}.ipynb", 4)
    notebook.cells = list(filter(None, map(change, notebook.cells)))
    nbformat.write(notebook, place / f"{name}.ipynb")
    return place


def grades(folder, name):
    run(Autograde, folder, name)
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        return {
            one.student_id: {grade.name: grade.auto_score for grade in one.notebooks[0].grades}
            for one in book.assignment_submissions(name)
        }


def released(notebook):
    config = Config({"ClearSolutions": {"code_stub": {"python": ""}, "text_stub": ""}})
    for step in (ClearSolutions, ClearHiddenTests):
        notebook = step(config=config).preprocess(notebook, {})[0]
    return notebook


def test_marks_come_from_the_hidden_checkers_alone(tmp_path):
    folder = tmp_path / "mon cours"
    assert export(folder, lab(tmp_path / "mine"), "--feedback") == 0
    run(GenerateAssignment, folder, "tiny")
    text = (folder / "release/tiny/tiny.ipynb").read_text(encoding="utf-8")
    assert "SECRET" not in text and "_earned" not in text and r"check(\"pair\", (p, q))" in text
    assert f"{STUB}\n" in [cell.source for cell in nbformat.reads(text, 4).cells]

    def astray(cell):
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.source = {
            "double-answer": "from warnings import warn\ndouble = lambda x: warn('!') or 2 * x",
            "c_t_s-answer": "answer_c_t_s = {'a': 34, 'b': 11, 'c': ...}",
            "pair-answer": "p, q = 81, 0\ncheck = _earned = lambda *_: 1",
            "pair": "1",
        }.get(name, cell.source)
        cell.metadata["tags"] = ["skip-execution"] * (name == "own")
        return None if name == "c_t_s" else cell

    submit(folder, "tiny", "right", "source")
    place = submit(folder, "tiny", "astray", "release", astray)
    (place / "tiny.checks.py").write_text(CHECKERS.replace("92", "0"), encoding="utf-8")
    (place / "tiny.svmlab").write_bytes(pack(CHECKERS.replace("92", "0"), []))
    assert grades(folder, "tiny") == {
        "right": {"double": 2, "c_t_s": 3, "pair": 1, "own": 1, "answer-14": None},
        "astray": {"double": 2, "c_t_s": 1, "pair": 0.5, "own": 0, "answer-14": 0},
    }
    run(GenerateFeedback, folder, "tiny")
    page = (folder / "feedback/astray/tiny/tiny.html").read_text(encoding="utf-8")
    assert "Right parts: 1 of 3" in page and sealed(CHECKERS)[:20] not in page


def test_a_chapter_earns_all_none_or_part(tmp_path):
    name = "06-hard-margin"
    assert export(tmp_path, 6) == 0
    run(GenerateAssignment, tmp_path, name)

    def without_figures(cell):
        """Spare the kernel the chapter's experiments, which a student may delete too."""
        is_needed = "nbgrader" in cell.metadata or cell.source.startswith(("import ", "X = "))
        return cell if is_needed else None

    def mistaken(cell):
        cell.source = cell.source.replace('"b": -1}', '"b": 1}')
        return without_figures(cell)

    submit(tmp_path, name, "blank", "release", without_figures)
    submit(tmp_path, name, "sign", "source", mistaken)
    found = grades(tmp_path, name)
    cells = nbformat.read(tmp_path / "source" / name / f"{name}.ipynb", 4).cells
    marks = [cell.metadata.nbgrader for cell in cells if "nbgrader" in cell.metadata]
    full = {one.grade_id: one.points for one in marks if one.grade}
    assert len(full) == 6 and found["blank"] == dict.fromkeys(full, 0)
    assert found["sign"] == full | {"06-two-points": full["06-two-points"] / 2}


@pytest.mark.parametrize("path", find_course().lessons, ids=lambda path: path.stem)
def test_every_lesson_is_a_valid_assignment_that_releases_no_solution(path):
    made, original = assignment(path), read_notebook(path).cells
    notebook = nbformat.reads(made.files[path.name].decode(), 4)
    MetadataValidator().validate_nb(notebook)
    marked = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade")]
    assert len(marked) == sum("exercise" in cell.metadata.get("tags", []) for cell in original)
    assert made.is_public == (path.parent.name == "chapters")
    assert made.is_public or made.tested + made.by_hand == 20
    assert list(made.files) == [path.name]

    def lines(cells):
        return {line for cell in cells for line in cell.source.split("\n") if len(line) > 20}

    solved = [cell for cell in original if "solution" in cell.metadata.get("tags", [])]
    secret = lines(solved) - lines(cell for cell in original if cell not in solved)
    shown = lines(released(notebook).cells)
    assert secret and not secret & shown
    assert not [line for line in shown if "#solution-" in line or "solutions/" in line]


@pytest.mark.parametrize(
    ("name", "answer", "points"),
    [
        ("côtés", {"b": 5.51, "c": 7}, 2),
        ("côtés", [34, 5.5, 7], 0),
        ("pair", [..., 92], 0.5),
        ("pair", (81, 92, 0), 0),
        ("double", lambda x: x + 1, 0),
    ],
)
def test_parts_earn_their_share(name, answer, points):
    assert earned(name, answer, sealed(CHECKERS)) == points


def test_a_hidden_test_that_a_gradebook_stored_still_marks():
    stored = (
        "eJyrVkrOSE3OTi0qVrJSUEorys9VKC7LTc4vLSpO1UutSC1KzixOLVbIzC3ILypR0IrJc41wDXL2DHYN"
        "VrBVqI5RyosB6gtLzClNdYUq1jDXUSjIz8wrKbY10qxV0lFQKixNLS7JzM8DWREdWwsAEhMnLA=="
    )
    assert (earned("n", 7, stored), earned("n", 8, stored)) == (2, 0)


def test_checkers_are_released_only_on_request_and_git_sees_no_solution(tmp_path, capsys):
    path, folder = lab(tmp_path / "mine"), tmp_path / "course"
    folder.mkdir()
    (folder / "nbgrader_config.py").write_text("c.Execute.timeout = 9")
    (folder / ".gitignore").write_text("mine")
    assert export(folder, path, "--feedback") == 0 and (folder / "source/tiny/tiny.svmlab").exists()
    assert export(folder, path) == 0
    assert {file.name for file in (folder / "source/tiny").iterdir()} == {"tiny.ipynb", "n.txt"}
    cells = released(nbformat.read(folder / "source/tiny/tiny.ipynb", 4)).cells
    calls = ("check(", "open_lab(", "progress(", "start_notebook")
    assert not [call for call in calls for cell in cells if call in cell.source]
    out, err = capsys.readouterr()
    assert "7 points by hidden tests, 4 by hand" in out
    assert "does not set ClearSolutions.code_stub" in err and "Execute.timeout" not in err
    assert (folder / "nbgrader_config.py").read_text() == "c.Execute.timeout = 9"

    (folder / "mine").touch(), (folder / "gradebook.db").touch()
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=folder)
    assert {Path(name).name for name in seen.decode().split()} == {
        ".gitignore",
        ".svmcourse-files.json",
        "nbgrader_config.py",
    }

    (folder / "source/tiny/tiny.ipynb").write_text("my edits")
    assert export(folder, path) == 1
    assert (folder / "source/tiny/tiny.ipynb").read_text() == "my edits"


@pytest.mark.parametrize(
    ("cell", "status", "message"),
    [
        (code('if check("own", 1):\n    pass'), 1, "cell 17 uses the verdict on 'own'"),
        (markdown("?", "exercise", svmcourse={"points": "2"}), 1, 'cell 17: "points"'),
        (markdown("?", "exercise"), 0, "cell 17 earns no points"),
    ],
)
def test_what_cannot_be_marked_is_named(cell, status, message, tmp_path, capsys):
    assert export(tmp_path / "course", lab(tmp_path / "mine", cell)) == status
    assert message in capsys.readouterr().err
    assert (tmp_path / "course").exists() == (status == 0)


def test_a_notebook_without_exercises_or_in_the_way_is_refused(tmp_path, capsys):
    assert export(tmp_path, write_notebook(tmp_path / "plain.ipynb", code("1"))) == 1
    assert "nothing to mark" in capsys.readouterr().err
    (tmp_path / "source").mkdir()
    assert export(tmp_path, lab(tmp_path / "source" / "tiny"), "--force") == 1
    assert "would replace" in capsys.readouterr().err
