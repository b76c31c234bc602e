"""The columns of a DataFrame go by their names."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmcourse import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM, Perceptron
from svmcourse.kernels import Gaussian, Linear, Spectrum, WeightedDegree, check_kernel
from svmcourse.selection import MultipleKernelSVC, Nystroem
from svmcourse.solver import Gram

pytestmark = pytest.mark.filterwarnings("error")

TABLE = pd.DataFrame({"a": [1, 2, 4, 7], "note": ["xx", "xy", "yy", "yyz"], "b": [0.5, 0, 3, 1]})
NUMBERS, y = TABLE[["a", "b"]], [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        (Spectrum(1).on("note"), Spectrum(1)(TABLE["note"])),
        (Linear().on("b"), Linear()(TABLE[["b"]])),
        (Linear().on(["b", "a"]), Linear()(NUMBERS)),
        (Linear().on(NUMBERS.columns), Linear()(NUMBERS)),
        (Linear().on("a").on(["b", "a"]), Linear()(TABLE[["a"]])),
        (Linear().on("b").on(slice(1, 3)), Linear()(TABLE[["b"]])),
        (Linear().on("b").on([True, False, True]), Linear()(TABLE[["b"]])),
        (Linear().on("a").centered(TABLE), Linear()(TABLE[["a"]] - 3.5)),
        (Linear().on("n").compose(lambda row: {"n": row[0]}), Linear()(TABLE[["a"]])),
    ],
)
def test_a_name_chooses_its_column(named, expected):
    assert_allclose(named(TABLE), expected)
    assert_allclose(named(TABLE[:1], TABLE), expected[:1])
    assert_allclose(named.diag(TABLE), np.diag(expected))
    assert_allclose(Gram(named, TABLE).matrix(), expected)
    assert check_kernel(named, TABLE)


@pytest.mark.parametrize(("kernel", "name"), [(Spectrum(1), "note"), (Linear(), "a")])
def test_the_only_column_has_a_name_too(kernel, name):
    alone = TABLE[[name]]
    assert_array_equal(kernel.on(name)(alone), kernel(alone))
    assert_array_equal(SVC(kernel=kernel.on(name), C=9).fit(alone, y).predict(alone), y)
    assert_array_equal(kernel(alone, alone.set_axis(["query"], axis=1)), kernel(alone))


@pytest.mark.parametrize(
    "make",
    [
        *(SVC, SVR, OneClassSVM, KernelRidge, KernelPCA, Perceptron, MultipleKernelSVC),
        lambda kernel: Nystroem(kernel, random_state=0),
    ],
)
def test_every_estimator_reads_names(make):
    def outputs(note, numbers):
        kernel = Spectrum(1).on(note).normalized() + 2 * Linear().on(numbers)
        model = make([kernel]) if make is MultipleKernelSVC else make(kernel=kernel)
        model = pickle.loads(pickle.dumps(model.fit(TABLE, y)))
        method = next(m for m in ("decision_function", "transform", "predict") if hasattr(model, m))
        with pytest.raises(ValueError, match="same order"):
            getattr(model, method)(TABLE[["b", "note", "a"]])
        return getattr(model, method)(TABLE[1:])

    assert_allclose(outputs("note", ["a", "b"]), outputs(1, [0, 2]))


@pytest.mark.parametrize(
    ("kernel", "table"),
    [
        (Gaussian(), NUMBERS),
        (Gaussian(), pd.DataFrame(NUMBERS.to_numpy())),
        (Linear().on(0), NUMBERS),
        (WeightedDegree(1), pd.DataFrame({"first": list("AACC"), "second": list("GGTT")})),
    ],
)
def test_columns_in_another_order_are_refused(kernel, table):
    model, swapped = SVC(kernel=kernel).fit(table, y), table.iloc[:, ::-1]
    for call in (lambda X: kernel(table, X), kernel.centered(table), model.predict):
        with pytest.raises(ValueError, match="same order"):
            call(swapped)


def test_a_key_reaches_into_a_lone_column_of_dictionaries():
    assert Linear().on("n")(pd.DataFrame({"record": [{"n": 3}]})).item() == 9


def test_other_names_are_refused_and_no_names_are_not():
    with pytest.raises(ValueError, match=r"columns \['a', 'b'\], but Z has \['a', 'c'\]"):
        Linear()(NUMBERS, NUMBERS.rename(columns={"b": "c"}))
    for unnamed in (NUMBERS.to_numpy(), pd.DataFrame(NUMBERS.to_numpy())):
        assert_array_equal(Linear().on("b")(NUMBERS, unnamed), Linear()(TABLE[["b"]]))


@pytest.mark.parametrize(
    ("part", "table", "message"),
    [
        ("c", NUMBERS, r"no columns named 'c'; its columns are \['a', 'b'\]"),
        ("c", TABLE[["note"]], "one text, which has no column 'c'"),
        ("a", TABLE[["a", "a"]], "2 columns named 'a'"),
        ("a", NUMBERS.to_numpy(), "Only a DataFrame has named columns"),
        (["a", 5], NUMBERS, "no part"),
        (slice("a", "b"), NUMBERS, "no part"),
    ],
)
def test_a_name_that_chooses_no_one_column(part, table, message):
    with pytest.raises(ValueError, match=message):
        Linear().on(part)(table)
