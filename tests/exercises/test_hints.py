"""`hint` gives one more hint at each call, and a checker's new fields are checked."""

import pytest

from svmcourse.exercises import ValueExercise, _session, hint, open_lab, start_notebook

CHECKERS = """from svmcourse.exercises import ValueExercise as V
EXERCISES = {"a": V(1, hint="Old.", hints=["x < 1", "Two."]), "b": V(1, hint="Old."), "c": V(1)}
"""


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.setattr(_session, "_now", _session._Session())
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.checks.py").write_text(CHECKERS)
    open_lab("mine")


def test_each_call_adds_a_hint_and_a_labs_last_points_to_no_solution():
    assert repr(hint("a")) == "Hint 1 of 2. x < 1\nStill stuck? Ask again for the next hint."
    assert repr(hint("a")) == repr(hint("a")) == "Hint 1 of 2. x < 1\nHint 2 of 2. Two."
    assert hint("a", 1).given == ("x < 1",) and len(hint("a").given) == 2
    assert "x &lt; 1" in hint("a", 9)._repr_html_()


def test_general_advice_stands_in_for_hints():
    assert hint("b").given == ("Old.",)
    assert repr(hint("c")) == "This exercise has no hints."


def test_the_last_hint_says_where_a_public_solution_is():
    assert not hint("06-distance", 2).solution
    assert "chapter's page" in repr(hint("06-distance"))
    start_notebook("mine", exercises=["a"], solutions=True)
    assert "link under the exercise" in repr(hint("a", 2))
    start_notebook("mine", exercises=["06-distance"])
    assert not hint("06-distance", 3).solution


@pytest.mark.parametrize("level", [0, -1, 1.5, "2"])
def test_a_level_counts_from_one(level):
    with pytest.raises(ValueError, match="1, 2, 3"):
        hint("a", level)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"hints": "Draw it."}, "hints is a list of texts"),
        ({"hints": ["Draw it.", ""]}, "hints is a list of texts"),
        ({"points": 1.5}, "whole number"),
        ({"points": -1}, "whole number"),
        ({"labels": "wb"}, "labels is a list of texts"),
        ({"labels": ["w₁", "w₂", "b"]}, r"3 text\(s\), and the solution has 2 part"),
    ],
)
def test_a_malformed_field_is_named(fields, said):
    with pytest.raises((TypeError, ValueError), match=said):
        ValueExercise({"w": [1.0, 2.0], "b": 0.0}, **fields)
