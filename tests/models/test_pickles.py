"""Models pickled with release 0.1.0 give what they gave then. The file is never regenerated."""

import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

# A newer scikit-learn warns of the version that wrote the file.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


@pytest.fixture
def stored():
    """By name: a fitted model, one of its methods, some samples and what it returned for them."""
    return pickle.loads(Path(__file__).with_name("models-0.1.0.pickle").read_bytes())


def test_they_predict_the_same_even_when_pickled_again(stored):
    assert len(stored) == 16
    for name, (model, method, samples, expected) in stored.items():
        for copy in (model, pickle.loads(pickle.dumps(model))):
            assert_allclose(getattr(copy, method)(samples), expected, atol=1e-8, err_msg=name)


def test_they_clone_and_print(stored):
    for model, *_ in stored.values():
        assert repr(clone(model)) == repr(model)
