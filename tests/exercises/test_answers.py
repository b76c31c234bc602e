"""A value exercise as data. tests/publish/site/test_answering.py holds it to the notebook."""

from fractions import Fraction

import numpy as np
import pytest

from svmcourse._utils.words import speaking
from svmcourse.exercises import JudgedExercise, ValueExercise
from svmcourse.exercises.answers import NoFormError, Target, answer_of


def said(entry, value):
    """What a platform that marks field by field would say."""
    fitting = (one for one in entry.mistakes if Target(value).overlaps(one.targets[0]))
    return next((one.message for one in fitting), None)


def test_each_kind_of_part_has_its_fields_and_tolerance():
    solution = {
        "K": np.array([[1, 2], [3, 4]]),
        "pair": (Fraction(2, 5), 0.0),
        "convex": True,
        "name": "RBF",
        "kernels": {"c", "a"},
        "support": {10, 2},
    }
    answer = answer_of(ValueExercise(solution))
    kinds = [part.kind for part in answer.parts]
    assert kinds == ["whole", "number", "number", "boolean", "word", "letters", "set"]
    assert [(entry.label, entry.right) for entry in answer.entries[2:]] == [
        ("K, row 2, column 1", Target(3, 1e-6)),
        ("K, row 2, column 2", Target(4, 1e-6)),
        ("pair, Part 1", Target(0.4, 0.002)),
        ("pair, Part 2", Target(0.0, 1e-6)),
        ("convex", Target(True)),
        ("name", Target("RBF")),
        ("kernels", Target(("a", "c"))),
        ("support", Target((2, 10))),
    ]


def test_labels_and_messages_are_in_the_language():
    with speaking("fr"):
        first, second = answer_of(ValueExercise(([1.0, 2.0], 3), labels=["w", "m"])).parts
    assert first.entries[1].label == "w, composante 2"
    assert second.wrong == "Votre réponse pour «\xa0m\xa0» n’est pas juste."


def test_a_field_alone_gets_the_likeliest_cause_or_none():
    mistakes = [
        ((5.0, 9.0), "Both."),
        ((5.0, 0.3), "First."),
        ((8.0, 0.3), "One cause."),
        ((8.0, 0.3), "Another cause."),
        (7.0, "Of another shape."),
    ]
    answer = answer_of(ValueExercise((4.0, 0.3), mistakes=mistakes))
    first, second = answer.entries
    assert len(answer.mistakes) == 4
    assert (said(first, 5.0), said(second, 9.0)) == ("First.", "Both.")
    assert said(first, 8.0) is None  # and not the slip "twice", which the author knows better than
    assert said(first, 2.0) is None  # half, or the square root
    assert "wrong sign" in said(first, -4.0)
    assert "percentage" in said(second, 30.0)
    assert "within 3%" in said(second, 0.305)
    assert "First." not in [one.message for one in second.mistakes]


class Lenient(ValueExercise):
    def _fault(self, answer):
        return None


@pytest.mark.parametrize(
    ("exercise", "reason"),
    [
        (JudgedExercise(1, judge=lambda x: None), "takes Python"),
        (Lenient(1), "takes Python"),
        (ValueExercise(np.eye(7)), "49 fields"),
        (ValueExercise({}), "0 fields"),
        (ValueExercise(np.ones((2, 2, 2))), r"shape \(2, 2, 2\)"),
        (ValueExercise(2**70), "too many digits"),
        (ValueExercise(1j), "no real number"),
        (ValueExercise({(1, 2)}), "not all letters, words or whole numbers"),
    ],
)
def test_what_no_form_can_hold_has_a_reason(exercise, reason):
    with pytest.raises(NoFormError, match=reason):
        answer_of(exercise)
