"""Three kernels that count the walks two graphs have in common.

A× is the adjacency matrix of `product_graph`. Without labels it is the Kronecker product of the
two adjacency matrices, and each kernel has a shortcut.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..._utils.parameters import check_fraction, check_number
from ..._utils.samples import Array
from .._structured import check_listable, sides
from ._counting import GraphKernel
from ._encoding import Packed
from ._product import product_radius

# Within rounding of the limit, a geometric series counts as divergent.
_LIMIT = 1 - 1e-12


class _WalkKernel(GraphKernel):
    @abstractmethod
    def _pairs(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> Array:
        """k(first[i], second[i]) for each i, where ``first`` is sorted."""

    def _gram(self, encoded: Packed, split: int | None) -> Array:
        rows, columns = sides(np.arange(len(encoded)), split)
        if split is not None:
            first, second = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
            return self._pairs(encoded, first, second).reshape(len(rows), len(columns))
        first, second = np.triu_indices(len(rows))
        gram = np.empty((len(rows), len(rows)))
        gram[first, second] = gram[second, first] = self._pairs(encoded, first, second)
        return gram

    def _diagonal(self, encoded: Packed) -> Array:
        return self._pairs(encoded, np.arange(len(encoded)), np.arange(len(encoded)))


def _common_walks(
    graphs: Packed, first: np.ndarray, second: np.ndarray, go: Any, end: Any, length: int = -1
) -> Array:
    from ._loops import walk_sums

    ones = np.ones(len(graphs.labels))
    arrays = graphs.starts, graphs.offsets, graphs.neighbours, graphs.labels, go * ones, end * ones
    # In pieces, so that an interrupt is heard.
    pieces = (slice(start, start + 1024) for start in range(0, len(first), 1024))
    return np.concatenate([walk_sums(*arrays, length, first[p], second[p]) for p in pieces])


class Walk(_WalkKernel, psd=True):
    """k(G, H) = 1ᵀA×ⁿ1: the pairs of walks of n edges, one in each graph, with the same labels.

    A× is the adjacency matrix of `product_graph`. A walk has a direction and may repeat nodes.

    Parameters
    ----------
    length : int
        n, at least 0. A walk of length 0 is a node.
    use_labels : bool
        Whether to compare the nodes' labels, where the graphs have them.
    label : str
        The node attribute that holds the labels.

    Examples
    --------
    >>> import networkx as nx
    >>> water = nx.path_graph(3)
    >>> nx.set_node_attributes(water, dict(enumerate("HOH")), "label")
    >>> Walk(2).features(water)
    {('H', 'O', 'H'): 4, ('O', 'H', 'O'): 2}
    >>> Walk(2)([water])
    array([[20.]])
    """

    length: int

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("length", self.length, 0, integer=True)

    def features(self, graph: Any) -> dict[tuple[Hashable, ...], int]:
        """Return the number of walks in one graph that read each sequence of labels."""
        label = self._labels_by_node(graph)
        ending: Counter[Any] = Counter((v, (label[v],)) for v in graph)
        for _ in range(self.length):
            shorter, ending = ending, Counter()
            for (u, sequence), count in shorter.items():
                for v in graph[u]:
                    ending[v, (*sequence, label[v])] += count
                check_listable(len(ending))
        counts: Counter[Any] = Counter()
        for (_, sequence), count in ending.items():
            counts[sequence] += count
        return dict(counts)

    def _pairs(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> Array:
        if graphs.is_labelled:
            return _common_walks(graphs, first, second, 1.0, 1.0, int(self.length))
        adjacency, walks = graphs.union(), np.ones(len(graphs.labels))
        for _ in range(self.length):
            walks = adjacency @ walks
        totals = graphs.totals(walks)
        return totals[first] * totals[second]


class RandomWalk(_WalkKernel, psd=True):
    """k(G, H) = Σₛ P_G(s) P_H(s): the chance that two random walks read the same labels s.

    A walk starts at a node chosen uniformly. At each node it stops with probability q, and
    otherwise moves to a neighbour chosen uniformly; at an isolated node it stops. Without labels
    only its length is left to compare, and k = q / (2 − q) for all graphs without isolated nodes.

    Parameters
    ----------
    stop : float
        q, in (0, 1]. A walk visits 1/q nodes on average.
    use_labels : bool
        Whether to compare the nodes' labels, where the graphs have them.
    label : str
        The node attribute that holds the labels.

    Examples
    --------
    >>> import networkx as nx
    >>> water = nx.path_graph(3)
    >>> nx.set_node_attributes(water, dict(enumerate("HOH")), "label")
    >>> RandomWalk(stop=0.5)([water]).round(4)  # (4/9 + 1/9) / 3
    array([[0.1852]])
    """

    stop: float

    def __post_init__(self) -> None:
        super().__post_init__()
        check_fraction("stop", self.stop)
        if self.stop < 1e-8:
            raise ValueError(f"stop must be at least 1e-8 for accurate values, got {self.stop!r}.")

    def _pairs(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> Array:
        q, degrees, sizes = float(self.stop), graphs.degrees, np.maximum(graphs.sizes, 1)
        end = np.where(degrees > 0, q, 1.0)
        if not graphs.is_labelled:
            at_once, moves = graphs.totals(end) / sizes, graphs.totals(degrees > 0) / sizes
            later = (1 - q) ** 2 * q / (2 - q)
            return at_once[first] * at_once[second] + later * moves[first] * moves[second]
        go = (1 - q) / np.maximum(degrees, 1)
        sums = _common_walks(graphs, first, second, go, end, -1 if q < 1 else 0)
        return sums / (sizes[first] * sizes[second])


class GeometricWalk(_WalkKernel, psd=True):
    """k(G, H) = Σₙ λⁿ 1ᵀA×ⁿ1 = 1ᵀ(I − λA×)⁻¹1: the common walks of every length n ≥ 0.

    A× is the adjacency matrix of `product_graph`. The series converges when λ is below the
    inverse of its spectral radius, as it is if λ < 1/Δ² and no degree exceeds Δ. Otherwise the
    call raises an error that gives the limit.

    Parameters
    ----------
    decay : float
        λ > 0.
    use_labels : bool
        Whether to compare the nodes' labels, where the graphs have them.
    label : str
        The node attribute that holds the labels.

    Examples
    --------
    >>> import networkx as nx
    >>> GeometricWalk(1 / 8)([nx.cycle_graph(3)])
    array([[18.]])
    """

    decay: float

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("decay", self.decay, 0, strict=True)

    def _pairs(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> Array:
        # Term n of the series is at most ratioⁿ times term 0.
        ratio = float(self.decay) * max(graphs.degrees.max(initial=0), 1) ** 2
        if not graphs.is_labelled:
            if ratio <= 0.5:
                return self._by_series(graphs, first, second, int(-17 / np.log10(ratio)) + 1)
            return self._by_eigenvalues(graphs, first, second)
        if ratio >= _LIMIT:
            self._check_radius(self._labelled_radius(graphs, first, second))
        return _common_walks(graphs, first, second, float(self.decay) ** 0.5, 1.0)

    def _check_radius(self, radius: float) -> None:
        if self.decay * radius >= _LIMIT:
            raise ValueError(
                f"The geometric series diverges at decay={self.decay:g}: for these graphs decay "
                f"must be below {1 / radius:.6g}, the inverse of the largest spectral radius of "
                f"a product graph ({radius:.6g})."
            )

    def _labelled_radius(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> float:
        """The largest radius ρ over the pairs, or 0 if none can make the series diverge.

        By Cauchy–Schwarz on walk counts, ρ(G × H)² ≤ ρ(G × G) ρ(H × H): few pairs need a look.
        """
        own = np.array([product_radius(graphs, g, g) for g in range(len(graphs))])
        bounds = np.sqrt(own[first] * own[second])
        suspects = np.flatnonzero(self.decay * bounds >= _LIMIT)
        largest = 0.0
        for i in suspects[np.argsort(-bounds[suspects])]:
            if bounds[i] * _LIMIT <= largest:
                break
            largest = max(largest, product_radius(graphs, first[i], second[i]))
        return largest

    def _by_series(self, graphs: Packed, first: np.ndarray, second: np.ndarray, n: int) -> Array:
        """Add up the first n terms, which leave less than a rounding error."""
        step, walks = float(self.decay) ** 0.5 * graphs.union(), np.ones(len(graphs.labels))
        sums = np.zeros(len(first))
        for _ in range(n):
            totals = graphs.totals(walks)
            sums += totals[first] * totals[second]
            walks = step @ walks
        return sums

    def _by_eigenvalues(self, graphs: Packed, first: np.ndarray, second: np.ndarray) -> Array:
        """Σᵢⱼ (1ᵀuᵢ)² (1ᵀvⱼ)² / (1 − λ aᵢ bⱼ), over the eigenpairs (aᵢ, uᵢ) and (bⱼ, vⱼ)."""
        spectra = [np.linalg.eigh(graphs.adjacency(g)) for g in range(len(graphs))]
        radii = np.array([values.max(initial=0) for values, _ in spectra])
        self._check_radius((radii[first] * radii[second]).max())
        values = np.concatenate([own for own, _ in spectra])
        masses = np.concatenate([vectors.sum(axis=0) ** 2 for _, vectors in spectra])
        starts, owners = graphs.starts, graphs.owners
        sums = np.empty(len(first))
        edges = np.searchsorted(first, np.arange(len(graphs) + 1))
        for g in np.flatnonzero(np.diff(edges)):
            # The partners of one graph are consecutive, and so are their eigenvalues.
            low, high = second[edges[g]], second[edges[g + 1] - 1] + 1
            mine, theirs = slice(starts[g], starts[g + 1]), slice(starts[low], starts[high])
            terms = np.multiply.outer(-self.decay * values[mine], values[theirs])
            terms += 1.0
            weights = masses[mine] @ np.reciprocal(terms, out=terms) * masses[theirs]
            sums[edges[g] : edges[g + 1]] = np.bincount(owners[theirs] - low, weights, high - low)
        return sums
