"""SoftMargin shows the course's worked values."""

from svmcourse.widgets import SoftMargin


def test_soft_margin_counts_the_three_kinds(show):
    points = [(x - 2, 0, y) for x, y in [(0, -1), (4, 1), (1, 1), (2, -1), (5, 1)]]
    assert list(show(SoftMargin(points=points)).stats().values()) == [1, 2, 2, 2, 2.5, 2.63]
