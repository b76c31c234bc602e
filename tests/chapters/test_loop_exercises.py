"""An endless loop in a lab answer gets feedback, and a slow but right answer does not."""

import json
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from svmcourse.exercises import check

CHAPTERS = Path(__file__).parents[2] / "chapters"
lab = SimpleNamespace(
    **runpy.run_path(str(CHAPTERS / "10-smo.checks.py"), run_name="svmcourse.lab")
)

# Answers are compiled as a notebook would, apart from this file and from the package.
ENDLESS = [
    "while True: pass",
    "while True:\n        np.ones(3).sum()",
    "while True:\n        try:\n            1 / 0\n        except Exception:\n            pass",
    "return [n for n in iter(int, 1)]",
    "return helper()",
]


def written(body):
    space = {"np": np}
    exec(f"def helper():\n    while True:\n        n = 1\ndef answer(*args):\n    {body}", space)
    return space["answer"]


@pytest.mark.parametrize("name", ["10-step", "10-smo"])
@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped(name, body):
    tracer = sys.gettrace()
    feedback = check(name, written(body))
    assert feedback.status == "wrong" and "was stopped" in feedback.message
    assert sys.gettrace() is tracer


def test_a_right_solver_may_loop_over_the_examples():
    def slow(K, y, C, tol):
        alpha, gradient = np.zeros(len(y)), -np.ones(len(y))
        while True:
            b_up, b_down = lab.ask_offsets(alpha, gradient, y, C)
            if b_up.max() - b_down.min() <= tol:
                return list(alpha), b_down.min()
            i, j = b_up.argmax(), b_down.argmin()
            alpha, t = lab.take_step(alpha, i, j, b_up[i] - b_down[j], K, y, C)
            for k in range(len(y)):
                gradient[k] += t * y[k] * (K[i, k] - K[j, k])

    assert check("10-smo", slow).status == "correct"


@pytest.mark.parametrize(("slip", "phrase"), [("no clipping", "not clipped"), ("apart", "Σαᵢyᵢ")])
def test_a_faulty_step_is_named_by_the_last_checker_too(slip, phrase):
    def one_bad_step(K, y, C, tol):
        return lab.take_step(np.array([0, 0.5, 0, 0.5]), 2, 3, 0.75, K, y, C, slip)[0], 0.0

    assert phrase in check("10-smo", one_bad_step).message


def test_the_solver_written_before_its_steps_is_told_so():
    path = CHAPTERS / "10-smo.ipynb"
    space = {"np": np, "check": check}
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if "exercise" in tags or ("solution" in tags and source.startswith("def smo")):
            exec(source, space)
    assert "earlier step" in check("10-smo", space["smo"]).message


def test_walks_must_be_counted_and_not_listed():
    listed = """walks = [[v] for v in range(len(args[0]))]
    for _ in range(args[1]):
        walks = [[*w, v] for w in walks for v in args[0][w[-1]].nonzero()[0] if v not in w[-2:]]
    return len(walks)"""
    counted = """A, n = args
    ends = {edge: 1 for edge in zip(*A.nonzero())}
    for _ in range(n - 1):
        ends = {(v, w): sum(c for (u, x), c in ends.items() if x == v and u != w) for v, w in ends}
    return sum(ends.values())"""
    assert "more steps than it needs" in check("16-tottering", written(listed)).message
    assert check("16-tottering", written(counted))
