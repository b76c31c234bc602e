"""The progress bar keeps to one line, and never costs a fit."""

import io

import numpy as np
import pytest

from svmcourse import SVC
from svmcourse._utils import progress

X = np.random.default_rng(0).normal(size=(360, 2))
Y = np.arange(360) % 3


def test_many_small_classes_show_their_pairs(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    SVC().fit(X[:60], np.arange(60) % 20)
    assert "Pairs of classes" in capsys.readouterr().err


def test_a_bar_inside_one_that_is_not_showing_keeps_to_its_line(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 1e9)
    SVC(solver="smo", verbose=True).fit(X, Y)
    shown = capsys.readouterr().err
    assert "Solving" in shown and "Pairs" not in shown and "\n" not in shown


@pytest.mark.parametrize(("name", "missing"), [("stdout", 0), ("stderr", 0), ("stderr", 1)])
def test_a_fit_needs_no_console(name, missing):
    closed = io.TextIOWrapper(io.BytesIO())
    closed.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(f"sys.{name}", None if missing else closed)
        assert SVC(solver="smo", verbose=True).fit(X, Y).certificate_.converged
