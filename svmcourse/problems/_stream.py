"""Random choices that depend on nothing but SHA-256, so that they are the same for ever."""

import hashlib
import json
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
Point = tuple[int, int]


class Stream:
    """An endless sequence of choices, named by its arguments."""

    def __init__(self, *name: int | str) -> None:
        self._name = json.dumps(name)
        self._drawn = 0

    def integer(self, low: int, high: int) -> int:
        """An integer from low to high, both included."""
        self._drawn += 1
        digest = hashlib.sha256(f"{self._name}{self._drawn}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def sample(self, options: Iterable[T], size: int) -> list[T]:
        """Options drawn without replacement."""
        pool = list(options)
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(size)]

    def choice(self, options: Iterable[T]) -> T:
        return self.sample(options, 1)[0]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        pool = list(options)
        return self.sample(pool, len(pool))

    def sign(self) -> int:
        return self.choice((-1, 1))

    def point(self, low: int, high: int) -> Point:
        return self.integer(low, high), self.integer(low, high)
