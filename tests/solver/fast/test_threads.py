"""Sharing a loop among threads."""

import pytest

from svmcourse.solver.fast import _threads


def test_pieces_cover_the_range_once_and_pass_errors_on(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(_threads, "_cores", lambda: 2)
    seen = []
    _threads.in_pieces(lambda start, stop: seen.extend(range(start, stop)), 1001, 1e9)
    assert sorted(seen) == list(range(1001))
    with pytest.raises(ZeroDivisionError):
        _threads.in_pieces(lambda start, _: 1 / start, 1001, 1e9)
