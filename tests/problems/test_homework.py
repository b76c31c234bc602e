"""Each student's sheet is different, and depends on no other student."""

from dataclasses import replace

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.problems import Homework, Student, _homework, make_sheet

CLASS = [Student("Sam Lee", str(number)) for number in range(60)]


def codes(homework):
    return {sheet.student: sheet.code for sheet in homework.sheets}


def test_a_count_deals_everyone_the_same_kinds_and_marks():
    model = make_sheet(1, kinds=["cover", "kernel-or-not", "tube"], count=4)
    sheets = Homework(model, CLASS[:12], {}).sheets
    shapes = [[(k, [s.marks for s in p.steps]) for k, p in sheet.problems] for sheet in sheets]
    assert shapes == [shapes[0]] * 12
    assert [kind for kind, _ in shapes[0]] == [kind for kind, _ in model.problems]


def test_few_variants_are_shared_out_and_a_newcomer_changes_no_sheet():
    model = make_sheet(1, kinds=["bandwidth"])
    first = Homework(model, CLASS[30:], {})
    assert any(first.draws.values())  # Some first draws did collide.
    assert codes(Homework(model, CLASS[:29:-1], {})) == codes(first)
    later = codes(Homework(model, CLASS[:-5], first.draws))
    assert len(set((codes(first) | later).values())) == 60
    assert all(later[student] == codes(first)[student] for student in CLASS[30:-5])


def test_a_sheet_depends_on_the_seed_and_the_identifier_alone():
    """A class's seed gives the same numbers in every release, so never update these."""
    model = make_sheet(1, version=1, kinds=["cover"])
    (alone,) = Homework(model, [Student("Samuel Lee", "7")], {}).sheets
    assert alone.problems[0][1].setting == (
        "Take $m = 10$ points in general position in $\\mathbb R^2$.",
    )
    assert codes(Homework(model, CLASS[:9], {}))[CLASS[7]] == alone.code
    assert codes(Homework(replace(model, seed=2), CLASS[7:8], {}))[CLASS[7]] != alone.code


def test_too_few_variants_are_refused(monkeypatch):
    monkeypatch.setattr(_homework, "_MOST_DRAWS", 20)
    with pytest.raises(CourseError, match=r"\(bandwidth\) have too few variants.* 200 are needed"):
        Homework(make_sheet(1, kinds=["bandwidth"]), [Student("Sam Lee")] * 200, {})


def test_a_wrong_key_is_refused():
    homework = Homework(make_sheet(1, kinds=["cover"]), CLASS[:1], {})
    ((kind, problem),) = homework.sheets[0].problems
    wrong = [(kind, replace(problem, checks=lambda: [("the count", 1, 2)]))]
    with pytest.raises(CourseError, match="disagrees with the package on the count"):
        homework.verify(replace(homework.sheets[0], problems=wrong))
