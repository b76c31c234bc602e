"""The shipped plans resolve and fit their slots. Nothing here runs a notebook."""

import re
import shlex

import pytest

from svmcourse.cli import _parser
from svmcourse.publish.course import Course
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.site._timings import chapter_table, plan_table
from svmcourse.publish.slides.duration import METHOD, deck_minutes
from svmcourse.publish.slides.lecture import assemble
from svmcourse.publish.slides.plan import named_plans, read_plan

from ..sample import ROOT, markdown, write_notebook

BOOK = Course(ROOT)
#: Each plan's meetings, their length, and the least share of it that the slides must fill.
SLOTS = {
    "lecture-90": (1, 90, 0.8),
    "session-3h": (1, 165, 0.8),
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


def test_the_course_teaches_every_chapter_once_and_in_order():
    meetings = read_plan(named_plans(BOOK)["course-12-weeks"], BOOK)
    assert [part.path for meeting in meetings for part in meeting.parts] == BOOK.chapters


def test_the_timings_come_from_the_notebooks(tmp_path):
    box = "> **Objectives.** Prepare for chapter 11. You need chapters\n> 5 and 6."
    write_notebook(tmp_path / "chapters" / "07-dual.ipynb", markdown(f"# 7. Dual\n\n{box}"))
    (tmp_path / "_toc.yml").write_text("root: chapters/07-dual")
    rows = list(chapter_table(Course(tmp_path), {"chapters/07-dual"}))
    assert rows[2] == "| [7. Dual](../slides/07-dual.html) | 2 | 2 | 5, 6 |"
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans" / "own.yml").write_text("title: Own\nminutes: 30\ncontent: 7")
    rows = list(plan_table(Course(tmp_path), ["own", "lecture-90"]))
    assert rows[2] == "| Own | 7 | 2 | 2 | 30 |"
    assert "`lecture-90` does not match" in rows[-1]


@pytest.mark.parametrize("page", ["appendices/lecturers.md", "docs/lectures.md"])
def test_the_documented_commands_parse(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    commands = re.findall(r"^svmcourse (.*)", text, re.MULTILINE)
    assert commands
    for command in commands:
        assert _parser().parse_args(shlex.split(command, comments=True)).run


def test_the_reference_states_the_method():
    assert METHOD in " ".join((ROOT / "docs/lectures.md").read_text(encoding="utf-8").split())
