"""Summaries of an experiment that is repeated on many samples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from ._arguments import Floats, confidence, non_negative, real


class Failures(NamedTuple):
    """How a bound fared over independent samples.

    Attributes
    ----------
    failures, trials : int
        The number of samples on which it failed, and the number of samples.
    rate : float
        Their ratio, to hold against δ.
    interval : (float, float)
        The 95% Clopper–Pearson interval for the probability of failure.
    looseness : float
        The factor by which the bound could be divided and still fail on at most a fraction δ of
        these samples. Below 1, it fails too often.
    """

    failures: int
    trials: int
    rate: float
    interval: tuple[float, float]
    looseness: float


def count_failures(gaps: ArrayLike, bound: ArrayLike, delta: float = 0.05) -> Failures:
    """Count the samples on which R − R̂ > ε.

    Parameters
    ----------
    gaps : array of shape (trials,) or (trials, hypotheses)
        What the bound limits, on each independent sample. With a column for each hypothesis, a
        sample fails if any of them does: "for all h" goes inside the probability.
    bound : float or array
        The bound ε > 0, which broadcasts against `gaps`.
    delta : float
        The probability of failure δ that the bound claims; it enters only `Failures.looseness`.

    Examples
    --------
    >>> count_failures([0.02, 0.11, -0.03, 0.05], 0.1).rate
    0.25

    The VC bound, tried on a thousand samples:

    >>> from svmcourse.theory import Threshold, UniformProblem, erm_threshold, vc_bound
    >>> problem = UniformProblem(Threshold(0.3), noise=0.1)
    >>> X, y = problem.sample(200, trials=1000, seed=0)
    >>> h = erm_threshold(X, y)
    >>> gaps = problem.risk(h) - h.empirical_risk(X, y)
    >>> count_failures(gaps, vc_bound(200, vc_dim=1, delta=0.05)).failures
    0
    """
    values = real("gaps", gaps)
    limit = real("bound", bound, "positive and finite", lambda v: v > 0)
    if values.ndim not in (1, 2) or not values.size:
        raise ValueError(f"gaps must hold one value or one row a sample; got {values.shape}.")
    try:
        limit = np.broadcast_to(limit, values.shape)
    except ValueError:
        raise ValueError(f"bound has shape {limit.shape}, but gaps {values.shape}.") from None
    n = len(values)
    k = int((values > limit).reshape(n, -1).any(axis=1).sum())
    low = float(betaincinv(k, n - k + 1, 0.025)) if k else 0.0
    high = float(betaincinv(k + 1, n - k, 0.975)) if k < n else 1.0
    used = np.sort((values / limit).reshape(n, -1).max(axis=1))
    needed = float(used[n - 1 - int(confidence(delta) * n)])
    return Failures(k, n, k / n, (low, high), 1 / needed if needed > 0 else np.inf)


class BiasVariance(NamedTuple):
    """E(f̂(x) − y)² = bias² + variance + noise, averaged over the test points.

    Attributes
    ----------
    squared_bias, variance, noise : float
        The three terms.
    error : float
        Their sum, the expected squared error on a new example.
    mean_prediction : array of shape (n_points,)
        The mean of f̂(x) over the samples.
    """

    squared_bias: float
    variance: float
    noise: float
    error: float
    mean_prediction: Floats


def bias_variance(
    predictions: ArrayLike, truth: ArrayLike, noise_variance: float = 0.0
) -> BiasVariance:
    """E(f̂(x) − y)² = (E f̂(x) − E[y | x])² + Var f̂(x) + Var(y | x).

    Means over the n samples stand for the expectations, so that the terms add up exactly. On
    average this moves 1/n of the variance into the squared bias.

    Parameters
    ----------
    predictions : array of shape (n, n_points)
        Row j holds f̂ at the test points, after training on the j-th of n ≥ 2 samples.
    truth : array of shape (n_points,)
        The regression function E[y | x] at those points.
    noise_variance : float
        Var(y | x), averaged over the points.

    Examples
    --------
    >>> bias_variance([[1.0], [3.0]], truth=[0.0], noise_variance=0.25)[:4]
    (4.0, 1.0, 0.25, 5.25)
    """
    fits, target = real("predictions", predictions), real("truth", truth)
    if fits.ndim != 2 or len(fits) < 2 or not fits.size or target.shape != fits.shape[1:]:
        raise ValueError(
            "predictions needs a row for each of at least two samples, and a column for each "
            f"value of truth; got shapes {fits.shape} and {target.shape}."
        )
    noise = float(non_negative("noise_variance", noise_variance))
    mean = fits.mean(axis=0)
    bias, variance = float(np.mean((mean - target) ** 2)), float(fits.var(axis=0).mean())
    return BiasVariance(bias, variance, noise, bias + variance + noise, mean)
