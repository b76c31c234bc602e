"""Lift separates what its feature map can, and turns by key, mouse and finger."""

from svmcourse.widgets import Lift


def test_lift_turns_and_explains_its_failure(show):
    view = show(Lift(feature_map="monomials"))
    before = view.marks(".svm-dot")
    view.press("The lifted points", "ArrowLeft")
    assert view.marks(".svm-dot") != before
    view.press("Off centre", "End")
    assert "x and −x" in view.text()
    assert view.stats()["Errors"] > 0


def test_only_the_inhomogeneous_lift_separates_off_centre(js):
    verdicts = js(
        "math/lift.js",
        """m => Object.values(m.FEATURE_MAPS).map(phi => [0, 0.2, 0.5, 1.2].map(offset =>
            m.bestPlane(m.discAndRing(offset), phi).separable))""",
    )
    assert verdicts == [[True] * 4, [True, True, False, False]]


def test_a_finger_tilts_the_view_as_the_mouse_does(show):
    def tilted(gesture):
        view = show(Lift(), width=359)
        box = view.root.locator(".svm-orbit").bounding_box()
        before = view.marks(".svm-dot")
        getattr(view, gesture)((round(box["x"]) + 150, round(box["y"]) + 100), (0, 60))
        assert view.marks(".svm-dot") != before
        return [round(y) for _, y in view.marks(".svm-dot")]

    assert tilted("swipe") == tilted("drag")
