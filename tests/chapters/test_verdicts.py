"""Across all the chapters, right answers pass in any ordinary form and near misses do not."""

from copy import deepcopy
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from svmcourse.exercises import FunctionExercise, JudgedExercise, ValueExercise, check
from svmcourse.exercises._checkers import checkers

EXERCISES = checkers()


def each(kind, where=lambda solution: True):
    names = [n for n, e in EXERCISES.items() if isinstance(e, kind) and where(e.solution)]
    return pytest.mark.parametrize("name", names)


def rewritten(value, number=lambda x: x, sequence=list):
    """The same answer, with other types for its numbers and sequences."""
    if isinstance(value, dict):
        return {key: rewritten(value[key], number, sequence) for key in reversed(value)}
    if isinstance(value, list | tuple | set) or np.ndim(value):
        return sequence([rewritten(part, number, sequence) for part in value])
    return value if isinstance(value, str) else number(value)


def array(parts):
    return np.array(parts) if len({np.shape(part) for part in parts}) == 1 else parts


def altered(value, change):
    """Each answer that differs from this one in a single number."""
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: new} for new in altered(value[key], change))
    elif isinstance(value, list | tuple):
        for i, part in enumerate(value):
            yield from ([*value[:i], new, *value[i + 1 :]] for new in altered(part, change))
    else:
        yield from change(value)


FORMS = [
    {"sequence": tuple},
    {"sequence": array},
    {"number": float},
    {"number": np.float64},
    {"number": lambda x: Fraction(float(x)).limit_denominator(10**6)},
]


@each(ValueExercise | JudgedExercise, lambda solution: not callable(solution))
def test_a_right_value_passes_in_any_form(name):
    for form in FORMS:
        assert check(name, rewritten(EXERCISES[name].solution, **form)), form


@each(ValueExercise)
def test_three_digits_are_enough_and_zero_may_carry_dust(name):
    def rounded(x):
        return (x if x == round(x) else float(f"{x:.3g}")) or 1e-7

    assert check(name, rewritten(EXERCISES[name].solution, rounded))


@each(ValueExercise, lambda solution: not isinstance(solution, set))
def test_a_near_miss_in_any_one_number_is_wrong(name):
    def misses(x):
        return [x - 1, x + 1, *([0.99 * x, 1.01 * x] if x else [1e-3])]

    for answer in altered(EXERCISES[name].solution, misses):
        assert check(name, answer).status == "wrong", answer


@each(ValueExercise, lambda solution: isinstance(solution, dict | tuple | set))
def test_an_answer_with_a_part_missing_is_wrong(name):
    solution = EXERCISES[name].solution
    parts = list(solution.items() if isinstance(solution, dict) else solution)
    for i in range(len(parts)):
        assert check(name, type(solution)(parts[:i] + parts[i + 1 :])).status == "wrong"


@each(FunctionExercise)
def test_a_right_function_may_return_lists_or_arrays(name):
    solution = EXERCISES[name].solution
    assert check(name, lambda *args: rewritten(solution(*args), float))
    assert check(name, lambda *args: rewritten(solution(*args), sequence=array))


@each(FunctionExercise)
def test_a_constant_function_or_one_that_ignores_an_argument_is_wrong(name):
    solution, first = EXERCISES[name].solution, EXERCISES[name].cases()[0]
    assert not check(name, lambda *args: solution(*deepcopy(first)))
    for i in range(len(first)):
        assert not check(name, lambda *a, i=i: solution(*a[:i], first[i], *a[i + 1 :])), i


@pytest.mark.parametrize(
    ("name", "answer", "is_right"),
    [
        ("05-noisy-stream", 209, False),
        ("05-noisy-stream", 1 / 0.1**2 + 2 * 5.5 / 0.1, True),
        ("09-sample-size", (45200, 169200), False),
        ("10-unclipped", 8 * 4 * 100 / 0.1**2, True),
        ("07-another-solution", [0.333, 0, 0, 0.444, 0, 0, 0.111], True),
        ("07-another-solution", [2 / 9 + 1e-4, 2 / 9 - 2e-4, 0, 4 / 9, 0, 0, 1e-4], True),
        ("07-another-solution", [0.222, 0.222, 0, 0.444, 0, 0, 0.0012], False),
        ("11-feature-map", lambda x: [1, *(1.41 * x), *x**2, 1.41 * x[0] * x[1]], True),
        ("11-feature-map", lambda x: [1, *(1.4 * x), *x**2, 1.4 * x[0] * x[1]], False),
        ("12-witness", {"x": [0, 3], "c": [1e-7, 1e-7]}, True),
        ("12-witness", {"x": [2.4, 4.4], "c": [1e3, 1e3]}, False),
        ("15-mismatch", {"AA", "AB", "BB"}, True),
        ("16-blind-spot", (nx.cycle_graph(4), nx.lollipop_graph(3, 1)), True),
    ],
)
def test_answers_at_the_edge(name, answer, is_right):
    assert bool(check(name, answer)) == is_right


@pytest.mark.parametrize(("factor", "phrase"), [(0.5, "not squared"), (0.3, "cannot name")])
def test_a_wrong_norm_is_not_blamed_on_the_slacks(factor, phrase):
    def objective(w, b, X, y, C):
        return factor * np.linalg.norm(w) + C * np.maximum(0, 1 - y * (X @ w + b)).sum()

    message = check("08-objective", objective).message
    assert phrase in message and "slack" not in message


@pytest.mark.parametrize("name", ["03-radon", "11-feature-map"])
def test_a_judged_function_with_no_return_is_told_so(name):
    def forgetful(x):
        x.sum()

    assert "return statement" in check(name, forgetful).message
