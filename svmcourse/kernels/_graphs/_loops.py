"""Compiled inner loops of the graph kernels, on the arrays of ``Packed``.

A vector on the product of graphs G and H is held as a |G| × |H| matrix V. The product's adjacency
matrix is never formed: it sends V to A_G V A_H, kept where the labels agree.
"""

import numpy as np

from ..._utils.compiling import compiler

_RESIDUAL = 1e-13


@compiler()
def _step(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    a: int,
    b: int,
    weights: np.ndarray,
    vector: np.ndarray,
    out: np.ndarray,
    row: np.ndarray,
) -> None:
    """out = weights ∘ (A_G · vector · A_H), where the nodes of G start at a and those of H at b."""
    n, m = vector.shape
    for u in range(n):
        row[:] = 0.0
        for edge in range(offsets[a + u], offsets[a + u + 1]):
            other = neighbours[edge] - a
            for v in range(m):
                row[v] += vector[other, v]
        for v in range(m):
            total = 0.0
            if weights[u, v] != 0.0:
                for edge in range(offsets[b + v], offsets[b + v + 1]):
                    total += row[neighbours[edge] - b]
            out[u, v] = weights[u, v] * total


@compiler()
def _solve(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    a: int,
    b: int,
    weights: np.ndarray,
    end: np.ndarray,
) -> float:
    """The sum of the entries of x = end + weights ∘ (A× x); NaN if the series diverges.

    Conjugate gradients, in the inner product Σ xy / weights, for which the system is symmetric.
    """
    n, m = end.shape
    metric = np.zeros((n, m))
    norm = 0.0
    for u in range(n):
        for v in range(m):
            if weights[u, v] != 0.0:
                metric[u, v] = 1.0 / weights[u, v]
                norm += metric[u, v] * end[u, v] ** 2
    residual, direction, image, row = end.copy(), end.copy(), np.empty((n, m)), np.empty(m)
    total, goal = 0.0, _RESIDUAL**2 * norm
    for _ in range(10 * n * m + 100):
        if norm <= goal:
            return total
        _step(offsets, neighbours, a, b, weights, direction, image, row)
        curvature, mass = 0.0, 0.0
        for u in range(n):
            for v in range(m):
                image[u, v] = direction[u, v] - image[u, v]
                curvature += metric[u, v] * direction[u, v] * image[u, v]
                mass += direction[u, v]
        if curvature <= 0.0:
            break
        length, previous, norm = norm / curvature, norm, 0.0
        total += length * mass
        for u in range(n):
            for v in range(m):
                residual[u, v] -= length * image[u, v]
                norm += metric[u, v] * residual[u, v] ** 2
        turn = norm / previous
        for u in range(n):
            for v in range(m):
                direction[u, v] = residual[u, v] + turn * direction[u, v]
    return np.nan


@compiler()
def walk_sums(
    starts: np.ndarray,
    offsets: np.ndarray,
    neighbours: np.ndarray,
    labels: np.ndarray,
    go: np.ndarray,
    end: np.ndarray,
    length: int,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """For each pair (first[i], second[i]) of graphs, a weighted count of their common walks.

    A walk weighs ``go[v]`` for each node v that it leaves and ``end[v]`` for the one it ends on.
    The walks have ``length`` edges, or any number if that is negative.
    """
    sums = np.empty(len(first))
    for i in range(len(first)):
        a, b = starts[first[i]], starts[second[i]]
        n, m = starts[first[i] + 1] - a, starts[second[i] + 1] - b
        weights, vector = np.zeros((n, m)), np.zeros((n, m))
        for u in range(n):
            for v in range(m):
                if labels[a + u] == labels[b + v]:
                    weights[u, v] = go[a + u] * go[b + v]
                    vector[u, v] = end[a + u] * end[b + v]
        if length < 0:
            sums[i] = _solve(offsets, neighbours, a, b, weights, vector)
        else:
            out, row = np.empty((n, m)), np.empty(m)
            for _ in range(length):
                _step(offsets, neighbours, a, b, weights, vector, out, row)
                vector, out = out, vector
            sums[i] = vector.sum()
    return sums


@compiler()
def path_keys(
    offsets: np.ndarray, neighbours: np.ndarray, labels: np.ndarray, a: int, n: int, n_labels: int
) -> np.ndarray:
    """One number for (distance, label of u, label of v), for each u and each other v it reaches.

    Breadth-first search from each node of the graph whose n nodes start at a.
    """
    keys = np.empty(n * n, dtype=np.int64)
    distance, queue = np.empty(n, dtype=np.int64), np.empty(n, dtype=np.int64)
    found = 0
    for source in range(a, a + n):
        distance[:] = -1
        distance[source - a], queue[0] = 0, source
        head, tail = 0, 1
        while head < tail:
            u = queue[head]
            head += 1
            for edge in range(offsets[u], offsets[u + 1]):
                v = neighbours[edge]
                if distance[v - a] < 0:
                    distance[v - a], queue[tail] = distance[u - a] + 1, v
                    keys[found] = (distance[v - a] * n_labels + labels[source]) * n_labels + labels[
                        v
                    ]
                    tail += 1
                    found += 1
    return keys[:found]
