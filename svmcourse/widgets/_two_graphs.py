"""Walk kernels on two small graphs."""

import math
from typing import Any

import networkx as nx
import traitlets

from ._base import Widget
from ._traits import Real, choice, flag, integer

MAX_NODES = 6


class _Graph(traitlets.TraitType):
    """A small simple graph, held as {"nodes": rows (x, y, label), "edges": pairs of indices}."""

    def __init__(self, labels: str, edges: list[list[int]]) -> None:
        super().__init__({"nodes": _on_a_circle(list(labels)), "edges": edges})
        self.tag(sync=True)

    def validate(self, obj: Any, value: Any) -> dict[str, list[Any]]:
        if isinstance(value, nx.Graph) and not (value.is_directed() or value.is_multigraph()):
            names = {name for _, own in value.nodes(data=True) for name in own}
            if names and "label" not in names:
                raise traitlets.TraitError(
                    f"The nodes of {self.name} have the attributes {sorted(map(str, names))} but "
                    "no 'label'. Copy the one that holds the labels to that name."
                )
            labels = [label for _, label in value.nodes(data="label", default="C")]
            pairs = nx.convert_node_labels_to_integers(value).edges
            value = {"nodes": _on_a_circle(labels), "edges": pairs}
        try:
            nodes = [(float(x), float(y), str(label)) for x, y, label in value["nodes"]]
            edges = [[int(u), int(v)] for u, v in value["edges"]]
        except (TypeError, ValueError, LookupError) as error:
            raise traitlets.TraitError(
                f"{self.name} must be a simple undirected networkx graph, or a dict of 'nodes' "
                "(x, y, label) and 'edges' (pairs of indices)."
            ) from error
        if len(nodes) > MAX_NODES:
            problem = f"holds at most {MAX_NODES} nodes; got {len(nodes)}"
        elif not all(abs(x) <= 1 and abs(y) <= 1 for x, y, _ in nodes):
            problem = "must have its nodes' coordinates between −1 and 1"
        elif not all(0 <= min(edge) < max(edge) < len(nodes) for edge in edges):
            problem = "has an edge that does not join two different nodes"
        else:
            return {"nodes": [list(node) for node in nodes], "edges": edges}
        raise traitlets.TraitError(f"{self.name} {problem}.")


def _on_a_circle(labels: list[Any]) -> list[list[Any]]:
    angles = [math.pi * (7 / 6 + 2 * i / len(labels)) for i in range(len(labels))]
    return [
        [round(0.7 * math.cos(angle), 2), round(0.7 * math.sin(angle), 2), label]
        for angle, label in zip(angles, labels, strict=True)
    ]


def _as_networkx(state: dict[str, list[Any]]) -> Any:
    graph = nx.Graph()
    graph.add_nodes_from((i, {"label": label}) for i, (_, _, label) in enumerate(state["nodes"]))
    graph.add_edges_from(state["edges"])
    return graph


class TwoGraphs(Widget):
    """Two graphs to edit, their product G × H, and their common walks 1ᵀA×ⁿ1 of each length n.

    Parameters
    ----------
    first, second : networkx.Graph or dict, default ethylene oxide and ethanol
        G and H, with at most 6 nodes and no self-loop. A node's attribute ``label`` is read as
        text, and is "C" if missing. Each is held as a dict of "nodes", rows (x, y, label) in
        [−1, 1]², and "edges", pairs of indices.
    length : int, default 2
        The n whose count is read out, up to 8.
    decay : float, default 0.125
        λ in the geometric kernel Σ λⁿ 1ᵀA×ⁿ1, from 0.025 to 1.
    use_labels : bool, default True
        Whether two walks must read the same labels.
    tool : {"join", "relabel", "remove"}, default "join"
        What a tap on a node does. To join two nodes, or part them, tap one and then the other.

    Examples
    --------
    >>> import networkx as nx
    >>> TwoGraphs(second=nx.cycle_graph(6)).H.number_of_edges()
    6
    """

    _module = "two-graphs"

    first = _Graph("CCO", [[0, 1], [1, 2], [0, 2]])
    second = _Graph("CCO", [[0, 1], [1, 2]])
    length = integer(2, 0, 8)
    decay = Real(0.125, 0.025, 1)
    use_labels = flag(True)
    tool = choice("join", "relabel", "remove")

    @property
    def G(self) -> Any:
        """The first graph as it now stands, for the kernels of `svmcourse.kernels`."""
        return _as_networkx(self.first)

    @property
    def H(self) -> Any:
        """The second graph as it now stands."""
        return _as_networkx(self.second)
