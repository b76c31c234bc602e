"""Every exercise has graded hints, which cite what its chapter has and keep back the answer."""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from svmcourse.exercises import ValueExercise
from svmcourse.exercises._checkers import checkers
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.notebook.worked import worked_exercises

CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
CITED = re.compile(r"(?:Definition|Theorem|Lemma|Proposition|Corollary|Example|Exercise) \d+\.\w+")


def numbers_in(text):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+|/\d+)?", CITED.sub("", text))
    return {float(Fraction(one.replace(",", ""))) for one in found}


def leaves(value):
    if isinstance(value, Mapping | tuple | list):
        parts = value.values() if isinstance(value, Mapping) else value
        return [leaf for part in parts for leaf in leaves(part)]
    return [] if isinstance(value, set) else [abs(value)]


def given_away(solution, words, question):
    """The answer's numbers that occur, but for digits and those that the question has too."""
    new = [n for n in numbers_in(words) - numbers_in(question) if n not in range(10)]
    return [leaf for leaf in leaves(solution) if np.isclose(leaf, new, rtol=5e-3).any()]


def test_what_counts_as_giving_away():
    solution = {"w": [-0.2, 2 / 3], "n": (5316, 2, 0.7)}
    words = "By Theorem 0.2, w is 2/3 times 0.7, and n is 5,316."
    assert given_away(solution, words, "Take 0.7.") == [2 / 3, 5316]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_hints_labels_and_points(path):
    lesson, exercises = read_source(path), checkers(path.stem[:2])
    text = "\n".join(cell.source for cell in lesson.cells if cell.is_on_page)
    for worked in worked_exercises(lesson):
        question = "\n".join(cell.source for cell in worked.question)
        name = re.search(r'\bcheck\("([^"]+)"', question)[1]
        exercise = exercises.pop(name)
        assert len(set(exercise.hints)) in (2, 3) and exercise.points in (1, 2, 3), name
        assert exercise.points == 3 or "; harder)" not in question, name
        words = " ".join([*exercise.hints, *getattr(exercise, "labels", ())])
        assert not re.search(r"[$\\]", words), name
        # Another chapter may be missing from an edition.
        assert not [box for box in CITED.findall(words) if f"> **{box}" not in text], name
        if isinstance(exercise, ValueExercise):
            assert exercise.labels and not given_away(exercise.solution, words, question), name
        code = ast.parse("\n".join(cell.code for cell in worked.solution))
        results = [ast.unparse(n.value) for n in ast.walk(code) if isinstance(n, ast.Return)]
        assert not [result for result in results if len(result) > 12 and result in words], name
    assert not exercises
