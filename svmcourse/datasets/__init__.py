"""Distributions with a known Bayes classifier, real data that loads offline, and your tables."""

from ._distribution import Distribution
from ._generators import Checkerboard, ClusterMixture, Corridor, DiscAndRing, Moons, TwoGaussians
from ._real import (
    Dataset,
    load_breast_cancer,
    load_electricity,
    load_faces,
    load_health_insurance,
    load_mnist,
    load_mutag,
    load_reuters,
    load_splice,
)
from ._table import load_table

__all__ = [
    "Checkerboard",
    "ClusterMixture",
    "Corridor",
    "Dataset",
    "DiscAndRing",
    "Distribution",
    "Moons",
    "TwoGaussians",
    "load_breast_cancer",
    "load_electricity",
    "load_faces",
    "load_health_insurance",
    "load_mnist",
    "load_mutag",
    "load_reuters",
    "load_splice",
    "load_table",
]
