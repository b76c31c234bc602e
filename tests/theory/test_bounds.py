"""The generalisation bounds, against their proofs and simulations."""

from functools import partial
from math import comb, e, log

import numpy as np
import pytest
from scipy.stats import binom

from svmcourse import theory as t


@pytest.mark.parametrize(
    ("value", "expected", "digits"),
    [
        (t.finite_class_bound(1000, 1000, 0.05, realizable=True), 0.009903, 6),
        (t.finite_class_bound(1000, 1000, 0.05), 0.070369, 6),
        (t.vc_bound(1000, 3, 0.05), 0.46380, 5),
        (t.vc_bound(1000, 3, 0.05, form="rademacher"), 0.24083, 5),
        (t.compression_bound(1000, 20, 0.05), 0.11035, 5),
    ],
)
def test_values_quoted_in_the_course(value, expected, digits):
    assert round(value, digits) == expected


def test_the_fast_rate_fails_24_percent_of_the_time_on_a_hypothesis_that_errs():
    epsilon = t.finite_class_bound(100, 2, 0.05, realizable=True)
    exact = binom.pmf(np.arange(101), 100, 0.5)[0.5 - np.arange(101) / 100 > epsilon].sum()
    assert round(exact, 2) == 0.24
    problem, h = t.UniformProblem(t.Threshold(0.5)), t.Threshold(0.0)
    X, y = problem.sample(100, trials=5000, seed=0)
    result = t.count_failures(problem.risk(h) - h.empirical_risk(X, y), epsilon)
    assert result.interval[0] < exact < result.interval[1]
    assert result.looseness < 1


def test_hoeffding_bounds_the_binomial_tail_and_inverts():
    errors = np.arange(31)
    assert np.all(binom.cdf(errors, 100, 0.3) <= t.hoeffding_tail(100, 0.3 - errors / 100))
    for two_sided in (False, True):
        epsilon = t.hoeffding_bound(70, 0.03, two_sided=two_sided)
        assert t.hoeffding_tail(70, epsilon, two_sided=two_sided) == pytest.approx(0.03)


def test_each_bound_spends_exactly_delta_in_its_proof():
    m, v, s, delta = 500, 4, 7, 0.02
    epsilon = t.vc_bound(m, v, delta)
    assert 4 * (2 * e * m / v) ** v * np.exp(-m * epsilon**2 / 8) == pytest.approx(delta)
    epsilon = t.compression_bound(m, s, delta)
    assert m * (e * m / s) ** s * np.exp(-epsilon * (m - s)) == pytest.approx(delta)
    assert comb(m, s) * (1 - epsilon) ** (m - s) <= delta / m
    assert t.compression_bound(m, 0, delta) == pytest.approx(log(m / delta) / m)
    massart = np.sqrt(2 * v * log(e * m / v) / m)
    assert t.rademacher_bound(m, massart, delta) == pytest.approx(
        t.vc_bound(m, v, delta, form="rademacher")
    )


def test_the_uniform_margin_bound_covers_its_union_of_fixed_ones():
    rho = 3 * np.geomspace(1e-6, 1, 400)
    k = np.floor(np.log2(3 / rho)) + 1
    fixed = t.margin_bound(800, 3, 3 / 2**k, 0.05 / (2 * k**2))
    assert np.all(fixed <= t.margin_bound(800, 3, rho, 0.05, uniform=True) * (1 + 1e-12))


def test_both_finite_class_bounds_hold_for_all_hypotheses_at_once():
    grid = np.linspace(0, 1, 51)
    for noise in (0, 0.2):
        problem = t.UniformProblem(t.Threshold(0.4), noise)
        seen = t.threshold_risks(*problem.sample(100, trials=2000, seed=1), grid)
        gaps = (problem.risk(t.Threshold(grid)) - seen) * (1 if noise else seen == 0)
        result = t.count_failures(gaps, t.finite_class_bound(100, 51, 0.05, not noise))
        assert result.interval[1] < 0.05
        assert result.looseness > 1


@pytest.mark.parametrize(
    ("bound", "inverse", "arguments"),
    [
        (t.hoeffding_bound, t.hoeffding_sample_size, {"two_sided": True}),
        (t.finite_class_bound, t.finite_class_sample_size, {"size": 2**5000}),
        (t.finite_class_bound, t.finite_class_sample_size, {"size": 9, "realizable": True}),
        (t.vc_bound, t.vc_sample_size, {"vc_dim": [[1], [30]]}),
        (t.vc_bound, t.vc_sample_size, {"vc_dim": 3, "form": "rademacher"}),
        (t.margin_bound, t.margin_sample_size, {"radius": 2, "rho": 0.1}),
        (t.margin_bound, t.margin_sample_size, {"radius": 2, "rho": 0.1, "uniform": True}),
        (t.compression_bound, t.compression_sample_size, {"n_support": 20}),
    ],
)
def test_a_sample_size_is_the_least_that_suffices(bound, inverse, arguments):
    epsilon = np.array([0.3, 0.05, 0.001])
    m = inverse(epsilon, delta=0.05, **arguments)
    at = partial(bound, delta=0.05, **arguments)
    assert np.all(at(m) <= epsilon)
    assert np.all(at(m - 1) > epsilon)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t.finite_class_bound(0, 10, 0.05), "m must"),
        (lambda: t.finite_class_bound(10.5, 10, 0.05), "whole number"),
        (lambda: t.finite_class_bound("10", 10, 0.05), "m must hold real"),
        (lambda: t.finite_class_bound(10, np.inf, 0.05), "size must"),
        (lambda: t.finite_class_bound(10, 10, 95), "delta must"),
        (lambda: t.hoeffding_bound(10, [0.1, np.nan]), "delta must"),
        (lambda: t.vc_bound([2, 10], 3, 0.05), "m ≥ vc_dim"),
        (lambda: t.vc_bound(10, 3, 0.05, form="other"), "form must"),
        (lambda: t.margin_bound(10, 1, 0, 0.05), "rho must"),
        (lambda: t.margin_bound(10, 1, 2, 0.05, uniform=True), "rho ≤ radius"),
        (lambda: t.mistake_bound(1, 2), "at most radius"),
        (lambda: t.compression_bound(10, 10, 0.05), "n_support < m"),
        (lambda: t.leave_one_out_bound(10, 11), "at most m"),
        (lambda: t.vc_sample_size(0, 3, 0.05), "epsilon must"),
        (lambda: t.vc_sample_size(1e-12, 3, 0.05), "too small"),
        (lambda: t.rademacher_ball([[1, 5], [5, 1]]), "eigenvalue -4"),
        (lambda: t.count_failures([0.1, 0.2], [1, 2, 3]), "bound has shape"),
    ],
)
def test_arguments_outside_the_hypotheses_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_rademacher_estimates_agree_with_enumeration_and_their_bounds():
    X = np.random.default_rng(0).normal(size=(12, 2))
    labellings = t.achievable_labellings(X, "half-spaces")
    for estimate in (partial(t.rademacher_finite, labellings), partial(t.rademacher_ball, X @ X.T)):
        exact, drawn = estimate(), estimate(draws=2000)
        assert exact.standard_error == 0 < drawn.standard_error
        assert abs(drawn.value - exact.value) < 4 * drawn.standard_error
        assert exact.upper_bound / np.sqrt(2) <= exact.value <= exact.upper_bound
    angles = np.linspace(0, 2 * np.pi, 500)
    scores = 3 * np.c_[np.cos(angles), np.sin(angles)] @ X.T
    assert t.rademacher_finite(scores).value == pytest.approx(
        t.rademacher_ball(X @ X.T, 3).value, rel=1e-4
    )
    assert t.rademacher_finite(t.achievable_labellings(X[:3], "half-spaces")).value == 1


def test_bias_and_variance_of_a_shrunken_mean():
    fits = np.random.default_rng(0).normal(2, 1, (20_000, 1, 10)).mean(axis=-1) / 2
    parts = t.bias_variance(fits, [2], noise_variance=1)
    assert (parts.squared_bias, parts.variance) == pytest.approx((1, 1 / 40), rel=0.03)
    assert parts.error == pytest.approx(np.mean((fits - 2) ** 2) + 1)
