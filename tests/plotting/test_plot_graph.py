"""A drawn graph has the nodes, labels and edges of the graph."""

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

from svmcourse import plotting as draw
from svmcourse.datasets import load_mutag


@pytest.fixture
def ax():
    return Figure().subplots()


def test_a_molecule_keeps_its_atoms_and_bonds(ax):
    molecule = load_mutag().data[0]
    draw.plot_graph(molecule, ax)
    assert [text.get_text() for text in ax.texts] == [a for _, a in molecule.nodes(data="label")]
    node_at = {tuple(text.get_position()): v for text, v in zip(ax.texts, molecule, strict=True)}
    drawn = [
        tuple(node_at[tuple(end)] for end in ends) for ends in ax.collections[0].get_segments()
    ]
    assert drawn == list(molecule.edges)


def test_positions_and_colours_are_obeyed(ax):
    graph = nx.path_graph("ab")
    graph.nodes["a"]["label"] = 7
    draw.plot_graph(graph, ax, positions={"a": (0, 1), "b": (2, 3)}, colors={"7": "red"})
    assert np.array_equal(ax.collections[0].get_segments(), [[[0, 1], [2, 3]]])
    assert [line.get_color() for line in ax.lines] == ["red", draw.INK]


@pytest.mark.parametrize("size", [0, 1, 3])
def test_graphs_without_edges(ax, size):
    assert len(draw.plot_graph(nx.empty_graph(size), ax).lines) == size


def test_what_cannot_be_drawn_is_explained(ax):
    with pytest.raises(TypeError, match="one networkx graph"):
        draw.plot_graph([nx.path_graph(2)], ax)
    with pytest.raises(ValueError, match="lacks 1"):
        draw.plot_graph(nx.path_graph(2), ax, positions={0: (0, 0)})


def test_loops_and_directions_are_drawn(ax):
    draw.plot_graph(nx.DiGraph([(0, 1), (1, 1)]), ax, positions={0: (0, 0), 1: (2, 1)})
    assert [line.get_xydata().tolist() for line in ax.lines if line.get_gid()] == [[[2, 1]]]
    assert (ax.texts[0].xyann, ax.texts[0].xy) == ((0, 0), (2, 1))
