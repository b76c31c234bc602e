"""Checkers for chapter 16, graph kernels."""

from __future__ import annotations

from typing import Any

import networkx as nx
import numpy as np
from numpy.linalg import matrix_power

from svmcourse.exercises import (
    Exercise,
    FunctionExercise,
    JudgedExercise,
    LoopExercise,
    ValueExercise,
)
from svmcourse.kernels import ShortestPath

_SQUARE = [(0, 1), (1, 2), (2, 3), (3, 0)]
_TAILED_TRIANGLE = [(0, 1), (1, 2), (2, 0), (2, 3)]
_CHAIN = [(0, 1), (1, 2), (2, 3)]


def _matrix(edges: list[tuple[int, int]]) -> Any:
    return nx.to_numpy_array(nx.Graph(edges), dtype=int)


def _non_backtracking_walks(A: Any, n: int) -> int:
    tail, head = np.nonzero(A)
    follows = (head[:, None] == tail) & (tail[:, None] != head)
    return int(matrix_power(follows.astype(int), n - 1).sum())


def _paths(A: Any, n: int) -> int:
    paths: list[list[Any]] = [[v] for v in range(len(A))]
    for _ in range(n):
        paths = [[*p, v] for p in paths for v in np.flatnonzero(A[p[-1]]) if v not in p]
    return len(paths)


def _walk_lengths() -> list[tuple[Any, ...]]:
    """The last case has two hundred million walks, which cannot be listed one by one."""
    small = [(_matrix(e), n) for e in (_CHAIN, _TAILED_TRIANGLE) for n in (1, 2, 3, 6)]
    return [*small, (1 - np.eye(4, dtype=int), 25)]


def _judge_pair(pair: Any) -> str | None:
    first, second = (nx.Graph([(u, v) for u, v in getattr(g, "edges", g)]) for g in pair)
    if not all(len(g) and nx.is_connected(g) for g in (first, second)):
        return "Both graphs must be connected."
    if nx.number_of_selfloops(first) or nx.number_of_selfloops(second):
        return "An edge must join two different nodes."
    ours, theirs = (
        {d: count for (*_, d), count in ShortestPath().features(g).items()} for g in (first, second)
    )
    for d in sorted(ours | theirs):
        if ours.get(d) != theirs.get(d):
            return (
                f"The kernel tells them apart: they have {ours.get(d, 0)} and {theirs.get(d, 0)} "
                f"ordered pairs at distance {d}."
            )
    if nx.is_isomorphic(first, second):
        return "Those are isomorphic: the same graph, numbered in two ways."
    return None


EXERCISES: dict[str, Exercise] = {
    "16-product": ValueExercise(
        {"nodes": 5, "edges": 2, "walks": 6},
        mistakes=[
            ({"nodes": 9, "edges": 8, "walks": 36}, "Only pairs with equal labels are nodes."),
            ({"nodes": 5, "edges": 2, "walks": 2}, "Those are the paths. A walk may turn back."),
            ({"nodes": 5, "edges": 4, "walks": 6}, "An edge counts once, though it is two walks."),
        ],
        hint=(
            "Pair the atoms of each element, and join two pairs if their atoms are bonded in both "
            "molecules. A common walk is a walk in that graph."
        ),
        labels=[
            "Nodes of the product graph",
            "Edges of the product graph",
            "Common walks of length 2",
        ],
        hints=[
            "Follow Definition 16.3. By Theorem 16.4, the common walks are the walks of the "
            "product graph.",
            "Pair the atoms that have the same element, and join two pairs if their atoms are "
            "bonded in both molecules. A walk has a direction, and may go back along an edge.",
            "The ether has no C–C bond, so every edge meets the pair of oxygens. A node of degree "
            "d is the middle of d² walks of length 2.",
        ],
    ),
    "16-geometric": ValueExercise(
        (1 / 6, 40.0),
        mistakes=[
            ((1 / 6, 24), "The series starts at length 0, with the 16 nodes of the product."),
            ((1 / 5, 32), "Both walks move at each step, so the degrees multiply."),
            ((1 / 9, 40), "1/Δ² is safe, but this pair's own limit is higher."),
        ],
        hint="Every node of the product has the same degree. Count its walks of length n.",
        labels=["The decay λ from which the series diverges", "The sum at λ = 0.1"],
        hints=[
            "Both graphs are regular, and so is their product. Use Theorem 16.4 or Theorem 16.5.",
            "Count the walks of length n in the product, from its number of nodes and their "
            "degree. The series is then geometric, and starts at n = 0.",
            "With no labels, every pair (u, v) is a node, and its degree is deg u × deg v.",
        ],
        points=2,
    ),
    "16-unlabelled": FunctionExercise(
        lambda A, B, n: matrix_power(A, n).sum() * matrix_power(B, n).sum(),
        cases=lambda: [
            *((_matrix(_CHAIN), _matrix(_TAILED_TRIANGLE), n) for n in (1, 2, 3, 0)),
            (_matrix(_TAILED_TRIANGLE), _matrix(_SQUARE), 2),
        ],
        mistakes=[
            (
                lambda A, B, n: (A**n).sum() * (B**n).sum(),
                "A ** n raises each entry to the power n. Use np.linalg.matrix_power.",
            ),
            (
                lambda A, B, n: matrix_power(A, n).trace() * matrix_power(B, n).trace(),
                "The trace counts only the walks that end where they began.",
            ),
            (
                lambda A, B, n: (matrix_power(A, n) * matrix_power(B, n)).sum(),
                "That matches node i with node i, so it depends on the numbering.",
            ),
        ],
        hint="Without labels, any walk in one graph matches any walk as long in the other.",
        off_limits=["svmcourse.kernels", "numpy.kron"],
        hints=[
            "Without labels, how many different strings can a walk of length n read?",
            "Every walk in one graph matches every walk as long in the other, so count the walks "
            "of each graph by itself.",
            "Entry (u, v) of np.linalg.matrix_power(A, n) counts the walks of length n from u to "
            "v.",
        ],
        points=2,
    ),
    "16-colours": ValueExercise(
        (95, 4),
        mistakes=[
            ((17, 4), "That is round 2 alone. The kernel adds up rounds 0, 1 and 2."),
            ((46, 4), "Round 0 counts too, in which all the nodes match."),
            ((78, 4), "Depth 2 means two rounds after round 0."),
            ((95, 7), "A node and its mirror image see the same tree, so they never split."),
            ((95, 3), "That is the count at round 2. One more round splits a class."),
        ],
        hint=(
            "In each round, count the nodes of each colour and add up the squares. The colours are "
            "final once a round splits no class."
        ),
        labels=["The kernel of G with itself at depth 2", "The number of colours in the end"],
        hints=[
            "Follow Definition 16.8. Depth 2 takes in rounds 0, 1 and 2.",
            "In each round, count the nodes of each colour, and add up the squares. Then go on "
            "until a round splits no class.",
            "At round 0 all seven nodes share a colour. Round 1 tells them apart by their degrees.",
        ],
        points=2,
    ),
    "16-tottering": LoopExercise(
        _non_backtracking_walks,
        cases=_walk_lengths,
        lines=400_000,
        mistakes=[
            (lambda A, n: matrix_power(A, n).sum(), "That counts all walks, tottering included."),
            (
                _paths,
                "Those are the paths. A walk that does not totter may still go round a cycle.",
            ),
            (
                lambda A, n: _non_backtracking_walks(A, n + 1),
                "One step too many: the first edge is already a walk of length 1.",
            ),
        ],
        hint="Count the walks by their last edge, with its direction, and not by their last node.",
        hints=[
            "Powers of A count walks, but forget where a walk has just been. What is the least "
            "that you must remember?",
            "Take the last edge, with its direction, as the state. Build the matrix of allowed "
            "moves between states, and argue as in Theorem 16.4.",
            "tail, head = np.nonzero(A) lists the directed edges. A walk of length n is a first "
            "edge and n − 1 moves.",
        ],
        points=3,
    ),
    "16-blind-spot": JudgedExercise(
        (_SQUARE, _TAILED_TRIANGLE),
        judge=_judge_pair,
        mistakes=[
            ((_CHAIN, [(0, 1), (0, 2), (0, 3)]), "4 and 6 ordered pairs at distance 2"),
            ((_CHAIN, [(0, 2), (2, 1), (1, 3)]), "the same graph"),
            ((_CHAIN, [(0, 1), (2, 3)]), "must be connected"),
        ],
        hint="Give two lists of edges, each edge a pair of nodes.",
        hints=[
            "Without labels, the features of Definition 16.7 only count the pairs of nodes at "
            "each distance.",
            "If no distance exceeds 2, those counts follow from the numbers of nodes and of edges.",
            "Draw the graphs on four nodes in which no distance exceeds 2, and look for two with "
            "equally many edges but different degrees.",
        ],
        points=3,
    ),
}
