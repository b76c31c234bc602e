"""Checking strings and token sequences, and turning their letters into numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any
from unicodedata import normalize

import numpy as np

from .._structured import check_comparable

Text = str | tuple[Any, ...]


def as_text(sample: Any, name: str) -> Text:
    """Return one sample as a string or a tuple of tokens, or raise."""
    if isinstance(sample, str):
        return sample
    if isinstance(sample, bytes | bytearray):
        raise ValueError(f"{name} is of type bytes; decode it to a string first.")
    if not (isinstance(sample, Sequence) or (isinstance(sample, np.ndarray) and sample.ndim == 1)):
        raise ValueError(
            f"A string kernel needs strings or lists of tokens, but {name} is of type "
            f"{type(sample).__name__}."
        )
    tokens = tuple(sample.tolist() if isinstance(sample, np.ndarray) else sample)
    for kind in set(map(type, tokens)):
        if not issubclass(kind, str | Integral):
            raise ValueError(
                f"A string kernel needs tokens that are strings or integers, but {name} holds a "
                f"{kind.__name__}."
            )
    if isinstance(sample, np.ndarray) and sample.dtype.kind in "OUT" and _has_phrase(tokens):
        raise ValueError(
            f"{name} is a row of a table of texts, whose every cell would count as one token. Join "
            "the columns, or give each a kernel with .on(column). If the cells are tokens, "
            "pass lists."
        )
    return tokens


def composed(text: Text) -> Text:
    """Write a string, or each token, in Unicode's form NFC, in which "é" is one letter."""
    if isinstance(text, str):
        return normalize("NFC", text)
    forms = {t: normalize("NFC", t) for t in set(text) if isinstance(t, str) and not t.isascii()}
    return tuple(map(forms.get, text, text)) if forms else text


def _has_phrase(tokens: tuple[Any, ...]) -> bool:
    return any(isinstance(token, str) and " " in token.strip() for token in set(tokens))


@dataclass(frozen=True)
class Encoded:
    """Strings laid end to end: string i is ``letters[starts[i]:starts[i + 1]]``."""

    letters: np.ndarray
    starts: np.ndarray
    alphabet: int

    @classmethod
    def of(cls, texts: Sequence[Text]) -> Encoded:
        """Number the distinct letters or tokens of the texts 0, 1, …"""
        strings = [text for text in texts if isinstance(text, str)]
        if len(strings) == len(texts):
            raw = "".join(strings).encode("utf-32-le", "surrogatepass")
            points = np.frombuffer(raw, dtype="<u4")
            letters = (np.cumsum(np.bincount(points) > 0) - 1)[points]
        elif any(strings):
            raise ValueError(
                "Some samples are strings and others are lists of tokens. Split all or none: "
                "a string is read letter by letter."
            )
        else:
            numbers: dict[Any, int] = {}
            letters = np.array([numbers.setdefault(token, len(numbers)) for token in chain(*texts)])
            check_comparable(numbers, texts, "tokens")
        starts = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        return cls(letters.astype(np.int32), starts, int(letters.max(initial=-1)) + 1)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def padded(self, rows: np.ndarray, fill: int) -> np.ndarray:
        """The chosen strings as the columns of a matrix, filled out to the longest."""
        begin, end = self.starts[rows], self.starts[rows + 1]
        index = begin + np.arange((end - begin).max(initial=0))[:, None]
        return np.where(index < end, self.letters.take(index, mode="clip"), np.int32(fill))
