"""Cross-validate a Gaussian SVC over a grid of C and γ."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any

import joblib
import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import check_cv

from .._utils.parameters import check_number
from .._utils.progress import progress_bar
from .._utils.samples import Array, Samples, as_vectors
from .._utils.targets import check_labels

if TYPE_CHECKING:
    from ._grid_work import Outcome, Plan


@dataclass(frozen=True, eq=False, repr=False)
class GridResult:
    """What `grid_search` returns.

    Attributes
    ----------
    C, gamma : ndarray
        The values tried, in the order given.
    fold_scores : ndarray of shape (len(C), len(gamma), folds)
        The accuracy on each held-out fold.
    converged : ndarray of shape (len(C), len(gamma))
        Whether every fit of the cell met the tolerance.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
    >>> grid_search(X, y, C=[1, 10], gamma=0.1, cv=3).fold_scores.shape
    (2, 1, 3)
    """

    C: Array
    gamma: Array
    fold_scores: Array
    converged: NDArray[np.bool_]

    @property
    def scores(self) -> Array:
        """The mean accuracy over the folds, as ``scores[i_C, i_gamma]``."""
        return self.fold_scores.mean(axis=2)

    @property
    def best_score(self) -> float:
        """The largest of `scores`. It is biased upwards, having been chosen for being large."""
        return float(self.scores.max())

    @property
    def best_params(self) -> dict[str, float]:
        """The best cell, ready for ``SVC(**best_params)``; of equals, the first C, then γ."""
        i, j = np.unravel_index(self.scores.argmax(), self.scores.shape)
        return {"C": float(self.C[i]), "gamma": float(self.gamma[j])}

    def __repr__(self) -> str:
        best = ", ".join(f"{name}={value:g}" for name, value in self.best_params.items())
        return f"<GridResult {len(self.C)} × {len(self.gamma)}: {self.best_score:.4f} at {best}>"


def grid_search(
    X: Any,
    y: Any,
    C: Any,
    gamma: Any,
    cv: Any = 5,
    *,
    groups: Any = None,
    tol: float = 1e-3,
    cache_size: float = 200,
    n_jobs: int | None = None,
    verbose: bool = False,
) -> GridResult:
    """Estimate the accuracy of ``SVC(C=C, gamma=γ)`` by cross-validation, for every C and γ.

    The scores are those of scikit-learn's ``GridSearchCV``, up to held-out points that lie within
    ``tol`` of a boundary. They come many times sooner, because the fits share kernel values and
    each starts from the solution at the C before. For another kernel, model or score, or to scale
    the features within each fold, use ``GridSearchCV``.

    Parameters
    ----------
    X : array-like or sparse matrix of shape (m, d)
    y : array-like of shape (m,)
        Labels of two or more classes.
    C, gamma : float or sequence of float
        The values of C, and of γ in exp(−γ‖x − z‖²).
    cv : int, splitter or iterable of (train, test)
        As in scikit-learn: a number means so many stratified folds, not shuffled. These depend on
        the labels, so on a small sample only folds such as ``KFold``'s give an unbiased score.
    groups : array-like, optional
        For a splitter that keeps groups together.
    tol : float
        The KKT violation at which each fit stops.
    cache_size : float
        Megabytes for the shared distance matrix. Each running fit may take as much again.
    n_jobs : int, optional
        Workers, as in joblib. The default is a thread for each core, or what an enclosing
        ``joblib.parallel_config`` says: with ``backend="dask"``, the work goes to the cluster.
    verbose : bool
        Show progress at once rather than after a few seconds.

    Warns
    -----
    ConvergenceWarning
        If some fits stalled; the result's ``converged`` says which.

    Examples
    --------
    >>> from sklearn.datasets import make_circles
    >>> X, y = make_circles(100, noise=0.05, factor=0.5, random_state=0)
    >>> result = grid_search(X, y, C=[1, 10], gamma=[0.001, 1])
    >>> result.best_params, result.best_score
    ({'C': 1.0, 'gamma': 1.0}, 1.0)
    """
    X = as_vectors(X)
    if X.shape[1] == 0:
        raise ValueError("X has no features.")
    y = check_labels(y, X.shape[0])
    C, gamma = _axis("C", C, strict=True), _axis("gamma", gamma, strict=False)
    check_number("tol", tol, 0, strict=True)
    check_number("cache_size", cache_size, 0, strict=True)
    if n_jobs is not None and not (isinstance(n_jobs, int | np.integer) and n_jobs != 0):
        raise ValueError(f"n_jobs must be None or an integer other than 0, got {n_jobs!r}.")
    classes = np.unique(y, return_inverse=True)[1]
    folds = _folds(X, y, classes, cv, groups)

    from ._grid_work import Plan  # imports Numba

    rising, position = np.unique(C, return_inverse=True)
    plan = Plan(classes, folds, rising, gamma, tol, cache_size)
    accuracy = np.empty((len(C), len(gamma), len(folds)))
    converged = np.ones((len(C), len(gamma)), bool)
    with progress_bar("Grid search", "fits", total=accuracy.size, now=verbose) as progress:
        for (j, fold), scores, done in _spread(X, plan, n_jobs):
            accuracy[:, j, fold] = scores[position]
            converged[:, j] &= done[position]
            progress.update(len(C))
    if not converged.all():
        i, j = np.argwhere(~converged)[0]
        warnings.warn(
            f"The solver stalled in {np.sum(~converged)} of {converged.size} cells, the first at "
            f"C={C[i]:g}, gamma={gamma[j]:g}. Scale the features, lower C or raise tol.",
            ConvergenceWarning,
            stacklevel=2,
        )
    return GridResult(C, gamma, accuracy, converged)


def _axis(name: str, values: Any, strict: bool) -> Array:
    listed = np.atleast_1d(np.asarray(values, dtype=object))
    if listed.ndim != 1 or listed.size == 0:
        raise ValueError(f"{name} must be a number or a non-empty list of numbers, got {values!r}.")
    for value in listed:
        check_number(f"Each {name}", value, 0, strict=strict)
    return listed.astype(float)


def _folds(X: Samples, y: Any, classes: Any, cv: Any, groups: Any) -> list[tuple[Any, Any]]:
    """Return the rows of each split, having checked that a classifier can be scored on it."""
    if classes.max() == 0:
        raise ValueError(f"y must hold at least two classes; got only {y[:1].tolist()}.")
    try:
        splits = check_cv(cv, y, classifier=True).split(X, y, groups)
        rows = np.arange(len(y))
        folds = [(rows[np.asarray(train)], rows[np.asarray(test)]) for train, test in splits]
    except (ValueError, IndexError, TypeError) as error:
        raise ValueError(f"cv cannot split these {len(y)} rows: {error}") from None
    if not folds:
        raise ValueError("cv gave no splits. A generator of splits can be used only once.")
    for number, (train, test) in enumerate(folds):
        if len(test) == 0 or len(np.unique(classes[train])) < 2:
            fault = "no test rows" if len(test) == 0 else "fewer than two classes to train on"
            raise ValueError(f"Split {number} of cv has {fault}. Use stratified or shuffled folds.")
    return folds


def _spread(X: Samples, plan: "Plan", n_jobs: int | None) -> Iterator["Outcome"]:
    """Run every pair of γ and fold through joblib, and yield the outcomes as they come."""
    from ..solver.fast.search import GaussianFamily, thread_count
    from ._grid_work import run_cells

    backend, configured = joblib.parallel.get_active_backend()
    if n_jobs is None:
        n_jobs = configured or (-1 if backend.default_n_jobs == -1 else thread_count())
    streams = "generator_unordered" if backend.supports_return_generator else "list"
    parallel = joblib.Parallel(n_jobs, prefer="threads", return_as=streams, batch_size=1)
    backend = joblib.parallel.get_active_backend(prefer="threads")[0]
    cells = [(j, fold) for j in range(len(plan.gamma)) for fold in range(len(plan.folds))]
    workers = backend.effective_n_jobs(n_jobs)
    shared, tasks, abandoned = None, len(cells), Event()
    if getattr(backend, "supports_sharedmem", False):
        shared = GaussianFamily(X, plan.gamma.max(), plan.cache_size), abandoned
    else:  # each task receives X and computes its own distances, so there should be few
        tasks = min(tasks, 4 * workers)
    task = joblib.delayed(run_cells)
    try:
        calls = (task(X, plan, cells[k::tasks], shared, workers == 1) for k in range(tasks))
        for outcomes in parallel(calls):
            yield from outcomes
    finally:
        abandoned.set()  # threads cannot be killed, so after Ctrl-C they must be told
