from svmcourse.widgets import Lift


def test_a_finger_tilts_the_view_as_the_mouse_does(show):
    def tilted(gesture):
        view = show(Lift(), width=359)
        box = view.root.locator(".svm-orbit").bounding_box()
        before = view.marks(".svm-dot")
        getattr(view, gesture)((round(box["x"]) + 150, round(box["y"]) + 100), (0, 60))
        assert view.marks(".svm-dot") != before
        return [round(y) for _, y in view.marks(".svm-dot")]

    assert tilted("swipe") == tilted("drag")
