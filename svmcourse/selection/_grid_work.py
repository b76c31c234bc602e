"""The work of a grid search that one thread or process does: all values of C at a γ and a fold."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from scipy import sparse

from .._utils.samples import Array, Samples
from ..models.multiclass import Rows, pairs, tally
from ..solver.fast.search import TILE, GaussianFamily, single_threaded


class Abandoned(Exception):
    """The search that this work belongs to was interrupted."""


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
    shared: tuple[GaussianFamily, Event] | None,
    alone: bool,
) -> list[Outcome]:
    """Return each cell with its accuracy, and whether its fits converged, at each C."""

    def pulse() -> None:
        if shared and shared[1].is_set():
            raise Abandoned

    with nullcontext() if alone else single_threaded():
        family = shared[0] if shared else GaussianFamily(X, plan.gamma.max(), plan.cache_size)
        return [(cell, *_run_cell(family, plan, cell, pulse)) for cell in cells]


def _run_cell(
    family: GaussianFamily, plan: Plan, cell: Cell, pulse: Callable[[], None]
) -> tuple[Array, Any]:
    gamma, (train, test) = float(plan.gamma[cell[0]]), plan.folds[cell[1]]
    present, classes = np.unique(plan.classes[train], return_inverse=True)
    columns, weights, converged = [], [], []
    offsets: list[float] = []
    for first, second in pairs(len(present)):
        members = np.flatnonzero((classes == first) | (classes == second))
        y = np.where(classes[members] == first, 1.0, -1.0)
        betas, b, done = family.solve(gamma, train[members], y, plan.C, plan.tol, pulse)
        for beta in betas:
            used = np.flatnonzero(beta)
            columns.append(members[used])
            weights.append(beta[used])
        offsets.extend(b)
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
        pulse()
        tile = test[top : top + height]
        scores = expansions @ family.block(gamma, train[supports], tile) + np.c_[offsets]
        votes, confidence = tally(scores.reshape(-1, len(plan.C) * len(tile)).T, len(present))
        predicted = present[(votes + confidence).argmax(axis=1)].reshape(len(plan.C), -1)
        correct += (predicted == plan.classes[tile]).sum(axis=1)
    return correct / len(test), np.all(converged, axis=0)
