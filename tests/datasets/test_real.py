"""The real data sets hold what their notice says."""

import sys
from importlib.resources import files

import networkx as nx
import numpy as np
import pytest

from svmcourse import datasets


@pytest.mark.parametrize(
    ("load", "counts", "author"),
    [
        (datasets.load_mnist, [500] * 10, "LeCun"),
        (datasets.load_breast_cancer, [212, 357], "Wolberg"),
        (datasets.load_health_insurance, [3657, 1816], "RAND"),
        (datasets.load_faces, [100, 100], "Huang"),
        (lambda: datasets.load_splice(drop_duplicates=False), [767, 768, 1655], "Towell"),
        (lambda: datasets.load_reuters(drop_duplicates=False), [1451, 103], "Lewis"),
        (
            lambda: datasets.load_reuters("test", topic="corn", drop_duplicates=False),
            [580, 24],
            "Reuters-21578",
        ),
        (datasets.load_mutag, [63, 125], "Debnath"),
    ],
)
def test_class_counts_and_credit(load, counts, author):
    sample = load()
    assert np.bincount(sample.target).tolist() == counts
    assert len(sample.data) == sum(counts)
    assert len(sample.names) == len(counts)
    assert author in sample.credit
    assert sample.terms and sample.description


def test_no_row_occurs_twice():
    for load in (datasets.load_mnist, datasets.load_breast_cancer, datasets.load_faces):
        rows = load().data
        assert len({row.tobytes() for row in rows}) == len(rows)
    sequences = datasets.load_splice().data
    assert len(set(sequences)) == len(sequences) == 3005
    stories = [*datasets.load_reuters("train").data, *datasets.load_reuters("test").data]
    assert len(set(stories)) == len(stories) == 1549 + 602


def test_splice_labels_follow_the_gt_ag_rule():
    splice = datasets.load_splice()
    assert {len(sequence) for sequence in splice.data} == {60}
    assert np.mean([s[30:32] == "GT" for s in splice.data[splice.target == 0]]) > 0.98
    assert np.mean([s[28:30] == "AG" for s in splice.data[splice.target == 1]]) > 0.98


def test_reuters_labels_match_the_stories():
    news = datasets.load_reuters()
    wheat = np.array(["wheat" in story.lower() for story in news.data])
    assert news.target[wheat].mean() > 0.9 > 0.1 > news.target[~wheat].mean()
    assert "research purposes only" in news.terms


def test_molecules_are_distinct_connected_nitro_compounds():
    molecules = datasets.load_mutag().data
    assert sum(len(g) for g in molecules) == 3371
    assert sum(g.number_of_edges() for g in molecules) == 3721
    for g in molecules:
        assert nx.is_connected(g)
        assert {"N", "O"} <= set(nx.get_node_attributes(g, "label").values())
    hashes = {nx.weisfeiler_lehman_graph_hash(g, "bond", "label", 8) for g in molecules}
    assert len(hashes) == 188


def test_electricity_demand_falls_at_weekends():
    demand = datasets.load_electricity()
    weekday = np.is_busday(demand.data.astype("datetime64[D]"))
    assert demand.target[:2].tolist() == [22262, 21756]
    assert demand.target[~weekday].max() < demand.target[weekday].reshape(-1, 48).max(axis=1).min()


def test_the_insurance_table_keeps_its_missing_values_and_holds_each_person_once():
    people = datasets.load_health_insurance()
    columns = dict(zip(people.feature_names, people.data.T, strict=True))
    assert len(set(columns["person"])) == 5473
    assert [name for name in columns if np.isnan(columns[name]).any()] == ["general_health"]
    assert np.isnan(columns["general_health"][columns["site"] == 1]).all()
    # In the source, person 125024 makes 0 visits and then 2, and person 125025 makes 0 and 0.
    assert columns["person"][:2].tolist() == [125024, 125025]
    assert (columns["visits"][:2].tolist(), people.target[:2].tolist()) == ([0, 0], [0, 1])


def test_extracts_are_small():
    folder = files("svmcourse.datasets") / "data"
    assert sum(len(file.read_bytes()) for file in folder.iterdir()) < 4_000_000


def test_errors_name_the_cause(monkeypatch):
    with pytest.raises(ValueError, match="subset"):
        datasets.load_reuters("all")
    with pytest.raises(ValueError, match="topic"):
        datasets.load_reuters(topic="oil")
    monkeypatch.setitem(sys.modules, "skimage.data", None)
    with pytest.raises(ImportError, match="pip install scikit-image"):
        datasets.load_faces()
