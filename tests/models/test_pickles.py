"""Models pickled with release 0.1.0 load, and give and show what they did then.

make_pickles.py wrote one of the two files. The other, models-0.1.0.pickle, is never regenerated.
"""

import gzip
import io
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from . import make_pickles
from .make_pickles import FILE, M, answers, attributes

# A newer scikit-learn warns of the version that wrote the file.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")

STORED = pickle.loads(gzip.decompress(FILE.read_bytes()))
CASES = {name: case for name, *case in make_pickles.cases()}
each_model = pytest.mark.parametrize("name", STORED["models"])


class Reader(pickle.Unpickler):
    """Reads a stored model, and notes the names that it asks for."""

    def __init__(self, name):
        super().__init__(io.BytesIO(STORED["models"][name]["pickle"]))
        self.asked = set()

    def find_class(self, module, name):
        self.asked.add(f"{module}.{name}")
        if module == "__main__":  # the user's own kernels
            return getattr(make_pickles, name)
        return super().find_class(module, name)


def assert_holds(found, expected, atol=1e-9):
    for key, value in expected.items():
        assert np.shape(found[key]) == np.shape(value), key
        if np.asarray(value).dtype == float:
            assert_allclose(found[key], value, atol=atol, err_msg=key)
        else:
            assert_array_equal(found[key], value, err_msg=key)


def test_every_estimator_and_kernel_of_the_release_is_stored():
    assert STORED["models"].keys() == CASES.keys()
    left_out = set(STORED["classes"])
    assert {"svmcourse.models._svc.SVC", "svmcourse.kernels._algebra.Exp"} <= left_out
    for name in STORED["models"]:
        reader = Reader(name)
        reader.load()
        left_out -= reader.asked
    assert left_out == set()


@each_model
def test_it_answers_and_shows_the_same_even_when_pickled_again(name):
    model, stored, (_, X, _) = Reader(name).load(), STORED["models"][name], CASES[name]
    for copy in (model, pickle.loads(pickle.dumps(model))):
        assert_holds(answers(copy, X), stored["answers"])
        assert_holds(attributes(copy), stored["attributes"])


@each_model
def test_it_clones_prints_and_fits_again(name):
    model, stored, (new, X, y) = Reader(name).load(), STORED["models"][name], CASES[name]
    printed = {re.sub(" at 0x[0-9a-fA-F]+", "", repr(one)) for one in (model, clone(model), new)}
    assert printed == {re.sub(" at 0x[0-9a-fA-F]+", "", stored["printed"])}
    assert_holds(answers(model.fit(X[:M], y), X), stored["answers"], atol=1e-4)
    # With other samples, nothing of the stored fit may remain.
    other = X[2:M], None if y is None else y[2:]
    if "precomputed" not in name:
        assert_holds(answers(model.fit(*other), X), answers(clone(new).fit(*other), X))


def test_the_first_sixteen_predict_the_same_clone_and_print():
    """The file holds, by name: a model, one of its methods, some samples and what it returned."""
    stored = pickle.loads(Path(__file__).with_name("models-0.1.0.pickle").read_bytes())
    assert len(stored) == 16
    for name, (model, method, samples, expected) in stored.items():
        assert repr(clone(model)) == repr(model), name
        for copy in (model, pickle.loads(pickle.dumps(model))):
            assert_allclose(getattr(copy, method)(samples), expected, atol=1e-8, err_msg=name)
