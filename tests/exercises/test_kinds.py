"""What each kind of checker accepts, and what it says of a wrong answer."""

from fractions import Fraction

import numpy as np
import pytest

from svmcourse.exercises import (
    FunctionExercise,
    JudgedExercise,
    ValueExercise,
    check,
    progress,
    quiz,
)

HINGE = FunctionExercise(
    lambda z: np.maximum(0, 1 - z), cases=lambda: [(np.array([0.5, 3.0]),)], hint="Clip."
)


@pytest.mark.parametrize(
    ("answer", "phrase"),
    [
        (-0.3, "wrong sign"),
        (0.6, "twice"),
        (0.15, "half"),
        (0.09, "square root missing"),
        (1 / 0.3, "reciprocal"),
        (30, "percentage"),
        (0.7, "opposite event"),
        (0.305, "more digits"),
        ([0.3, 0.3], "single number"),
        ("0.3", "should be a number"),
        (5, "The hint."),
    ],
)
def test_unforeseen_slips_are_diagnosed(answer, phrase):
    feedback = ValueExercise(0.3, hint="The hint.").check(answer)
    assert not feedback and phrase in feedback.message


@pytest.mark.parametrize("answer", [0.667, Fraction(2, 3), np.float32(2 / 3), np.array([2 / 3])])
def test_any_spelling_of_a_number_is_accepted(answer):
    assert ValueExercise(2 / 3).check(answer)


def test_counts_must_be_exact():
    assert ValueExercise(1000).check(1000.0)
    assert "off by one" in ValueExercise(1000).check(1001).message


def test_a_near_miss_at_a_count_is_told_to_be_exact():
    assert "must be exact" in ValueExercise(1000).check(1004).message
    assert ValueExercise(3**50).check(3**50) and not ValueExercise(3**50).check(3**50 + 1)


def test_zero_may_carry_dust_but_a_small_number_is_not_zero():
    assert ValueExercise(0.0).check(1e-7) and ValueExercise([2, 0]).check([2 - 1e-7, -1e-7])
    assert HINGE.check(lambda z: np.maximum(1e-7, 1 - z))
    assert not ValueExercise(0.0).check(1e-4)
    assert not ValueExercise(1e-9).check(0)


def test_a_given_tolerance_is_obeyed():
    assert ValueExercise(100, atol=5).check(103) and ValueExercise(0.0, atol=0.1).check(0.05)
    assert not ValueExercise(0.0, rtol=0).check(1e-7)


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        (0.5, 0.25),  # half, and the square
        (2.5, -1.5),  # 1 minus it, which is no probability
        (2.5, 250),
        (0.0, 1),
        (2, 4),
        (2, 3),
        ([3, 1, 2], [2, 2, 2]),
    ],
)
def test_a_coincidence_is_not_called_a_slip(solution, answer):
    assert ValueExercise(solution).check(answer).message == "Your answer is not right."


def test_a_mistake_is_named_only_if_no_other_fits():
    exercise = ValueExercise(1.0, mistakes=[(7.0, "One cause."), (7.01, "Another cause.")])
    assert "cause" not in exercise.check(7.005).message
    assert exercise.check(6.97).message == "One cause."


def test_a_slip_in_a_function_must_account_for_every_input():
    cube = FunctionExercise(lambda x: x**3, cases=lambda: [(0.0,), (3.0,), (5.0,)])
    assert "twice" in cube.check(lambda x: 2 * x**3).message
    assert "twice" not in cube.check(lambda x: 6 * x**2).message
    assert "twice" not in cube.check(lambda x: 54 if x == 3 else x**3).message


def test_a_hint_is_not_passed_off_as_the_cause():
    assert "cannot name the cause. General advice: Clip." in HINGE.check(lambda z: z + 7).message
    assert "Clip." not in HINGE.check(lambda z: -np.maximum(0, 1 - z)).message


def test_the_wrong_part_of_a_compound_answer_is_named():
    exercise = ValueExercise({"w": [1.0, 2.0], "b": 3.0})
    assert "'b' has the right size" in exercise.check({"w": (1, 2), "b": -3}).message
    assert "keys" in exercise.check({"w": [1, 2]}).message
    assert exercise.check({"w": [1, ...], "b": 3}).status == "unanswered"


def test_sets_and_words():
    assert ValueExercise({1, 2}).check([2, 1])
    assert "lacks 1" in ValueExercise({1, 2}).check({1}).message
    assert ValueExercise("yes").check(" Yes ")


@pytest.mark.parametrize(
    "answer",
    [
        "a, c, e",
        "ace",
        "E C A",
        "(a), (c) and (e)",
        {"A", "C", "E"},
        ["a, c, e"],
        np.array([*"cea"]),
    ],
)
def test_letters_as_students_type_them(answer):
    assert check("12-kernel-or-not", answer)


def test_typed_letters_get_the_same_diagnosis_as_a_set():
    assert check("12-kernel-or-not", "A, E") == check("12-kernel-or-not", {"a", "e"})
    assert "lacks 3" in check("12-kernel-or-not", "").message


def test_a_dict_is_not_taken_for_the_set_of_its_keys():
    feedback = check("17-known-at-midnight", {"b": False, "d": False})
    assert not feedback and "should be a set" in feedback.message


def test_members_of_a_set_are_compared_as_single_answers_are():
    assert ValueExercise({1 / 3, 2.0}).check([2, 0.333])
    assert ValueExercise({"ridge", "lasso"}).check("Lasso, ridge")
    assert not ValueExercise({"C", "c"}).check({"c"})


def test_a_blank_that_crashes_a_function_is_unanswered():
    def half_done(z):
        floor = ...
        return np.maximum(floor + 0, 1 - z)

    assert HINGE.check(half_done).status == "unanswered"
    assert HINGE.check(lambda z: z[0.5]).status == "wrong"  # NumPy's message mentions an ellipsis


def test_stubs_are_unanswered_but_a_lost_return_is_a_mistake():
    def dots(z): ...

    def unwritten(z):
        raise NotImplementedError

    def no_return(z):
        np.maximum(0, 1 - z)

    assert HINGE.check(dots).status == HINGE.check(unwritten).status == "unanswered"
    assert "return" in HINGE.check(no_return).message


def test_a_crash_is_reported_with_the_students_line():
    def broken(z):
        return z[7]

    message = HINGE.check(broken).message
    assert "IndexError" in message and "return z[7]" in message


def test_a_function_that_overwrites_its_argument_cannot_spoil_the_comparison():
    def in_place(z):
        z[:] = np.maximum(0, 1 - z)
        return z

    assert HINGE.check(in_place)


def test_a_judge_takes_any_right_answer_and_survives_a_malformed_one():
    root = JudgedExercise(2, judge=lambda x: None if x * x == 4 else "No.", hint="A number.")
    assert root.check(-2) and not root.check(3)
    assert "A number." in root.check("two").message


def test_feedback_escapes_html():
    assert "&lt;b&gt;" in ValueExercise(1.0, remark="<b>").check(1)._repr_html_()


def test_progress_keeps_the_latest_verdict():
    check("06-distance", 3)
    assert not progress().complete
    check("06-distance", 0.6)
    assert progress().verdicts["06-distance"]


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="06-distance"):
        check("06-distanse", 1)
    with pytest.raises(ValueError, match="06-hard-margin"):
        quiz(99)


def test_a_result_that_holds_none_is_a_mistake_and_not_a_stub():
    pair = FunctionExercise(lambda x: (x, x), cases=lambda: [(1,), (2,)])
    assert "a part is None" in repr(pair.check(lambda x: (x, None)))
    assert "Not answered" in repr(pair.check(lambda x: (x, ...)))


def test_an_import_is_not_a_use(tmp_path, monkeypatch):
    (tmp_path / "doubling.py").write_text("def double(x):\n    return 2 * x\ndouble(1)\n")
    monkeypatch.syspath_prepend(tmp_path)
    exercise = FunctionExercise(lambda x: 2 * x, cases=lambda: [(3,)], off_limits=["doubling"])
    assert exercise.check(lambda x: __import__("doubling") and x + x)
    assert "uses doubling" in exercise.check(lambda x: __import__("doubling").double(x)).message


def test_general_slips_can_be_turned_off():
    index = FunctionExercise(lambda x: x, cases=lambda: [(20,), (30,)], general_slips=False)
    assert index.check(lambda x: 2 * x).message.endswith("expected. The result is not right.")
