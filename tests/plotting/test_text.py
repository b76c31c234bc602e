"""A class keeps its colour, and users' text is drawn as they wrote it."""

import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest

from svmcourse import SVC
from svmcourse import plotting as draw

pytestmark = pytest.mark.filterwarnings("error")

X = np.array([[0.0, 0], [1, 1], [2, 0]])


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def looks(ax):
    return [
        (dots.get_facecolor().tolist(), dots.get_paths()[0].vertices.tolist())
        for dots in ax.collections
    ]


def drawn(ax):
    """The runs of text in the figure. Maths comes apart into its letters."""
    with plt.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg := io.StringIO(), format="svg")
    texts = ElementTree.fromstring(svg.getvalue()).findall(".//{*}text")
    return [(text.text or "").lstrip("\N{ZERO WIDTH SPACE}") for text in texts]


@pytest.mark.parametrize("classes", [[0, 1], [False, True], [-1, 1], [0.0, 1.0], [0, 1, 2]])
def test_a_numbered_class_alone_looks_as_it_does_among_the_others(classes):
    together = looks(draw.plot_points(X[: len(classes)], classes))
    assert [looks(draw.plot_points(X[:1], [label]))[0] for label in classes] == together


def test_any_classes_keep_their_looks_once_all_are_named():
    together = looks(draw.plot_points(X, ["a", "b", "c"]))
    assert looks(draw.plot_points(X[:2], ["a", "c"], classes=["c", "b", "a"])) == together[::2]
    with pytest.raises(ValueError, match="not among the classes"):
        draw.plot_points(X[:1], ["d"], classes=["a", "b"])


@pytest.mark.parametrize("text", ["_other", "$5-$10", r"$x$ \$"])
def test_the_data_is_never_markup(text):
    y = [text, "z", "z"]
    for ax in (
        draw.plot_points(X, y),
        draw.plot_decision(SVC().fit(X, y), X, y, resolution=5),
        draw.plot_alpha([1, 1, 0], y),
        draw.plot_lift(np.eye(3), y),
    ):
        ax.legend()
        assert text in drawn(ax)
    graph = nx.Graph()
    graph.add_node(0, element=text)
    assert text in drawn(draw.plot_graph(graph, label="element"))
    assert text in drawn(draw.plot_gram(X @ X.T, y))
    assert text in drawn(draw.plot_points(pd.DataFrame(X, columns=[text, "b"])))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *((text, text) for text in ("$5-$10", "$$ in US$ or A$")),
        (r"\$5", "$5"),
        (r"$\|w\|$ at $5", None),
    ],
)
def test_a_caption_holds_maths_but_prices_are_not_maths(text, shown):
    for ax in (
        draw.plot_points(X[:1], names=[text]),
        draw.plot_matrix([[1]], rows=[text], colorbar=False),
        draw.plot_matrix([[1]], colorbar=text),
        draw.plot_arrow([0, 0], [1, 1], draw.panels(1)[0], text=text),
        draw.plot_lift(np.eye(3), [0, 1, 1], names=[text, "b", "c"]),
    ):
        assert shown in drawn(ax) if shown else text not in drawn(ax)


def test_a_panels_title_keeps_its_prices():
    (ax,) = draw.panels(["$5-$10"])
    assert "$5-$10" in drawn(ax)
