"""What string and graph kernels share: X and Z are encoded together, so their symbols agree."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Sequence
from numbers import Number
from typing import Any

import numpy as np

from .._utils.samples import Array, Samples
from ._base import Kernel


class StructuredKernel(Kernel, domain="objects"):
    """A kernel that encodes all its samples at once, then computes on the encoding."""

    @abstractmethod
    def _checked(self, sample: Any, name: str) -> Any:
        """Return one sample, or raise an error that names it."""

    @abstractmethod
    def _encode(self, samples: list[Any]) -> Any:
        """Turn checked samples into arrays."""

    @abstractmethod
    def _gram(self, encoded: Any, split: int | None) -> Array:
        """All the samples against themselves, or those before ``split`` against the rest."""

    @abstractmethod
    def _diagonal(self, encoded: Any) -> Array:
        """Each sample against itself."""

    def _all_checked(self, X: Samples, name: str) -> list[Any]:
        return [self._checked(x, f"{name}[{i}]") for i, x in enumerate(X)]

    def evaluate(self, X: Samples, Z: Samples) -> Array:
        samples = self._all_checked(X, "X")
        if Z is X:
            return self._gram(self._encode(samples), None)
        return self._gram(self._encode(samples + self._all_checked(Z, "Z")), len(samples))

    def evaluate_diag(self, X: Samples) -> Array:
        return self._diagonal(self._encode(self._all_checked(X, "X")))


def sides(values: Any, split: int | None) -> tuple[Any, Any]:
    """Divide one entry a sample between the rows and the columns of the kernel matrix."""
    return (values, values) if split is None else (values[:split], values[split:])


def check_comparable(distinct: Collection[Hashable], samples: Sequence[Any], name: str) -> None:
    """Refuse symbols that differ by their type alone: nothing in 6, 7, 8 matches "6", "7", "8".

    ``distinct`` holds the symbols of all the ``samples``. Types may mix if they do so within a
    sample, and no two symbols are written alike.
    """
    examples = {_kind(type(symbol)): symbol for symbol in distinct}
    if len(examples) < 2:
        return
    written = {str(symbol): symbol for symbol in distinct}
    twins = [(a, b) for a in distinct if _kind(type(a)) is not _kind(type(b := written[str(a)]))]
    if twins or all(len(set(map(_kind, map(type, sample)))) < 2 for sample in samples):
        a, b, *_ = twins[0] if twins else examples.values()
        raise ValueError(
            f"Some {name} are of type {type(a).__name__}, such as {a!r}, and others of type "
            f"{type(b).__name__}, such as {b!r}, so they cannot match. Convert them to one type, "
            "in the training samples and in the new ones."
        )


def _kind(cls: type) -> type:
    if issubclass(cls, Number | np.bool_):
        return Number
    return next((base for base in (str, bytes, tuple) if issubclass(cls, base)), cls)


def check_listable(size: int) -> None:
    """Stop an explicit feature map before it fills the memory."""
    if size > 1_000_000:
        raise ValueError(
            "This feature map has too many entries to list (over a million). "
            "Call the kernel instead: it does not need them."
        )
