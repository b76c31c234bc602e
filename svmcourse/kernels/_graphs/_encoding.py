"""Checking networkx graphs, and packing many of them into flat arrays."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from .._structured import check_comparable


def as_graph(sample: Any, name: str) -> Any:
    """Return one sample if it is a simple undirected networkx graph, or raise."""
    import networkx as nx

    if not isinstance(sample, nx.Graph):
        raise ValueError(
            f"A graph kernel needs networkx graphs, but {name} is of type {type(sample).__name__}. "
            "networkx.from_numpy_array converts an adjacency matrix."
        )
    if sample.is_directed():
        raise ValueError(f"{name} is a directed graph; convert it with .to_undirected().")
    if sample.is_multigraph():
        raise ValueError(f"{name} is a multigraph; merge its parallel edges with networkx.Graph.")
    return sample


def node_labels(graphs: Sequence[Any], attribute: Hashable, use_labels: bool) -> list[Hashable]:
    """The label of every node of every graph, in order; all None if there are no labels."""
    if not use_labels:
        return [None] * sum(map(len, graphs))
    by_graph = [[own.get(attribute) for _, own in graph.nodes(data=True)] for graph in graphs]
    labels = list(chain.from_iterable(by_graph))
    try:
        distinct = dict.fromkeys(labels)
    except TypeError as error:
        raise ValueError(
            f"Node labels must be hashable, such as strings or integers ({error})."
        ) from error
    if any(label != label for label in distinct):
        raise ValueError("A node label is NaN, which is equal to no label.")
    if None in distinct and len(distinct) > 1:
        raise ValueError(
            f"{labels.count(None)} of these graphs' {len(labels)} nodes lack the attribute "
            f"{attribute!r} and the others have it. Label every node, or pass use_labels=False."
        )
    check_comparable(distinct, by_graph, "node labels")
    return labels


def check_attribute(graphs: Sequence[Any], attribute: Hashable) -> None:
    """Refuse to take graphs as unlabelled if their labels may be under another name."""
    if any(attribute in own for graph in graphs for _, own in graph.nodes(data=True)):
        return
    others = {name: None for graph in graphs for _, own in graph.nodes(data=True) for name in own}
    if others or (attribute != "label" and any(map(len, graphs))):
        raise ValueError(
            f"No node has the attribute {attribute!r}; they have {list(others) or 'none'}. Name "
            f"the one that holds the labels, as in label={next(iter(others), 'label')!r}, or pass "
            "use_labels=False to compare the graphs without labels."
        )


@dataclass(frozen=True)
class Packed:
    """The disjoint union of some graphs, with its nodes numbered from 0.

    Graph g has the nodes ``starts[g]`` to ``starts[g + 1] − 1``. The neighbours of node v are
    ``neighbours[offsets[v]:offsets[v + 1]]``, and ``labels[v]`` is the number of its label.
    """

    starts: np.ndarray
    offsets: np.ndarray
    neighbours: np.ndarray
    labels: np.ndarray

    @classmethod
    def of(cls, graphs: Sequence[Any], labels: list[Hashable]) -> Packed:
        numbers: dict[Hashable, int] = {}
        labels = [numbers.setdefault(label, len(numbers)) for label in labels]
        starts, offsets, neighbours = [0], [0], []
        for graph in graphs:
            index = {node: v for v, node in enumerate(graph, starts[-1])}
            adjacent = dict(graph.adjacency())
            for node in index:
                neighbours += [index[other] for other in adjacent[node]]
                offsets.append(len(neighbours))
            starts.append(len(offsets) - 1)
        return cls(*(np.array(x, dtype=np.int64) for x in (starts, offsets, neighbours, labels)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def is_labelled(self) -> bool:
        """Whether any two nodes have different labels."""
        return bool(self.labels.any())

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def degrees(self) -> np.ndarray:
        return np.diff(self.offsets)

    @property
    def owners(self) -> np.ndarray:
        """The graph of each node."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def totals(self, values: np.ndarray) -> np.ndarray:
        """Sum one value a node over each graph."""
        return np.bincount(self.owners, values, len(self)).astype(float)

    def union(self) -> sparse.csr_array:
        """The block-diagonal adjacency matrix of all the graphs."""
        ones, n = np.ones(len(self.neighbours)), len(self.labels)
        return sparse.csr_array((ones, self.neighbours, self.offsets), shape=(n, n))

    def adjacency(self, g: int) -> np.ndarray:
        """The dense adjacency matrix of graph g."""
        first, n = self.starts[g], self.starts[g + 1] - self.starts[g]
        offsets = self.offsets[first : first + n + 1]
        matrix = np.zeros((n, n))
        rows = np.repeat(np.arange(n), np.diff(offsets))
        matrix[rows, self.neighbours[offsets[0] : offsets[-1]] - first] = 1.0
        return matrix
