"""The tables of durations on the lecturers' page."""

from svmcourse.publish.course import Course
from svmcourse.publish.site._timings import chapter_table, plan_table

from ..sample import markdown, write_notebook


def test_the_timings_come_from_the_notebooks(tmp_path):
    box = "> **Objectives.** Prepare for chapter 11. You need chapters\n> 5 and 6."
    write_notebook(tmp_path / "chapters" / "07-dual.ipynb", markdown(f"# 7. Dual\n\n{box}"))
    (tmp_path / "_toc.yml").write_text("root: chapters/07-dual")
    rows = list(chapter_table(Course(tmp_path), {"chapters/07-dual"}))
    assert rows[2] == "| [7. Dual](../slides/07-dual.html) | 2 | 2 | 5, 6 |"
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans" / "own.yml").write_text("title: Own\nminutes: 30\ncontent: 7")
    rows = list(plan_table(Course(tmp_path), ["own", "lecture-90"], set()))
    assert rows[2] == "| Own | 7 | 2 | 2 | 30 |"
    assert "`lecture-90` does not match" in rows[-1]
