"""An estimator's nested parameters reach its kernel, and not a fit already made."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process.kernels import RBF

from svmcourse import SVC, KernelRidge
from svmcourse.kernels import Gaussian

pytestmark = pytest.mark.filterwarnings("error")

X, y = np.random.default_rng(0).normal(size=(12, 3)), np.arange(12) % 3


def test_a_gaussian_process_kernel_is_copied_by_the_fit():
    model = KernelRidge(kernel=RBF(1)).fit(X, y).set_params(kernel__length_scale=9)
    assert_allclose(model.predict(X), KernelRidge(kernel="rbf", gamma=0.5).fit(X, y).predict(X))


def test_a_name_has_no_nested_parameters():
    with pytest.raises(ValueError, match="kernel__gamma needs a kernel object"):
        SVC().set_params(kernel__gamma=2)
    assert SVC().set_params(kernel=Gaussian(), kernel__gamma=2).kernel.gamma == 2
