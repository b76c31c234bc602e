"""A notebook's own checkers and quiz, and what `progress` makes of them."""

import runpy
import sys
import unicodedata
from pathlib import Path

import pytest

from svmcourse._utils.content import NOTEBOOK
from svmcourse.exercises import _session, check, open_lab, progress, quiz
from svmcourse.exercises.lab import pack

CHECKERS = """from svmcourse.exercises import ValueExercise
EXERCISES = {{"a": ValueExercise({}, mistakes=[(7, "Not seven.")]), "b": ValueExercise(0)}}
"""
QUESTION = '[[question]]\nprompt = "Q{}?"\nright = ["1", "yes"]\nwrong = [["2", "no"]]\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(_session, "_now", _session._Session())
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.checks.py").write_text(CHECKERS.format(1))
    (tmp_path / "one.quiz.toml").write_text("".join(map(QUESTION.format, range(3))))
    (tmp_path / "two 1.2.checks.py").write_text(CHECKERS.format(2))
    (tmp_path / "other.checks.py").write_text("raise SystemExit")
    return tmp_path


def test_two_labs_of_one_folder_do_not_mix():
    open_lab("one")
    assert check("a", 1)
    open_lab("two 1.2")
    assert not progress().verdicts["a"] and not progress().quizzes
    assert not check("a", 1)
    open_lab("one.ipynb")
    assert progress().verdicts["a"]


def test_a_lab_outlasts_a_change_of_folder_and_may_use_the_courses_exercises(monkeypatch):
    open_lab("one")
    monkeypatch.chdir("..")
    assert check("a", 1) and check("06-distance", 0.6) and quiz(6).questions != quiz().questions


def test_progress_counts_untried_exercises_and_questions():
    open_lab("one")
    assert repr(progress()).startswith("0 of 5 correct\na: unanswered\nb: unanswered\n")
    check("a", 1)
    assert not progress().complete
    check("b", 0)
    widget = quiz()
    right = [[o["correct"] for o in one["options"]].index(True) for one in widget.questions]
    widget.answers = [right[0], 1 - right[1], None]
    assert progress().quizzes == {"one": [True, False, None]} and progress().complete
    assert repr(progress()).startswith("3 of 5 correct")


@pytest.mark.parametrize("teller", [NOTEBOOK, "JPY_SESSION_NAME", "__vsc_ipynb_file__"])
def test_a_notebook_whose_name_is_known_needs_no_opening(folder, monkeypatch, teller):
    with pytest.raises(ValueError, match="no exercise named 'a'"):
        check("a", 1)
    if teller.isupper():
        monkeypatch.setenv(teller, str(folder / "one.ipynb"))
    else:
        monkeypatch.setattr(sys.modules["__main__"], teller, str(folder / "one.ipynb"), False)
    assert check("a", 1) and len(quiz().questions) == 3 and not progress().complete


def test_an_edited_chapter_replaces_ours_and_may_leave_a_checker_unused(folder, monkeypatch):
    (folder / "chapters").mkdir()
    text = CHECKERS.format(5).replace('"a"', '"06-distance"')
    (folder / "chapters" / "06-hard-margin.checks.py").write_text(text)
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "chapters" / "06-hard-margin.ipynb"))
    assert check("06-distance", 5) and progress().complete
    with pytest.raises(ValueError, match="no exercise named '06-units'"):
        check("06-units", 1)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("assert progress().complete", r"a: .*Not seven.*gives 7.*checker has 1.\n  b: .*No cell"),
        ("now = progress()\nassert (\n  1 < 2\n  and now.complete\n)", "Not seven"),
        ("assert progress().complete, 'Mine.'", r"^Mine\.$"),
        ("assert not progress().complete\nassert progress().complete or 1\nassert 0, 'End'", "End"),
    ],
)
def test_a_failing_assertion_says_which_exercise_and_why(folder, statement, said):
    open_lab("one")
    check("a", 7)
    (folder / "cell.py").write_text(statement)
    with pytest.raises(AssertionError, match=said):
        runpy.run_path(str(folder / "cell.py"), {"progress": progress})


def test_a_students_assertion_does_not_show_the_solution(folder):
    (folder / "lab.svmlab").write_bytes(pack(CHECKERS.format(1234), []))
    (folder / "cell.py").write_text("assert progress().complete")
    open_lab("lab")
    check("a", 7)
    with pytest.raises(AssertionError, match="Not seven") as failure:
        runpy.run_path(str(folder / "cell.py"), {"progress": progress})
    assert "1234" not in str(failure.value)


def test_a_mistyped_name_sends_only_the_author_to_the_file_of_checkers(folder):
    (folder / "lab.svmlab").write_bytes(pack(CHECKERS.format(1), []))
    for name, said in {"lab": r"This notebook has 'a', 'b'\.$", "one": r"one\.checks\.py"}.items():
        open_lab(name)
        with pytest.raises(ValueError, match=said):
            check("c", 1)


def test_a_packed_lab_survives_line_endings_and_a_respelling_of_its_accents(folder):
    file = folder / unicodedata.normalize("NFD", "été.svmlab")
    file.write_bytes(pack(CHECKERS.format("len('#')"), []).replace(b"\n", b"\r\n"))
    open_lab("été")
    assert check("a", 1)
    file.write_bytes(file.read_bytes()[:-30])
    with pytest.raises(ValueError, match="svmlab is damaged"):
        check("a", 1)


def test_what_is_missing_is_named():
    with pytest.raises(FileNotFoundError, match=r"no three\.svmlab.*On Colab, upload"):
        open_lab("three")
    with pytest.raises(ValueError, match="open_lab"):
        quiz()
    open_lab("two 1.2")
    with pytest.raises(ValueError, match=r"no two 1\.2\.quiz\.toml"):
        quiz()
    with pytest.raises(ValueError, match=r"two 1\.2\.checks\.py has 'a', 'b'"):
        check("c", 1)


def test_format_1_opens_as_it_always_did():
    open_lab(Path(__file__).with_name("format-1.svmlab"))
    assert check("width", 0.4) and check("width", 0.2).message == "That is ρ."
    widget = quiz()
    widget.answers = [[o["text"] for o in widget.questions[0]["options"]].index("Yes"), 0.667]
    assert progress().quizzes == {"format-1": [True, True]}
