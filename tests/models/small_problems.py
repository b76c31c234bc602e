"""Samples small enough to solve by hand."""

import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse


def line(*x):
    return np.array(x, dtype=float)[:, None]


def assert_line(model, w, b):
    coef = model.coef_.toarray() if sparse.issparse(model.coef_) else model.coef_
    assert_allclose([coef[0, 0], model.intercept_[0]], [w, b], rtol=1e-7)


def cloud(m=24):
    X = np.random.default_rng(0).integers(0, 16, size=(m, 3))
    return X, np.resize([0, 1], m)
