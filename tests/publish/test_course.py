"""Finding a course and its chapters."""

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish.course import Course, find_course, shipped_course

from .sample import write_course


def test_chapters_are_found_by_any_name(tmp_path):
    course = Course(write_course(tmp_path))
    names = [6, "6", "06", "06-hard-margin", "hard-margin", r"chapters\06-hard-margin.ipynb"]
    assert course.select(names) == [tmp_path / "chapters" / "06-hard-margin.ipynb"]
    with pytest.raises(CourseError, match='Did you mean "07-duality"'):
        course.chapter("dualty")
    with pytest.raises(CourseError, match=r'no chapter "60".*06-hard-margin, 07-duality'):
        course.chapter("60")


def test_the_course_around_us_comes_before_the_shipped_one(tmp_path, monkeypatch):
    write_course(tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine" / "chapters")
    assert find_course().root == tmp_path / "mine"
    monkeypatch.chdir(tmp_path)
    assert find_course() == shipped_course()
