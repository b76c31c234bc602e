"""Contours and convex hulls in JavaScript."""

import numpy as np
from scipy.spatial import ConvexHull


def sample(js, shape, m, seed=1):
    return np.array(js("math/datasets.js", "(m, ...a) => m.sample(...a)", shape, m, seed))


def test_contour_of_a_bowl_is_one_closed_circle(js):
    axis = np.linspace(-2, 2, 40)
    bowl = (axis**2 + axis[:, None] ** 2).ravel()
    (line,) = js("math/contour.js", "(m, v, axis) => m.contours(v, axis, axis, 1)", bowl, axis)
    assert line[0] == line[-1]
    np.testing.assert_allclose(np.hypot(*np.transpose(line)), 1, atol=0.002)


def test_convex_hull_agrees_with_qhull(js):
    X = sample(js, "xor", 50)[:, :2]
    hull = js("math/geometry.js", "(m, X) => m.convexHull(X)", X)
    assert sorted(hull) == sorted(X[ConvexHull(X).vertices].tolist())
