"""Every checker is held against its chapter's solution, and names each typical mistake."""

import ast
import json
import re
from pathlib import Path

import numpy as np
import pytest

from svmcourse.exercises import FunctionExercise, JudgedExercise, check
from svmcourse.exercises._checkers import checkers

EXERCISES = checkers()
CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
each_exercise = pytest.mark.parametrize("name", EXERCISES)
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if isinstance(e, JudgedExercise)])
def test_a_judge_accepts_the_example_of_a_right_answer(name):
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


def tagged_code(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    cells = [cell for cell in cells if cell["cell_type"] == "code"]
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in cells]


def code_cells(path, tag):
    return [source for source, tags in tagged_code(path) if tag in tags]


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
def test_running_a_chapter_holds_each_checker_against_the_worked_solution(path):
    """The build and nbval run every chapter. This shows that a disagreement fails that run."""
    last, held = {}, {}
    for source, tags in tagged_code(path):
        assert not re.search(r"\.solution\b|EXERCISES|_checkers|\.checks\b", source)
        if {"skip-execution", "raises-exception", "nbval-skip"} & set(tags):
            continue
        if {"exercise", "solution"} & set(tags):
            last |= dict.fromkeys(re.findall(r'\bcheck\(\s*"([^"]+)"', source), "solution" in tags)
        for node in ast.parse(source).body if "check" in tags else ():
            if isinstance(node, ast.Assert):
                is_and = isinstance(getattr(node.test, "op", None), ast.And)
                claims = map(ast.unparse, node.test.values if is_and else [node.test])
                held = dict(last) if "progress().complete" in claims else held
    assert held == {name: True for name in EXERCISES if name[:2] == path.stem[:2]}
