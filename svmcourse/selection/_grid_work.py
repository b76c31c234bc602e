"""The work of a grid search that one thread or process does: all values of C at a γ and a fold."""

import copy
import threading
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .._utils.distances import squared_distances
from .._utils.progress import Progress
from .._utils.samples import Array, Samples, dense
from ..kernels import Gaussian
from ..models._multiclass import Rows, pairs, tally
from ..solver import Gram
from ..solver._gram import TILE, has_compiled_loops
from ..solver._search import solve_along
from ..solver.fast._kernel_loops import Points, exponentiate
from ..solver.fast._simd import aligned, padded
from ..solver.fast._sources import StoredSource, square_block
from ..solver.fast._threads import single_threaded

_SHARE_FROM = 48  # features: below this, a distance is computed as quickly as it is fetched


class GaussianFamily:
    """Gaussian kernels on one data set at any γ, from one distance matrix where that is quicker."""

    def __init__(self, X: Samples, largest_gamma: float, cache_size: float) -> None:
        kernel = Gaussian(largest_gamma)
        self._gram, m = Gram(kernel, X, cache_size), X.shape[0]
        self._points = Points(dense(X), largest_gamma) if has_compiled_loops(kernel, X) else None
        self._distances: Array | None = None
        if X.shape[1] >= _SHARE_FROM and self._gram._fits:
            self._distances = aligned(m, padded(m))
            if self._points is not None:
                self._points.fill(None, np.arange(m), self._distances)
            else:
                self._distances[:, m:], height = 0, max(TILE // m, 1)
                for top in range(0, m, height):
                    self._distances[top : top + height, :m] = squared_distances(X[top:][:height], X)

    def gram(self, gamma: float, rows: Rows) -> Gram:
        """Return the `Gram` of some rows."""
        part = copy.copy(self._gram.subset(rows))
        part.kernel = Gaussian(gamma)
        if self._distances is not None:
            whole = copy.copy(self._gram)
            whole._padded = self._distances
            K = square_block(StoredSource(whole), rows)
            exponentiate(K, gamma)
            part._padded, part.values = K, K[:, : len(rows)]
        return part

    def block(self, gamma: float, rows: Rows, columns: Rows) -> Array:
        """Return K[rows, columns]."""
        if self._distances is not None:
            K = self._distances[columns]
            exponentiate(K, gamma)
            return K.T[rows]
        if self._points is not None:
            panels = self._points.panels(columns)
            return self._points.rectangle(gamma, panels, rows)[:, : len(columns)]
        return Gaussian(gamma)(self._gram.X[rows], self._gram.X[columns])


class Abandoned(Exception):
    """The search that this work belongs to was interrupted."""


class Watch(Progress):
    """Stands in for a fit's progress bar, and ends the fit once the search is abandoned."""

    def __init__(self) -> None:
        self.count, self.abandoned = 0, threading.Event()

    def update(self, n: int = 1, note: str = "") -> None:
        if self.abandoned.is_set():
            raise Abandoned


@dataclass(frozen=True)
class Plan:
    """What every task needs besides X. ``classes`` numbers the labels, and ``C`` is sorted."""

    classes: Rows
    folds: list[tuple[Rows, Rows]]
    C: Array
    gamma: Array
    tol: float
    cache_size: float


Cell = tuple[int, int]  # the numbers of a γ and of a fold
Outcome = tuple[Cell, Array, Any]


def run_cells(
    X: Samples,
    plan: Plan,
    cells: list[Cell],
    shared: tuple[GaussianFamily, Watch] | None,
    alone: bool,
) -> list[Outcome]:
    """Return each cell with its accuracy, and whether its fits converged, at each C."""
    with nullcontext() if alone else single_threaded():
        family, watch = shared or (GaussianFamily(X, plan.gamma.max(), plan.cache_size), Watch())
        return [(cell, *_run_cell(family, plan, cell, watch)) for cell in cells]


def _run_cell(family: GaussianFamily, plan: Plan, cell: Cell, watch: Watch) -> tuple[Array, Any]:
    gamma, (train, test) = float(plan.gamma[cell[0]]), plan.folds[cell[1]]
    present, classes = np.unique(plan.classes[train], return_inverse=True)
    columns, weights, offsets, converged = [], [], [], []
    for first, second in pairs(len(present)):
        members = np.flatnonzero((classes == first) | (classes == second))
        y = np.where(classes[members] == first, 1.0, -1.0)
        gram = family.gram(gamma, train[members])
        for beta, b, done in solve_along(gram, y, plan.C, plan.tol, watch):
            watch.update()
            used = np.flatnonzero(beta)
            columns.append(members[used])
            weights.append(beta[used])
            offsets.append(b)
            converged.append(done)

    # One row for each pair and C, over the points that support any of them.
    starts = np.cumsum([0, *map(len, columns)])
    indices, supports = np.concatenate(columns), np.zeros(len(train), bool)
    supports[indices] = True
    entries = np.concatenate(weights), (np.cumsum(supports) - 1)[indices], starts
    expansions = sparse.csr_array(entries, shape=(len(columns), np.count_nonzero(supports)))
    correct = np.zeros(len(plan.C))
    height = max(TILE // max(expansions.shape), 1)
    for top in range(0, len(test), height):
        watch.update()
        tile = test[top : top + height]
        scores = expansions @ family.block(gamma, train[supports], tile) + np.c_[offsets]
        votes, confidence = tally(scores.reshape(-1, len(plan.C) * len(tile)).T, len(present))
        predicted = present[(votes + confidence).argmax(axis=1)].reshape(len(plan.C), -1)
        correct += (predicted == plan.classes[tile]).sum(axis=1)
    return correct / len(test), np.reshape(converged, (-1, len(plan.C))).all(axis=0)
