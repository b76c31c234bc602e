"""Kernels on vectors, strings and graphs, with one algebra for all of them."""

from . import _algebra as _algebra  # enters the rules behind the operators of Kernel
from ._base import Kernel
from ._centring import Moved as Moved
from ._function import MatrixFunction as MatrixFunction
from ._function import from_function
from ._graphs import GeometricWalk, RandomWalk, ShortestPath, Walk, WeisfeilerLehman, product_graph
from ._strings import Spectrum, Subsequence, WeightedDegree
from ._validity import KernelCheck, check_kernel
from ._vector import Bilinear, Gaussian, Laplacian, Linear, Polynomial, Sigmoid

__all__ = [
    "Bilinear",
    "Gaussian",
    "GeometricWalk",
    "Kernel",
    "KernelCheck",
    "Laplacian",
    "Linear",
    "Polynomial",
    "RandomWalk",
    "ShortestPath",
    "Sigmoid",
    "Spectrum",
    "Subsequence",
    "Walk",
    "WeightedDegree",
    "WeisfeilerLehman",
    "check_kernel",
    "from_function",
    "product_graph",
]
