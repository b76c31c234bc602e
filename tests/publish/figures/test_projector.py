"""A figure restyled for a projector."""

import pytest
from matplotlib.figure import Figure

from svmcourse.publish.figures._projector import for_projector


def test_text_grows_only_until_labels_would_collide():
    figure = Figure(figsize=(6, 2), layout="constrained")
    left, right = (
        axes.set_title("A title that fills most of a panel") for axes in figure.subplots(1, 2)
    )
    (line,) = figure.axes[0].plot([0, 1], linewidth=1)
    for_projector(figure)
    figure.draw_without_rendering()
    assert line.get_linewidth() > 1.4
    assert not left.get_window_extent().overlaps(right.get_window_extent())


@pytest.mark.parametrize(("gap", "grows"), [(5, False), (150, True)])
def test_a_legend_grows_unless_it_would_hide_a_curve(gap, grows):
    figure = Figure(figsize=(6, 3))
    axes = figure.subplots()
    axes.plot([0, 1], [0, 0], label="a rather long entry")
    legend = axes.legend(loc="upper left", fontsize=10)
    figure.draw_without_rendering()
    beside = axes.transData.inverted().transform((legend.get_window_extent().x1 + gap, 0))[0]
    axes.axvline(beside)
    for_projector(figure)
    assert (legend.get_texts()[0].get_fontsize() > 11) == grows
    assert axes.get_xticklabels()[0].get_fontsize() > 13
