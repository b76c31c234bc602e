"""Rectangles, intervals and thresholds: their risks, and their fits against enumeration."""

from itertools import combinations, product

import numpy as np
import pytest

from svmcourse import theory as t

BOX = t.Rectangle(0.2, 0.7, 0.3, 0.9)
TWO = t.Intervals([(0.1, 0.35), (0.6, 0.9)])


@pytest.mark.parametrize(
    ("target", "h"),
    [
        (BOX, t.Rectangle(0.5, 1.4, -1, 0.6)),
        (BOX, t.Rectangle(0.8, 0.9, 0, 0.1)),
        (TWO, t.Intervals([(0, 0.2), (0.3, 0.7), (0.8, 0.85)])),
        (TWO, t.Intervals([])),
        (TWO, t.Threshold(0.7)),
    ],
)
def test_the_true_risk_is_the_limit_of_the_empirical_risk(target, h):
    problem = t.UniformProblem(target, noise=0.15)
    seen = h.empirical_risk(*problem.sample(100_000, seed=0))
    assert problem.risk(h) == pytest.approx(seen, abs=0.006)
    assert problem.risk(target) == pytest.approx(0.15)


def test_the_memoriser_fits_everything_and_learns_nothing():
    problem = t.UniformProblem(BOX)
    X, y = problem.sample(50, trials=4, seed=0)
    h = t.Memoriser(X, y)
    assert np.all(h.empirical_risk(X, y) == 0)
    assert problem.risk(h) == pytest.approx([0.3] * 4)


def every_rectangle(X, shift):
    xs, ys = (np.unique(np.clip(np.r_[0, x - shift, x + shift, 1], 0, 1)) for x in X.T)
    sides = [(*a, *b) for a, b in product(combinations(xs, 2), combinations(ys, 2))]
    return t.Rectangle(*np.transpose(sides))


def area(h):
    return (h.right - h.left) * (h.top - h.bottom)


@pytest.mark.parametrize("digits", [1, 6])
def test_rectangle_fits_against_enumeration(digits):
    X = t.UniformProblem(BOX).sample(6, trials=25, seed=0)[0].round(digits)
    y, noise = BOX.predict(X), np.random.default_rng(0).choice([-1, 1], (25, 6))
    assert np.any(y.max(axis=1) < 0)
    tight, loose, erm = t.tightest_rectangle(X, y), t.loosest_rectangle(X, y), t.erm_rectangle(X, y)
    for h in (tight, loose, erm):
        assert np.all(h.empirical_risk(X, y) == 0)
    np.testing.assert_array_equal(area(erm), area(tight))
    fewest = t.erm_rectangle(X, noise).empirical_risk(X, noise)
    for i in range(25):
        rivals = every_rectangle(X[i], 1e-9)
        assert fewest[i] == rivals.empirical_risk(X[i], noise[i]).min()
        fits = rivals.empirical_risk(X[i], y[i]) == 0
        assert area(loose)[i] == pytest.approx(area(rivals)[fits].max(), abs=1e-8)


@pytest.mark.parametrize("k", [0, 1, 2, 3])
def test_dynamic_programming_against_enumeration(k):
    rng = np.random.default_rng(k)
    X, y = rng.integers(0, 11, (60, 9)) / 10, rng.choice([-1, 1], (60, 9))
    patterns = np.array(list(product([-1, 1], repeat=11)))
    runs = (np.diff(patterns, prepend=-1) > 0).sum(axis=1)
    risks = (patterns[runs <= k][:, (10 * X).round().astype(int)] != y).mean(axis=-1)
    assert np.all(t.erm_intervals(X, y, k).empirical_risk(X, y) == risks.min(axis=0))
    assert t.erm_intervals(X[0], y[0], k).empirical_risk(X[0], y[0]) == risks[:, 0].min()


def test_thresholds_against_enumeration():
    rng = np.random.default_rng(0)
    X, y, grid = rng.integers(0, 11, (60, 7)) / 10, rng.choice([-1, 1], (60, 7)), np.arange(12) / 10
    risks = t.Threshold(grid).empirical_risk(X[:, None], y[:, None])
    assert np.all(t.threshold_risks(X, y, grid) == risks)
    for h in (t.erm_threshold(X, y), t.erm_threshold(X, y, grid)):
        assert np.all(h.empirical_risk(X, y) == risks.min(axis=1))


def test_srm_finds_the_class_that_erm_overshoots():
    problem = t.UniformProblem(TWO, noise=0.1)
    X, y = problem.sample(1500, trials=20, seed=0)
    srm = t.srm_intervals(X, y, 15)
    assert np.all(srm.k == 2)
    assert np.all(srm.hypothesis.empirical_risk(X, y) == srm.empirical_risks[:, 1])
    assert problem.risk(srm.hypothesis).mean() < problem.risk(t.erm_intervals(X, y, 15)).mean()
    assert np.all(t.srm_intervals(X, y, 15, penalties=np.zeros(15)).k > 10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t.Rectangle(0.5, 0.2, 0, 1), "left ≤ right"),
        (lambda: t.Intervals([(0.1, 0.5), (0.4, 0.6)]), "without overlap"),
        (lambda: t.UniformProblem(BOX, noise=0.7), "noise must"),
        (lambda: t.UniformProblem(BOX).risk(TWO), "Rectangle or Memoriser"),
        (lambda: t.tightest_rectangle([[0, 0]], [1, 1]), "one label a point"),
        (lambda: t.loosest_rectangle([[0, 0], [0, 0]], [1, -1]), "erm_rectangle"),
        (lambda: t.loosest_rectangle([[0, 2]], [1]), "unit square"),
        (lambda: t.srm_intervals([0.1, 0.2], [1, -1], 2), "2 max_k ≤ m"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
