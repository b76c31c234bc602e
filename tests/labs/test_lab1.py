"""Lab 1's checkers name real mistakes, and accept other right answers than the notebook's."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.fft import dctn
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from svmcourse.datasets import load_mnist
from svmcourse.theory import finite_class_bound, hoeffding_bound, vc_bound

CHECKS = Path(__file__).parents[2] / "labs" / "lab1-capacity.checks.py"
EXERCISES = runpy.run_path(str(CHECKS), run_name="svmcourse.lab")["EXERCISES"]
OPEN = EXERCISES["lab1-open"]


def features(X, k=10):
    return dctn(X.reshape(-1, 28, 28), axes=(1, 2), norm="ortho")[:, :k, :k].reshape(len(X), -1)


def baseline():
    return make_pipeline(FunctionTransformer(features), KNeighborsClassifier(3, metric="cosine"))


@pytest.fixture(scope="module")
def errors():
    """Both errors of plain least squares, where the notebook has scikit-learn's ridge."""
    mnist, rows = load_mnist(), np.random.RandomState(0).permutation(5000)[:3000]
    weights = features(mnist.data[rows] / 255, 12).reshape(-1, 12, 12)
    y = np.where(mnist.target[rows] % 2, 1, -1)

    def of(k, m, measured=None):
        F = weights[:, :k, :k].reshape(3000, -1)
        F = F - F[:m].mean(axis=0)
        w = np.linalg.solve(F[:m].T @ F[:m] + 0.001 * np.eye(k * k), F[:m].T @ y[:m])
        wrong = np.sign(F @ w + y[:m].mean()) != y
        return wrong[: measured or m].mean(), wrong[2000:].mean()

    return of


@pytest.mark.parametrize(
    ("m", "measured", "said"),
    [(200, 200, "Correct"), (2000, 2000, "Fit the first 200"), (200, 2000, "not on all 2,000")],
)
def test_a_validation_curve_made_in_numpy(errors, m, measured, said):
    pairs = [errors(k, m, measured) for k in (2, 3, 4, 6, 8, 10, 12)]
    answer = dict(zip(("training", "validation"), zip(*pairs, strict=True), strict=True))
    assert said in repr(EXERCISES["lab1-validation-curve"].check(answer))


@pytest.mark.parametrize(
    ("offset", "form", "said"),
    [
        (1, "rademacher", "Correct"),
        (0, "rademacher", "offset"),
        (1, "symmetrisation", "first form"),
    ],
)
def test_the_vc_bound_from_the_library(errors, offset, form, said):
    v = np.array([16, 144]) + offset
    bounds = [errors(k, 2000)[0] for k in (4, 12)] + vc_bound(2000, v, 0.05, form=form)
    assert said in repr(EXERCISES["lab1-vc-bound"].check({"dimensions": v, "bounds": bounds}))


def test_the_other_bounds_from_the_library_rounded_to_three_places(errors):
    centre, reach = errors(12, 2000)[1], hoeffding_bound(1000, 0.05, two_sided=True)
    ends = {"low": round(centre - reach, 3), "high": round(centre + reach, 3)}
    assert EXERCISES["lab1-interval"].check({**ends, "digits needed": 18445})
    bound = round(0.2525 + finite_class_bound(2000, 1568, 0.05), 3)
    assert EXERCISES["lab1-stump"].check({"rules": 1568, "training error": 0.253, "bound": bound})


def test_the_baseline_makes_the_stated_errors_and_does_not_pass(capsys):
    assert "too close to the baseline" in OPEN.check(baseline()).message
    assert capsys.readouterr().out.startswith("74 errors")


def test_the_baseline_passes_with_shifted_copies_of_the_training_digits():
    def learn(X, y):
        assert X.shape == (2000, 784)
        shifts = (0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)
        copies = np.vstack([np.roll(X.reshape(-1, 28, 28), one, (1, 2)) for one in shifts])
        return baseline().fit(copies.reshape(-1, 784), np.tile(y, 5))

    assert OPEN.check(learn)


def test_an_open_answer_of_the_wrong_form_is_told_so():
    assert OPEN.check(lambda X, y: ...).status == "unanswered"
    assert "take the sign" in OPEN.check(Ridge()).message
    assert "without calling it" in OPEN.check(0.03).message
