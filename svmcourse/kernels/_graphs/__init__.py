"""Kernels on graphs."""

from ._counting import ShortestPath as ShortestPath
from ._counting import WeisfeilerLehman as WeisfeilerLehman
from ._product import product_graph as product_graph
from ._walks import GeometricWalk as GeometricWalk
from ._walks import RandomWalk as RandomWalk
from ._walks import Walk as Walk
