"""The shipped plans resolve and fit their slots. Nothing here runs a notebook."""

import pytest

from svmcourse.publish.course import Course
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides._gaps import gaps
from svmcourse.publish.slides.duration import METHOD, deck_minutes
from svmcourse.publish.slides.lecture import assemble
from svmcourse.publish.slides.plan import named_plans, read_plan

from ..sample import ROOT

BOOK = Course(ROOT)
#: Each plan's meetings, their length, and the least share of it that the slides must fill.
SLOTS = {
    "lecture-90": (1, 90, 0.8),
    "session-3h": (1, 180, 0.8),
    "course-12-weeks": (12, 120, 0.25),
}


def test_every_plan_has_a_slot():
    assert named_plans(BOOK).keys() == SLOTS.keys()


@pytest.mark.parametrize("name", SLOTS)
def test_a_plan_fits_its_slot_with_time_for_questions(name):
    count, slot, least = SLOTS[name]
    meetings = read_plan(named_plans(BOOK)[name], BOOK)
    assert [meeting.minutes for meeting in meetings] == [slot] * count
    for meeting in meetings:
        minutes = deck_minutes(assemble(meeting, read_source))
        assert least * slot <= minutes <= 0.95 * slot, meeting.title


@pytest.mark.parametrize("name", SLOTS)
def test_no_slide_of_a_plan_lacks_what_it_builds_on(name):
    assert not list(gaps(read_plan(named_plans(BOOK)[name], BOOK), BOOK))


def test_the_lecture_closes_on_all_four_of_its_parts():
    (meeting,) = read_plan(named_plans(BOOK)["lecture-90"], BOOK)
    slides = assemble(meeting, read_source).slides
    closing = " ".join(plain(s.blocks[0].node) for s in slides if "Summary" in plain(s.title))
    assert all(word in closing for word in ("geometric margin", "dual", "hinge", "Gaussian"))
    assert "polynomial" not in closing


def test_the_course_teaches_every_chapter_once_and_in_order():
    meetings = read_plan(named_plans(BOOK)["course-12-weeks"], BOOK)
    taught = [path for meeting in meetings for path in meeting.notebooks]
    assert [path for path in taught if path not in BOOK.labs] == BOOK.chapters


def test_the_reference_states_the_method():
    assert METHOD in " ".join((ROOT / "docs/lectures.md").read_text(encoding="utf-8").split())
