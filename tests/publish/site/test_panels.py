"""Stacking a figure's panels for a narrow screen."""

import pytest
from matplotlib.figure import Figure

from svmcourse.publish.site._panels import stack_panels


def grid(rows, columns, **options):
    figure = Figure(figsize=(9.2, 3 * rows), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def stacked(figure):
    assert stack_panels(figure)
    figure.draw_without_rendering()
    assert figure.get_tightbbox().width < 5


@pytest.mark.parametrize(("rows", "columns", "left"), [(1, 2, 1), (1, 3, 1), (2, 2, 1), (2, 4, 2)])
def test_panels_keep_their_reading_order(rows, columns, left):
    figure, axes = grid(rows, columns)
    stacked(figure)
    corners = [(-round(ax.get_position().y0, 3), round(ax.get_position().x0, 3)) for ax in axes]
    assert corners == sorted(set(corners)) and len({x for _, x in corners}) == left


def test_a_shared_scale_is_repeated_on_each_panel():
    figure, axes = grid(1, 3, sharey=True)
    axes[0].set_yticks([0, 1], ["ridge", "lasso"])
    axes[0].set_ylabel("method")
    stacked(figure)
    for ax in axes:
        assert [label.get_text() for label in ax.get_yticklabels()] == ["ridge", "lasso"]
        assert ax.get_ylabel() == "method"


def test_twins_colour_bars_legends_and_titles_come_along():
    figure, (first, second) = grid(1, 2)
    twin = first.twinx()
    for number in range(6):
        twin.plot([0, number], label=f"the curve numbered {number}")
    bar = figure.colorbar(second.imshow([[0, 1]], aspect="auto"))
    figure.legend(loc="outside lower center", ncols=6)
    figure.suptitle("A title that is much too long to stand on one line of a narrow figure")
    stacked(figure)
    assert twin.get_position().bounds == first.get_position().bounds
    assert bar.ax.get_position().y1 < first.get_position().y0
    assert len(figure.legends[0].get_texts()) == 6


@pytest.mark.parametrize(
    "place",
    [
        lambda figure: figure.text(0.5, 0.5, "becomes"),
        lambda figure: figure.add_axes((0.4, 0.4, 0.2, 0.2)),
        lambda figure: figure.add_subplot(figure.axes[0].get_gridspec()[0, :]),
        lambda figure: figure.figimage([[0, 1]]),
    ],
)
def test_a_layout_made_by_hand_is_left_alone(place):
    figure, _ = grid(1, 2)
    place(figure)
    assert not stack_panels(figure)
