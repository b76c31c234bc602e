"""TwoGraphs agrees with the package's walk kernels."""

import networkx as nx
import numpy as np
import pytest
from traitlets import TraitError

from svmcourse.kernels import GeometricWalk, Walk, product_graph
from svmcourse.widgets import TwoGraphs


@pytest.mark.parametrize("use_labels", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_two_graphs_count_the_package_s_walks(js, seed, use_labels):
    G, H = (nx.gnp_random_graph(size, 0.7, seed=seed) for size in (5, 6))
    for graph in (G, H):
        nx.set_node_attributes(graph, {v: "CCO"[(v + seed) % 3] for v in graph}, "label")
    widget = TwoGraphs(first=G, second=H)
    assert nx.is_isomorphic(widget.G, G, node_match=dict.__eq__)
    counts, total, limit = js(
        "math/graphs.js",
        """(m, G, H, labels) => { const { A } = m.product(G, H, labels);
            return [m.walkCounts(A, 8), m.geometricSum(A, 0.03), m.decayLimit(A)] }""",
        *(widget.first, widget.second, use_labels),
    )
    assert counts == [Walk(n, use_labels=use_labels)([G], [H]).item() for n in range(9)]
    assert total == pytest.approx(GeometricWalk(0.03, use_labels=use_labels)([G], [H]).item())
    A = nx.to_numpy_array(product_graph(G, H, use_labels=use_labels))
    assert limit == pytest.approx(1 / np.linalg.eigvalsh(A).max())


def test_two_graphs_are_edited_by_taps_and_keys(show):
    view = show(TwoGraphs(use_labels=False))
    nodes = view.marks(".svm-dot")
    for end in (3, 5):  # Closes the chain into a second triangle.
        view.page.mouse.click(*nodes[end])
    assert view.stats() == {
        "Common walks of length n": 144,
        "Geometric kernel": 18,
        "Limit of λ": 0.25,
    }
    view.press("Decay λ", *["ArrowRight"] * 5)
    assert view.stats()["Geometric kernel"] == np.inf and "diverges" in view.text()
    view.press("The graph G", "Delete")
    assert "6 nodes and 6 edges" in view.text()
    view.press("The graph G", "Space", "n", "Space", "Enter")
    assert "9 nodes and 0 edges" in view.text() and view.stats()["Limit of λ"] == np.inf
    view.root.get_by_label("Match labels").check()
    view.press("The graph G", "r")
    assert "3 nodes" in view.text()
    view.click("Reset")
    assert "9 nodes and 12 edges" in view.text()


def test_reset_drops_an_edge_that_was_begun(show):
    view = show(TwoGraphs())
    view.page.mouse.click(*view.marks(".svm-dot")[0])
    assert len(view.marks(".svm-gold:is(.svm-sheet *)")) == 1
    view.click("Reset")
    assert view.marks(".svm-gold:is(.svm-sheet *)") == []


def test_two_graphs_may_be_empty(show):
    assert show(TwoGraphs(first=nx.Graph())).stats()["Geometric kernel"] == 0


@pytest.mark.parametrize(
    ("graph", "phrase"),
    [
        (nx.path_graph(7), "at most 6 nodes"),
        (nx.DiGraph([(0, 1)]), "undirected"),
        (nx.Graph([(0, 0)]), "two different nodes"),
        ({"nodes": [[2, 0, "C"]], "edges": []}, "between"),
        ("CCO", "networkx graph"),
    ],
)
def test_two_graphs_refuse_what_they_cannot_show(graph, phrase):
    with pytest.raises(TraitError, match=phrase):
        TwoGraphs(first=graph)


def test_labels_under_another_attribute_are_not_taken_for_none():
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, "N", "element")
    with pytest.raises(TraitError, match=r"\['element'\] but no 'label'"):
        TwoGraphs(first=graph)
