"""Samples that are no plain arrays are read rightly, or refused by name."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from svmcourse import SVC, SVR, KernelRidge
from svmcourse.kernels import Gaussian, Spectrum, from_function

pytestmark = pytest.mark.filterwarnings("error")

X, y = np.random.default_rng(0).normal(size=(12, 3)), np.arange(12) % 3


def test_repeated_sparse_entries_add_up_and_are_left_as_they_were():
    whole = sparse.csr_array(X)
    parts = np.repeat(whole.data / 2, 2), np.repeat(whole.indices, 2), 2 * whole.indptr
    halves = sparse.csr_array(parts, shape=X.shape)
    assert SVC().fit(halves, y).kernel_.gamma == pytest.approx(1 / (3 * X.var()))
    assert halves.nnz == 2 * whole.nnz


def test_sparse_indices_of_64_bits():
    wide = sparse.csr_array(X)
    wide.indices, wide.indptr = wide.indices.astype(np.int64), wide.indptr.astype(np.int64)
    model = KernelRidge(kernel="laplacian")
    assert_allclose(model.fit(wide, y).predict(wide), model.fit(X, y).predict(X))


def test_one_object_is_read_as_the_training_objects_were():
    lists = [[1, 2], [1, 2, 3], [4], [4, 5]]
    model = SVC(kernel=from_function(lambda a, b: a == b)).fit(lists, [0, 0, 1, 1])
    assert_allclose(model.decision_function(lists[:1]), model.decision_function(lists)[:1])


def test_a_table_of_text_and_numbers_needs_no_column_names():
    records = [("aa", 0), ("ab", 1), ("bb", 2), ("b", 3)]
    model, table = SVR(kernel=Spectrum(1).on(0) + Gaussian().on(1)), pd.DataFrame(records)
    expected = model.fit(records, range(4)).predict(records)
    assert_allclose(model.fit(table, range(4)).predict(table), expected)


@pytest.mark.parametrize("part", [0, [0], [True]])
def test_a_column_of_text_is_not_mistaken_for_its_first_letter(part):
    table = pd.DataFrame({"text": ["aab", "abb"]})
    with pytest.raises(ValueError, match="one text, which has no column"):
        SVC(kernel=Spectrum(1).on(part)).fit(table, [0, 1])
    assert_array_equal(Spectrum(1).on(slice(2))(table), [[4, 2], [2, 2]])


@pytest.mark.parametrize("Model", [SVC, SVR, KernelRidge])
def test_a_bad_text_is_named_by_the_row_it_was_given_in(Model, monkeypatch):
    texts = ["a" * i + "b" for i in range(12)]
    spoilt, model = [*texts[:9], None, *texts[10:]], Model(kernel=Spectrum(1).normalized())
    with pytest.raises(ValueError, match=r"X\[9\] is of type NoneType"):
        model.fit(spoilt, y, sample_weight=np.arange(12) > 2)
    model.fit(texts, y)
    monkeypatch.setattr("svmcourse.solver._expand.TILE", 24)
    with pytest.raises(ValueError, match=r"X\[9\] is of type NoneType"):
        model.predict(spoilt)


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        ([nx.path_graph(3), nx.cycle_graph(3)], "graph kernel"),  # NumPy would list their nodes
        (pd.Series([nx.path_graph(3), nx.cycle_graph(4)]), "graph kernel"),
        (pd.Series(list(X[:2])), "np.stack"),
        (np.ones((2, 4, 4)), "Flatten"),
        ([{"age": 1}, {"age": 2}], "holds a dict"),
        (np.ma.masked_equal([[1], [-99]], -99), "masked"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01", None])}), "NaN .* column 'day'"),
        ([[0], [1e-170]], "variance of X"),
        ([[0], [1e170]], "variance of X"),
    ],
)
def test_samples_that_only_look_like_numbers(samples, message):
    with pytest.raises(ValueError, match=message):
        SVC().fit(samples, [0, 1])


@pytest.mark.parametrize("Model", [SVC, SVR, KernelRidge])
@pytest.mark.parametrize(
    "targets",
    [np.ma.masked_equal(y, 2), np.array(["NaT", 1, 2] * 4, "m8[s]"), np.ones((12, 2, 2))],
)
def test_targets_that_only_look_like_numbers(Model, targets):
    with pytest.raises(ValueError, match=r"^y "):
        Model().fit(X, targets)


def test_mistakes_with_a_precomputed_matrix_are_explained():
    with pytest.raises(ValueError, match=r"\[0, 1\] is 3 and \[1, 0\] is 2"):
        SVC(kernel="precomputed").fit([[9, 3], [2, 9]], [0, 1])
    with pytest.raises(ValueError, match=r"k\(new samples, training samples\)"):
        SVC(kernel="precomputed").fit(X @ X.T, y).predict(X @ X[:5].T)


def test_integer_tokens_of_equal_length_pass_through_a_function():
    tokens = [[1, 2, 2], [2, 3, 1]]
    assert_array_equal(Spectrum(1).compose(lambda x: list(x[1:]))(tokens), [[4, 0], [0, 2]])
