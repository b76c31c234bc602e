"""The alignment of a Gram matrix with the labels, and the weights that maximise it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmcourse.kernels import Gaussian, Linear
from svmcourse.selection import alignment, alignment_weights

X = np.random.default_rng(0).normal(size=(40, 3))
y = np.where(X[:, 0] + X[:, 1] ** 2 > 0.3, 1, -1)
GRAMS = [Linear()(X), 50 * Gaussian(0.5).on(1)(X), Gaussian(1).on(2)(X)]


def test_alignment_is_the_cosine_with_the_label_matrix():
    K, H = GRAMS[0], np.eye(40) - 1 / 40
    assert alignment(K, y) == pytest.approx(y @ K @ y / (40 * np.linalg.norm(K)))
    assert alignment(1e200 * K, np.where(y > 0, "a", "b")) == pytest.approx(alignment(K, y))
    assert alignment(K, y, centered=True) == pytest.approx(
        alignment(H @ K @ H, np.outer(H @ y, H @ y))
    )
    assert alignment(np.eye(40), y) == pytest.approx(40**-0.5)


def test_centred_alignment_ignores_a_constant():
    expected = alignment(GRAMS[1], y, centered=True)
    assert alignment(GRAMS[1] + 1000, y, centered=True) == pytest.approx(expected)
    assert alignment(np.full((40, 40), 0.1), y, centered=True) == 0


def test_three_classes_align_with_the_corners_of_a_triangle():
    labels = np.arange(9) % 3
    corners = np.c_[np.cos(2 * np.pi * labels / 3), np.sin(2 * np.pi * labels / 3)]
    assert alignment(corners @ corners.T, labels) == pytest.approx(1)


def test_joint_weights_beat_every_other_mixture():
    def score(weights):
        return alignment(np.tensordot(weights, GRAMS, 1), y, centered=True)

    best = alignment_weights(GRAMS, y)
    assert best.min() >= 0 and best.sum() == pytest.approx(1)
    for other in np.random.default_rng(1).dirichlet([0.3] * 3, 100):
        assert score(best) >= max(score(other), score(0.99 * best + 0.01 * other)) - 1e-12
    repeated = alignment_weights([*GRAMS, GRAMS[0], np.ones((40, 40))], y)
    assert_allclose([repeated[0] + repeated[3], *repeated[1:3], repeated[4]], [*best, 0], atol=1e-9)


def test_separate_weights_are_proportional_to_alignments():
    own = np.array([alignment(K, y, centered=True) for K in GRAMS])
    assert_allclose(alignment_weights(GRAMS, y, joint=False), own / own.sum())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: alignment(X, y), "square"),
        (lambda: alignment(Linear(), y), r"kernel\(X\)"),
        (lambda: alignment(GRAMS[0], y[1:]), "40 samples"),
        (lambda: alignment(GRAMS[0], X[:, 0]), "np.outer"),
        (lambda: alignment(GRAMS[0], np.ones(40)), "one class"),
        (lambda: alignment_weights([], y), "at least one"),
        (lambda: alignment_weights([np.ones((40, 40))], y), "No Gram matrix"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
