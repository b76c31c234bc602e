"""Cross-validate an SVM, or a pipeline, over a grid of parameters."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

import joblib
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import get_scorer
from sklearn.model_selection import check_cv
from sklearn.utils import _safe_indexing, indexable

from .._utils.parameters import check_number
from .._utils.progress import progress_bar
from .._utils.samples import Array, Samples, as_vectors
from .._utils.targets import check_labels
from ..models import SVC
from ._grid_space import Axes, Space, numbers

if TYPE_CHECKING:
    from ._grid_work import Fold, Outcome, Plan

Split = tuple[NDArray[np.intp], NDArray[np.intp]]


@dataclass(frozen=True, eq=False, repr=False)
class GridResult:
    """What `grid_search` returns. Its arrays have an axis for each name of `axes`, in order.

    Attributes
    ----------
    C, gamma : ndarray
        The values given by these two keywords; empty for one that was not used.
    fold_scores : ndarray
        The score on each held-out fold. The folds are one more axis, the last.
    converged : ndarray
        Whether every fit of the cell met the tolerance.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
    >>> result = grid_search(X, y, C=[1, 10], gamma=0.1, cv=3)
    >>> result.axes, result.fold_scores.shape
    ({'C': [1.0, 10.0], 'gamma': [0.1]}, (2, 1, 3))
    """

    C: Array
    gamma: Array
    fold_scores: Array
    converged: NDArray[np.bool_]
    _axes: Axes | None = None

    @property
    def axes(self) -> Axes:
        """The name of each parameter with the values tried: C, gamma, then those of ``grid``."""
        return self._axes or {"C": self.C.tolist(), "gamma": self.gamma.tolist()}

    @property
    def scores(self) -> Array:
        """The mean score over the folds, such as ``scores[i_C, i_gamma]``."""
        return self.fold_scores.mean(axis=-1)

    @property
    def best_score(self) -> float:
        """The largest of `scores`. It is biased upwards, having been chosen for being large."""
        return float(np.nanmax(self.scores))

    @property
    def best_params(self) -> dict[str, Any]:
        """The best cell, ready for ``SVC(**best_params)`` or ``model.set_params(**best_params)``.

        Of equals it is the first, with the names in sorted order, as in ``GridSearchCV``.
        """
        names = list(self.axes)
        order = sorted(range(len(names)), key=names.__getitem__)
        scores = self.scores.transpose(order)
        place = np.array(np.unravel_index(np.nanargmax(scores), scores.shape))
        return self._setting(place[np.argsort(order)])

    def _setting(self, place: Any) -> dict[str, Any]:
        return {name: row[i] for (name, row), i in zip(self.axes.items(), place, strict=True)}

    def __repr__(self) -> str:
        shape = " × ".join(map(str, self.scores.shape))
        return f"<GridResult {shape}: {self.best_score:.4f} at {_written(self.best_params)}>"


def _written(setting: dict[str, Any]) -> str:
    return ", ".join(
        f"{name}={value:g}" if isinstance(value, float) else f"{name}={value!r}"
        for name, value in setting.items()
    )


def grid_search(
    X: Any,
    y: Any,
    C: Any = None,
    gamma: Any = None,
    cv: Any = 5,
    *,
    model: Any = None,
    grid: Any = None,
    scoring: Any = None,
    groups: Any = None,
    tol: float | None = None,
    cache_size: float | None = None,
    n_jobs: int | None = None,
    verbose: bool = False,
) -> GridResult:
    """Score a model by cross-validation, at every combination of some parameters.

    The scores are those of scikit-learn's ``GridSearchCV``, up to the solver's ``tol``. They come
    sooner, because the earlier steps of a pipeline are fitted once in each fold for all settings of
    the last, and an SVM's fits share kernel values and each start from the solution at the C
    before. A fit that fails stops the search.

    Parameters
    ----------
    X : array-like, DataFrame or sparse matrix
        Whatever the model takes. With a ``ColumnTransformer``, it may hold text and missing values.
    y : array-like of shape (m,)
        Labels of two or more classes, or a regressor's targets.
    C, gamma : float or sequence of float, optional
        The values of C, and of γ in exp(−γ‖x − z‖²), for the model or its last step.
    cv : int, splitter or iterable of (train, test)
        As in scikit-learn: a number means so many folds, not shuffled, and stratified for a
        classifier. Those depend on the labels, so on a small sample only folds such as ``KFold``'s
        give an unbiased score.
    model : estimator or Pipeline, optional
        By default ``SVC()``. It is not changed. Our solver stands in for scikit-learn's in its
        ``SVC`` and ``SVR``, where the problem is known to be convex.
    grid : dict, optional
        A list of values for each of some parameters, by scikit-learn's names: ``"svc__C"``,
        ``"pca__n_components"``, or ``"scaler"`` to try several steps in that place.
    scoring : str or callable, optional
        A name such as ``"balanced_accuracy"`` or ``"roc_auc"``, a scorer from ``make_scorer``, or a
        function of (fitted model, X, y). Larger is better. By default, accuracy or R².
    groups : array-like, optional
        For a splitter that keeps groups together.
    tol : float, optional
        The KKT violation at which each fit stops, in place of the SVM's own.
    cache_size : float, optional
        Megabytes for shared distances, in place of the SVM's own. Each running fit may take as much
        again.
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

    >>> from sklearn.pipeline import make_pipeline
    >>> from sklearn.preprocessing import StandardScaler
    >>> model = make_pipeline(StandardScaler(), SVC())
    >>> grid = {"svc__kernel": ["linear", "rbf"], "svc__C": [1, 10]}
    >>> grid_search(X, y, model=model, grid=grid, scoring="roc_auc")
    <GridResult 2 × 2: 1.0000 at svc__kernel='rbf', svc__C=1>
    """
    if hasattr(X, "fit") and hasattr(X, "get_params"):
        raise ValueError("X is a model. Write grid_search(X, y, model=..., grid={...}).")
    if model is None and "kernel" not in (grid or ()):
        X = _vectors(X)
    keywords = {"C": C, "gamma": gamma}
    of_last = {k: numbers(k, row, k == "C") for k, row in keywords.items() if row is not None}
    space = Space(SVC() if model is None else model, of_last, {} if grid is None else grid)
    fixed = {k: v for k, v in {"tol": tol, "cache_size": cache_size}.items() if v is not None}
    for name, value in fixed.items():
        check_number(name, value, 0, strict=True)
    lasts = space.last_steps(fixed)
    if n_jobs is not None and not (isinstance(n_jobs, int | np.integer) and n_jobs != 0):
        raise ValueError(f"n_jobs must be None or an integer other than 0, got {n_jobs!r}.")
    if not (scoring is None or isinstance(scoring, str) or callable(scoring)):
        raise ValueError(f"scoring must be one name or one callable, got {scoring!r}.")
    if scoring is None and not all(hasattr(last, "score") for last in lasts):
        raise ValueError("The last step has no score of its own, so scoring must be given.")
    scorer = None if scoring is None else get_scorer(scoring)
    (X,), classifies = indexable(X), is_classifier(lasts[0])
    m = X.shape[0] if hasattr(X, "shape") else len(X)
    targets = check_labels(y, m) if classifies else np.asarray(y)
    if targets.shape[:1] != (m,):
        raise ValueError(f"y must have an entry for each of the {m} rows of X.")
    splits = _splits(X, targets, cv, groups, classifies)

    from ._grid_work import Plan, compiled_gamma, needs_whole_model  # imports Numba

    rising, position = np.unique(np.array(space.C or [1], float), return_inverse=True)
    Cs, given = rising if space.C else None, (X, y) if needs_whole_model(scorer) else None
    gammas = [None if given else compiled_gamma(last, Cs) for last in lasts]
    stages = list(space.earlier_steps())
    scores = np.empty((len(stages), len(lasts), len(position), len(splits)))
    converged = np.ones(scores.shape[:3], bool)
    with progress_bar("Grid search", "fits", total=scores.size, now=verbose) as progress:
        for i, earlier in enumerate(stages):
            folds, sources = _prepare(space, earlier, X, targets, splits, gammas)
            plan = Plan(targets, folds, lasts, gammas, Cs, scorer, given)
            for (j, fold), found, done in _spread(plan, sources, n_jobs):
                scores[i, j, :, fold] = found[position]
                converged[i, j] &= done[position]
                progress.update(len(position))
    C, gamma = (of_last.get(name, np.empty(0)) for name in keywords)
    result = GridResult(C, gamma, space.arranged(scores), space.arranged(converged), space.axes)
    _review(result)
    return result


def _review(result: GridResult) -> None:
    if np.isnan(result.scores).all():
        raise ValueError(
            "The score is undefined on some fold, at every setting. Use fewer folds, or stratified "
            "ones, so that each holds every class."
        )
    if not result.converged.all():
        first = _written(result._setting(np.argwhere(~result.converged)[0]))
        warnings.warn(
            f"The solver stalled in {np.sum(~result.converged)} of {result.converged.size} cells, "
            f"the first at {first}. Scale the features, lower C or raise tol.",
            ConvergenceWarning,
            stacklevel=3,
        )


def _vectors(X: Any, name: str = "X") -> Samples:
    X = as_vectors(X, name)
    if X.shape[1] == 0:
        raise ValueError(f"{name} has no features.")
    return X


def _splits(X: Any, y: Any, cv: Any, groups: Any, classifies: bool) -> list[Split]:
    """Return the rows of each split, having checked that the model can be scored on it."""
    classes = np.unique(y, return_inverse=True)[1] if classifies else None
    if classes is not None and classes.max() == 0:
        raise ValueError(f"y must hold at least two classes; got only {y[:1].tolist()}.")
    try:
        splits = check_cv(cv, y, classifier=classifies).split(X, y, groups)
        rows = np.arange(len(y))
        folds = [(rows[np.asarray(train)], rows[np.asarray(test)]) for train, test in splits]
    except (ValueError, IndexError, TypeError) as error:
        raise ValueError(f"cv cannot split these {np.size(y)} rows: {error}") from None
    if not folds:
        raise ValueError("cv gave no splits. A generator of splits can be used only once.")
    for number, (train, test) in enumerate(folds):
        if len(test) == 0 or (classes is not None and len(np.unique(classes[train])) < 2):
            fault = "no test rows" if len(test) == 0 else "fewer than two classes to train on"
            raise ValueError(f"Split {number} of cv has {fault}. Use stratified or shuffled folds.")
    return folds


def _prepare(
    space: Space, earlier: Any, X: Any, y: Any, splits: list[Split], gammas: list[float | None]
) -> tuple[list["Fold"], list[Samples]]:
    """Fit the earlier steps in each fold. Return the folds, and the compiled route's matrices."""
    from ._grid_work import Fold

    fitted, compiled = None in gammas, any(gamma is not None for gamma in gammas)
    folds, sources = [], [_vectors(X)] if compiled and earlier is None else []
    for train, test in splits:
        steps, tables, rows, stacked = None, (X, X), (train, test), (train, test)
        if earlier is not None:
            steps = clone(earlier)
            learnt = steps.fit_transform(_safe_indexing(X, train), y[train])
            tables = indexable(learnt) + indexable(steps.transform(_safe_indexing(X, test)))
            rows = np.arange(len(train)), np.arange(len(test))
            stacked = rows[0], len(train) + rows[1]
            if compiled:
                parts = [_vectors(table, "The last step's input") for table in tables]
                stack = sparse.vstack if any(map(sparse.issparse, parts)) else np.vstack
                sources.append(as_vectors(stack(parts)))
        inputs = tuple(zip(tables, rows, strict=True)) if fitted else ()
        whole = partial(space.whole, steps if fitted else None)
        folds.append(Fold(train, test, inputs, len(sources) - 1, stacked, whole))
    return folds, sources


def _spread(plan: "Plan", sources: list[Samples], n_jobs: int | None) -> Iterator["Outcome"]:
    """Run every pair of a last step and a fold through joblib; yield the outcomes as they come."""
    from ..solver.fast.search import thread_count
    from ._grid_work import family_of, run_cells

    backend, configured = joblib.parallel.get_active_backend()
    if n_jobs is None:
        n_jobs = configured or (-1 if backend.default_n_jobs == -1 else thread_count())
    streams = "generator_unordered" if backend.supports_return_generator else "list"
    parallel = joblib.Parallel(n_jobs, prefer="threads", return_as=streams, batch_size=1)
    backend = joblib.parallel.get_active_backend(prefer="threads")[0]
    cells = [(j, fold) for j in range(len(plan.models)) for fold in range(len(plan.folds))]
    workers = backend.effective_n_jobs(n_jobs)
    shared, tasks, abandoned = None, len(cells), Event()
    if getattr(backend, "supports_sharedmem", False):
        shared = [family_of(plan, points, 1 / len(sources)) for points in sources], abandoned
    else:  # each task receives the data and computes its own distances, so there should be few
        tasks = min(tasks, 4 * workers)
    task = joblib.delayed(run_cells)
    try:
        calls = (task(plan, cells[k::tasks], shared, workers == 1, *sources) for k in range(tasks))
        for outcomes in parallel(calls):
            yield from outcomes
    finally:
        abandoned.set()  # threads cannot be killed, so after Ctrl-C they must be told
