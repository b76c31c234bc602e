"""Samples and labels of any type give the same model, with every solver."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from svmcourse.kernels import from_function

from .small_problems import assert_line, cloud, line

pytestmark = pytest.mark.filterwarnings("error")

CONTAINERS = [
    *(partial(np.asarray, dtype=dtype) for dtype in (int, np.float32, np.uint8, object)),
    *(np.ndarray.tolist, pd.DataFrame, sparse.csr_matrix, sparse.coo_array, np.asfortranarray),
]


@pytest.mark.parametrize("container", CONTAINERS)
def test_any_dtype_or_container(svc, estimators, container):
    model = svc(C=10).fit(container(line(1, 3)), [-1, 1])
    assert_allclose(model.alpha_, [0.5, 0.5])
    assert_line(model, 1, -2)
    X, y = cloud()
    for model, output in estimators:
        expected = output(model.fit(X, y), X)
        assert_allclose(output(model.fit(container(X), y), container(X)), expected, atol=1e-7)


@pytest.mark.parametrize("labels", [("yes", "no"), (True, False), (7, -3), (2.0, 1.0)])
@pytest.mark.parametrize("container", [list, pd.Series, pd.Categorical])
def test_any_labels_in_any_order(svc, labels, container):
    model = svc(C=10).fit(line(3, 1), container(labels))
    assert_line(model, 1, -2)
    assert tuple(model.predict(line(3, 1))) == labels


def test_objects_as_samples(svc, estimators):
    letters = from_function(lambda s, t: sum(a == b for a in s for b in t))
    model = svc(kernel=letters, C=10).fit(["aa", "bb"], [-1, 1])
    assert_allclose(model.alpha_, [0.25, 0.25])
    assert_allclose(model.decision_function(["aab"]), [-0.5])
    assert list(model.support_vectors_) == ["aa", "bb"]
    words, y = ["aa", "abc", "bbb", "cab", "c", ""], [0, 1, 2, 1, 2, 0]
    counts = [[word.count(letter) for letter in "abc"] for word in words]
    for model, output in estimators:
        expected = output(model.set_params(kernel="linear").fit(counts, y), counts)
        actual = output(model.set_params(kernel=letters).fit(pd.Series(words), y), words)
        assert_allclose(actual, expected, atol=1e-7)
