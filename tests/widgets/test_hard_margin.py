"""BeatTheMargin and DualView show the course's worked values."""

import pytest

from svmcourse.widgets import BeatTheMargin, DualView


@pytest.mark.parametrize("handles", [[(0, 1.5), (1.5, 0)], [(1.5, 0), (0, 1.5)]])
def test_the_optimal_line_has_the_whole_margin(show, handles):
    shown = show(BeatTheMargin(handles=handles, reveal=True)).stats()
    assert shown == {
        "Your margin": 1.061,
        "Share of the maximum": "100.0%",
        "Maximum margin": 1.061,
    }


def test_a_line_that_misclassifies_has_a_negative_margin(show):
    view = show(BeatTheMargin(handles=[(1.25, 0), (1.25, 3)]))
    assert view.stats()["Your margin"] == -0.25
    assert "misclassifies 1 point," in view.text()


def test_coincident_handles_are_explained(show):
    assert "apart" in show(BeatTheMargin(handles=[(1, 1), (1, 1)])).text()


def test_dual_view_of_the_worked_example(show):
    view = show(DualView())
    shown = view.stats()
    assert shown["Primal ½‖w‖²"] == shown["Dual value"] == 0.4444
    assert (shown["w"], shown["b"], shown["Hull distance 2ρ"]) == ("(0.667, 0.667)", -1, 2.121)
    assert "α₁ = 0.222, α₂ = 0.222, α₄ = 0.444;" in " ".join(view.text().split())

    first, second, *_ = view.marks(".svm-pos.svm-dot")
    origin, *_ = view.marks(".svm-neg.svm-dot")
    middle = [(u + v) / 2 for u, v in zip(first, second, strict=True)]
    assert view.marks(".svm-accent.svm-dot") == [
        pytest.approx(at, abs=0.2) for at in (middle, origin)
    ]
    view.drag(origin, (second[0] - origin[0], first[1] - origin[1]))
    assert view.stats()["Dual value"] == "unbounded"


def test_the_best_line_is_revealed_with_the_points_that_hold_it(show):
    view = show(BeatTheMargin(reveal=True))
    first, second, _, origin, *_ = view.marks(".svm-dot")
    assert view.marks(".svm-accent[d*=a]") == [first, second, origin]
