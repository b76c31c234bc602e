"""The name under which pickles of release 0.1.0 look for the walk kernels."""

from ._graphs import GeometricWalk, RandomWalk, Walk

__all__ = ["GeometricWalk", "RandomWalk", "Walk"]
