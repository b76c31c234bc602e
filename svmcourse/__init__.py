"""Support vector machines and kernel methods: the library of the course."""

from . import kernels, solver
from .models import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM, Perceptron
from .solver import NotSeparableError

__version__ = "0.1.0"

__all__ = [
    "SVC",
    "SVR",
    "KernelPCA",
    "KernelRidge",
    "NotSeparableError",
    "OneClassSVM",
    "Perceptron",
    "kernels",
    "solver",
]
