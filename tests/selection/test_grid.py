"""`grid_search` gives the scores of `GridSearchCV`, wherever it runs."""

import threading

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.datasets import load_digits, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, ShuffleSplit
from tqdm import tqdm

from svmcourse.selection import _grid_work, grid_search
from svmcourse.solver.fast import search

X, Y = make_classification(150, 5, flip_y=0.1, weights=[0.6], random_state=0)
AXES = {"C": [30, 0.1, 1, 1000], "gamma": [0.01, 0.3, 2]}


def assert_matches(X, y, cv=3, axes=AXES, groups=None, **options):
    result = grid_search(X, y, **axes, cv=cv, groups=groups, tol=1e-7, **options)
    peer = GridSearchCV(svm.SVC(tol=1e-7, break_ties=True), axes, cv=cv, refit=False)
    peer.fit(X, y, groups=groups)
    np.testing.assert_allclose(result.scores.ravel(), peer.cv_results_["mean_test_score"])
    np.testing.assert_allclose(
        result.fold_scores[..., 0].ravel(), peer.cv_results_["split0_test_score"]
    )
    assert result.best_params == peer.best_params_
    assert result.best_score == pytest.approx(peer.best_score_)
    assert result.converged.all()


def test_two_classes_in_any_container():
    assert_matches(X, Y)
    assert_matches(pd.DataFrame(X), pd.Series(np.array(["yes", "no"])[Y]))
    assert_matches(sparse.csr_matrix(X), Y)


@pytest.mark.parametrize("cache_size", [200, 0.01])
@pytest.mark.parametrize("empty_columns", [0, 1000])
def test_many_classes_with_and_without_shared_distances(cache_size, empty_columns):
    digits, labels = load_digits(n_class=4, return_X_y=True)
    digits = digits[:160] / 16
    if empty_columns:
        digits = sparse.hstack([digits, sparse.csr_matrix((160, empty_columns))]).tocsr()
    assert_matches(
        digits, labels[:160], axes={"C": [0.3, 10], "gamma": [0.02, 1]}, cache_size=cache_size
    )


def test_folds_larger_than_a_working_set():
    Z, y = make_classification(1500, 5, flip_y=0.1, random_state=0)
    assert_matches(
        Z, y, ShuffleSplit(1, test_size=300, random_state=0), {"C": [0.1, 1], "gamma": [0.1]}
    )


def test_groups_repeated_rows_and_a_class_missing_from_a_fold():
    assert_matches(X, Y, GroupKFold(3), groups=np.arange(150) % 7)
    bootstrap = np.random.default_rng(0).integers(100, size=100)
    assert_matches(X, Y, [(bootstrap, np.arange(100, 150))])
    assert_matches(X, np.where(np.arange(150) < 10, -1, Y), KFold(3))


def test_warm_starts_change_nothing_over_many_decades():
    Cs, options = np.logspace(-14, 2, 17), {"gamma": 0.3, "cv": 3, "tol": 1e-7}
    together = grid_search(X, Y, Cs, **options).scores[-3:]
    np.testing.assert_array_equal(
        together, [grid_search(X, Y, C, **options).scores[0] for C in Cs[-3:]]
    )


@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_local_backends_give_the_same_scores(backend):
    with joblib.parallel_config(backend=backend, n_jobs=2):
        found = grid_search(X, Y, **AXES)
    np.testing.assert_array_equal(
        found.fold_scores, grid_search(X, Y, **AXES, n_jobs=1).fold_scores
    )


def test_the_work_goes_to_a_dask_cluster():
    from distributed import Client, LocalCluster

    expected = grid_search(X, Y, **AXES)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            found = grid_search(X, Y, **AXES)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    np.testing.assert_array_equal(found.fold_scores, expected.fold_scores)
    assert sum(executed.values()) >= 2


def test_progress_counts_fits(capsys):
    grid_search(X, Y, **AXES, verbose=True)
    assert "/60" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:.*have been cancelled")
def test_ctrl_c_also_stops_the_threads(monkeypatch):
    stopped, running, run_cell = threading.Event(), threading.Event(), _grid_work._run_cell

    def endless(family, plan, cell, pulse):
        if cell == (0, 0):
            running.wait(60)
            return run_cell(family, plan, cell, pulse)
        try:
            running.set()
            while True:
                run_cell(family, plan, cell, pulse)
        finally:
            stopped.set()

    def interrupt(self, n=1):
        if n:
            raise KeyboardInterrupt

    monkeypatch.setattr(_grid_work, "_run_cell", endless)
    monkeypatch.setattr(tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        grid_search(X, Y, **AXES, n_jobs=2)
    assert stopped.wait(60)


def test_a_cell_is_not_called_converged_on_the_solvers_word(monkeypatch):
    improve = search.BlockSolver.__call__

    def spoilt(self, K, state, *limits):
        state[search.SLOPE, :50] += 0.03 * np.sin(np.arange(50))
        return improve(self, K, state, *limits)

    monkeypatch.setattr(search.BlockSolver, "__call__", spoilt)
    with pytest.warns(ConvergenceWarning):
        assert not grid_search(X, Y, [1, 30], 0.3, cv=2).converged.any()


def test_a_stalled_cell_is_named():
    with pytest.warns(ConvergenceWarning, match=r"1 of 2 cells.*C=1e\+14"):
        result = grid_search(X[:, :1], Y, [1, 1e14], 0.01, cv=2)
    assert result.converged.tolist() == [[True], [False]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"C": [1, 0]}, "Each C must be .* > 0"),
        ({"C": [np.inf]}, "Each C must be a finite"),
        ({"C": []}, "C must be .* non-empty"),
        ({"gamma": "scale"}, "Each gamma must be"),
        ({"gamma": [[1, 2]]}, "gamma must be"),
        ({"X": np.where(np.arange(5) == 3, np.nan, X)}, "X contains NaN .* column 3"),
        ({"y": Y[1:]}, "inconsistent numbers"),
        ({"y": np.ones(150)}, "two classes"),
        ({"y": X[:, 0]}, "not class labels"),
        ({"cv": 1}, "cv cannot split"),
        ({"cv": [([0, 1], [500])]}, "cv cannot split"),
        ({"cv": []}, "no splits"),
        ({"cv": KFold(2), "y": np.arange(150) < 75}, "Split 0 .* fewer than two classes"),
        ({"tol": 0}, "tol"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        grid_search(**{"X": X, "y": Y} | AXES | change)
