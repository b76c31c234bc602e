"""Every checker of the course accepts its solution and names each typical mistake."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from svmcourse.exercises import FunctionExercise, JudgedExercise, _bank, check, quiz

EXERCISES = _bank.everything()
CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
each_exercise = pytest.mark.parametrize("name", EXERCISES)
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@each_exercise
def test_accepts_the_solution(name):
    assert check(name, EXERCISES[name].solution).status == "correct"


@each_exercise
def test_names_each_typical_mistake(name):
    exercise = EXERCISES[name]
    assert len(exercise.mistakes) >= 2
    for wrong, message in exercise.mistakes:
        feedback = check(name, wrong)
        assert feedback.status == "wrong", message
        if isinstance(exercise, JudgedExercise):
            assert message in feedback.message
        else:
            assert feedback.message == message


@each_exercise
def test_blank_is_unanswered_and_nonsense_is_wrong(name):
    assert check(name, ...).status == check(name, None).status == "unanswered"
    if isinstance(EXERCISES[name], FunctionExercise):
        assert check(name, lambda *args: ...).status == "unanswered"
    for nonsense in ("?", float("nan"), np.full((2, 3, 4), np.nan), object(), lambda *args: 1 / 0):
        assert check(name, nonsense).status == "wrong", nonsense


@each_exercise
def test_an_empty_answer_is_wrong(name):
    for empty in ("", [], {}, set(), 0, lambda *args: [], lambda *args: 0):
        assert check(name, empty).status == "wrong", empty


def code_cells(path, tag):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    cells = [cell for cell in cells if cell["cell_type"] == "code"]
    return ["".join(cell["source"]) for cell in cells if tag in cell["metadata"].get("tags", [])]


def checked_names(path, tag):
    return set(re.findall(r'\bcheck\(\s*"([^"]+)"', "\n".join(code_cells(path, tag))))


@each_chapter
def test_chapter_sets_and_solves_exactly_its_exercises(path):
    own = {name for name in EXERCISES if name[:2] == path.stem[:2]}
    assert len(own) >= 4
    assert checked_names(path, "exercise") == checked_names(path, "solution") == own


@each_chapter
def test_untouched_stubs_are_unanswered(path):
    verdicts = {}
    space = {"check": lambda name, answer: verdicts.update({name: check(name, answer).status})}
    for source in code_cells(path, "exercise"):
        exec(source, space)
    assert verdicts == dict.fromkeys(checked_names(path, "exercise"), "unanswered")


@each_chapter
def test_quiz_has_one_right_option_and_explains_all(path):
    questions = quiz(path.stem).questions
    assert len(questions) >= 4
    for question in questions:
        assert [option["correct"] for option in question["options"]].count(True) == 1
        assert all(len(option["why"]) > 15 for option in question["options"])
