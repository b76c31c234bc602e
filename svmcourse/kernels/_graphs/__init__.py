"""Kernels on graphs."""

from ._counting import ShortestPath, WeisfeilerLehman
from ._product import product_graph
from ._walks import GeometricWalk, RandomWalk, Walk

__all__ = [
    "GeometricWalk",
    "RandomWalk",
    "ShortestPath",
    "Walk",
    "WeisfeilerLehman",
    "product_graph",
]
