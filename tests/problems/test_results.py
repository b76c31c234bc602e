"""Each step's result is what its key prints and what the package computes by its own route."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import sqrt

import numpy as np
import pytest

from svmcourse.problems._maths import tex
from svmcourse.problems._results import field, result
from svmcourse.problems._sheet import GENERATORS, variants
from svmcourse.publish.sheets._markdown import Markdown

each_kind = pytest.mark.parametrize("kind", GENERATORS[1], ids=lambda kind: kind.name)
#: The key lists these things, and leaves the counting to its reader.
COUNTED = ("Number of vertices", "Number of its edges", "Number of non-zero features")


@cache
def drawn(kind):
    return [next(variants(kind, seed)) for seed in range(6)]


def fields(step, answer=None):
    answer = step.result.solution if answer is None else answer
    return answer if isinstance(answer, tuple) else (answer,)


def numbers(value):
    return np.ravel({"yes": 1, "no": 0}[value] if isinstance(value, str) else value).astype(float)


def computed(problem):
    """The package's side of each check, never the key's."""
    found = defaultdict(list)
    for what, _, value in problem.checks():
        found[what] += np.ravel(np.asarray(value, dtype=float)).tolist()
    return {what: np.array(value) for what, value in found.items()}


def gram(K):
    """The inner product, cosine and squared distance of two points, from their Gram matrix."""
    return K[1], K[1] / sqrt(K[0] * K[3]), K[0] - 2 * K[1] + K[3]


def verdicts(c):
    functions = [value for what, value in c.items() if what != "witness"]
    return {f"{letter}1": value for letter, value in zip("abcde", functions, strict=True)}


#: For each kind, what the checks make of some fields: "b2" is the second field of step (b).
EXPECTED = {
    "risk": lambda c: {
        "a2": c["risk of the fit"],
        "b1": c["empirical risk of g"],
        "b2": c["risk of g"],
        "c1": c["risk under noise"],
        "c2": (c["risk under noise"] - c["risk of the fit"]) / (1 - 2 * c["risk of the fit"])
        if c["risk of the fit"] != 0.5
        else None,
    },
    "sample-size": lambda c: {"b1": c["realizable size"], "c1": c["agnostic size"]},
    "shattering": lambda c: {
        "a1": c["labelling"][0],
        "b1": c["labelling"][1],
        "c1": c["shattering"],
        "d1": c["Sauer's bound"],
    },
    "cover": lambda c: {
        "a1": c["affine count"],
        "a2": c["probability"],
        "b1": c["count through the origin"],
        "c1": c["count on a line"],
    },
    "ridge-lasso": lambda c: {"b1": c["ridge"], "c1": c["lasso"][0]},
    "perceptron": lambda c: {
        "a1": c["w"],
        "a2": len(c["updates"]),
        "b1": np.bincount(c["updates"].astype(int), minlength=4),
        "c2": c["mistake bound"],
    },
    "hard-margin": lambda c: {
        "a1": c["w and b"][:2],
        "a2": c["w and b"][2],
        "b1": c["margin"],
        "b2": 2 * c["margin"],
        "d2": c["effect of the new point"],
    },
    "dual": lambda c: {
        "a1": c["w and b"][:2],
        "a2": c["w and b"][2],
        "b1": c["alpha"],
        "c1": c["margin"] ** -2 / 2,
        "c2": c["dual value"],
        "d2": 2 - 2 * c["margin"] ** 2,
    },
    "kkt-table": lambda c: {
        "a2": c["slacks"],
        "a3": c["slacks"].argmax() + 1,
        "b1": c["alpha"],
        "c1": c["objective"],
        "c2": c["objective"],
        "d1": 1 / (12 * c["alpha"].max()),
    },
    "margin-bounds": lambda c: {"b1": c["leave-one-out"], "b2": c["compression"]},
    "smo-step": lambda c: {
        "a2": c["dual values"][0],
        "c2": c["new alpha"],
        "c3": c["dual values"][1],
    },
    "feature-map": lambda c: {
        "b1": gram(c["Gram matrix"])[0],
        "c1": gram(c["Gram matrix"])[2],
        "d1": c["dimensions"][0],
        "d2": c["dimensions"][1],
    },
    "kernel-svm": lambda c: {
        "b1": c["alpha"],
        "c1": c["decision value"],
        "c2": np.sign(c["decision value"]),
    },
    "kernel-or-not": verdicts,
    "bandwidth": lambda c: {
        "a1": c["kernel value"],
        "b1": c["alpha"][0],
        "b2": c["alpha"][-1],
        "b3": c["decision value far away"],
        "c1": c["leave-one-out"][0],
        "c3": np.mean(c["alpha"] > 1),
    },
    "roc": lambda c: {
        "a1": c["confusion matrix"][3] / 4,
        "a2": c["confusion matrix"][1] / 4,
        "b1": c["area"],
        "c1": c["costs"].min(),
    },
    "spectrum": lambda c: (
        dict(zip(("a1", "b1", "b2"), gram(c["Gram matrix"]), strict=True)) | {"c1": c["length 3"]}
    ),
    "subsequence": lambda c: {"c1": gram(c["Gram matrix"])[1]},
    "walks": lambda c: {
        "a2": c["walks of length 1"] / 2,
        "b1": c["walks of length 1"],
        "b2": c["walks of length 2"],
        "c2": c["geometric kernel"],
    },
    "tube": lambda c: {
        "a3": c["objective"],
        "b1": c["coefficients"],
        "c1": np.flatnonzero(abs(c["coefficients"]) < 1e-7) + 1,
    },
    "kernel-pca": lambda c: {
        "b1": c["eigenvalues"][0],
        "b2": c["eigenvalues"][1],
        "b3": c["eigenvalues"][0] / c["eigenvalues"].sum(),
        "c1": c["coordinate"],
    },
    "alignment": lambda c: dict(zip(("a1", "a2", "b1", "c2"), c["alignments"], strict=True)),
}

#: Where a check bears on several fields at once: pairs that must be equal.
RELATIONS = {
    "hard-margin": lambda c, r: [
        (r["c1"] - r["c2"], 2 * c["w and b"][:2] * c["margin"] ** 2),
        (r["c1"] @ c["w and b"][:2] + c["w and b"][2], 1),
    ],
    "subsequence": lambda c, r: [
        ([r[name] @ 0.5 ** np.arange(4, 9) for name in ("b2", "b1", "b1", "b3")], c["Gram matrix"]),
        (r["b1"] @ 0.9 ** np.arange(4, 9), c["polynomial"]),
    ],
    "kernel-pca": lambda c, r: [
        (np.linalg.eigvalsh(r["a1"].reshape(4, 4))[:1:-1], c["eigenvalues"])
    ],
    "kernel-svm": lambda c, r: [(r["a1"][2], c["b"])],
    "sample-size": lambda c, r: [(np.round(r["d1"] - c["gap"], 2), r["d1"] - c["gap"])],
    "margin-bounds": lambda c, r: [(np.round(r["c1"] - c["margin"], 2), r["c1"] - c["margin"])],
}


@each_kind
def test_results_are_what_the_package_computes(kind):
    for problem in drawn(kind):
        c = computed(problem)
        r = {
            f"{letter}{number}": numbers(value)
            for letter, step in zip("abcde", problem.steps, strict=False)
            for number, value in enumerate(fields(step), 1)
        }
        pairs = [(r[name], v) for name, v in EXPECTED[kind.name](c).items() if v is not None]
        for mine, theirs in pairs + RELATIONS.get(kind.name, lambda c, r: [])(c, r):
            assert np.ravel(mine) == pytest.approx(np.ravel(theirs), abs=1e-6)


@each_kind
def test_a_lone_exact_result_is_printed_in_its_key(kind):
    for problem in drawn(kind):
        for step in problem.steps:
            key = Markdown().blocks(step.answer)
            for label, value in zip(step.result.labels, fields(step), strict=True):
                if isinstance(value, int | Fraction) and not label.startswith(COUNTED):
                    assert tex(value) in key or str(float(value)) in key, label


@each_kind
def test_marks_and_labels_are_the_same_for_every_seed(kind):
    forms = {
        tuple((s.marks, *s.result.labels, *map(np.shape, fields(s))) for s in problem.steps)
        for problem in drawn(kind)
    }
    assert len(forms) == 1


@each_kind
def test_each_mistake_gets_its_own_message(kind):
    for problem in drawn(kind)[:2]:
        for exercise in (step.result for step in problem.steps):
            assert exercise.check(exercise.solution).status == "correct"
            for wrong, message in exercise.mistakes:
                assert exercise.check(wrong).message == message != ""


def test_a_mistake_that_could_pass_for_the_answer_or_for_another_is_dropped():
    mistakes = (1.001, "close"), (2, "one cause"), (2.0, "another"), (3, "kept")
    exercise = result(field("a", Fraction(1), *mistakes), field("m", 1000, (999, "exact")))
    assert exercise.mistakes == [((3, 1000), "kept"), ((1, 999), "exact")]
