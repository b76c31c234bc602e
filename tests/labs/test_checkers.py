"""What holds of every checker of every lab."""

from pathlib import Path

import pytest

from svmcourse.exercises import own_checkers
from svmcourse.exercises.lab import Lab

LABS = sorted(Path(__file__).parents[2].glob("labs/*.ipynb"))
EXERCISES = {name: one for path in LABS for name, one in own_checkers(Lab.at(path)).items()}


@pytest.mark.parametrize("name", EXERCISES)
def test_each_listed_mistake_gets_its_message(name):
    exercise = EXERCISES[name]
    assert len(exercise.mistakes) >= 2 and len(exercise.hints) in (2, 3)
    for wrong, message in exercise.mistakes:
        verdict = exercise.check(wrong)
        assert verdict.status == "wrong" and message in verdict.message
    assert exercise.check(...).status == "unanswered"
    assert exercise.check("?").status == "wrong"
