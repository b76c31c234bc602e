"""KernelPCA on DataFrames and in single precision."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import config_context

from svmcourse import KernelPCA

pytestmark = pytest.mark.filterwarnings("error")

X, y = np.random.default_rng(0).normal(size=(12, 3)), np.arange(12) % 3


def test_pca_inverts_its_own_data_frames():
    model = KernelPCA(2, kernel="rbf", fit_inverse_transform=True)
    expected = model.inverse_transform(model.fit_transform(X))
    with config_context(transform_output="pandas"):
        assert_allclose(model.inverse_transform(model.fit_transform(X)), expected)


def test_kernel_pca_finds_no_component_in_single_precision_rounding():
    points = (5 + np.random.default_rng(0).normal(size=(150, 4)) * [3, 1, 0.3, 0.1]).astype("f4")
    found = KernelPCA(kernel="precomputed").fit(points @ points.T).eigenvalues_
    assert_allclose(found, KernelPCA().fit(points).eigenvalues_, rtol=1e-3)
