"""Titles, sections, tags and nbgrader's marks."""

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook._files import read_notebook, tags
from svmcourse.publish.notebook.lesson import slug

from ..sample import code, lesson_of, markdown, write_notebook


@pytest.mark.parametrize(
    ("texts", "title", "sections"),
    [
        (["**My title**", "# Setup", "Text.", "# Method"], "My title", ["setup", "method"]),
        (["Some words.", "# Setup", "# Method"], "mine", ["setup", "method"]),
        (["# Mine\n\n## Loading\n\n# Results"], "Mine", ["loading", "results"]),
        (["![logo](a.png)", "# Mine", "# Results"], "Mine", ["results"]),
        (["Course of 2027", "# Mine", "## A"], "Mine", ["a"]),
        (["## A", "One.", "Two.", "Three.", "# Exercises"], "A", ["exercises"]),
        (["<center><h1>Mine</h1></center>", "<h2>A b</h2>\n\nA b\n---"], "Mine", ["a-b", "a-b-2"]),
        (["```\n# no\n```", "## Only"], "mine", ["only"]),
    ],
)
def test_title_and_sections(texts, title, sections):
    lesson = lesson_of(*map(markdown, texts))
    assert (plain(lesson.title), list(lesson.sections)) == (title, ["opening", *sections])


def test_a_section_id_does_not_depend_on_how_accents_are_composed():
    assert slug("Re\u0301sume\u0301 du cours") == slug("Résumé du cours") == "résumé-du-cours"


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("Solution", "solution"),
        ("solutions", "solution"),
        ("remove_cell", "remove-cell"),
        ("Remove Input", "remove-input"),
        ("resolution", "resolution"),
        ("raises-exception", "raises-exception"),
    ],
)
def test_a_tag_is_read_however_it_is_spelt(tmp_path, given, meant):
    path = write_notebook(tmp_path / "mine.ipynb", code("1", given))
    assert tags(read_notebook(path).cells[0]) == {meant}


@pytest.mark.parametrize(
    "tag",
    [
        *("soluton", "solution-2", "Answer", "remove-cel", "slideonly", "hide", "to_remove"),
        *("teacher", "Correction", "réponse"),
    ],
)
def test_a_tag_that_fails_to_hide_its_cell_is_refused(tmp_path, tag):
    with pytest.raises(CourseError, match=f'mine.ipynb, cell 1 has the tag "{tag}"'):
        read_notebook(write_notebook(tmp_path / "mine.ipynb", code("1", tag)))


@pytest.mark.parametrize(
    ("cell", "public"),
    [
        (
            code("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\nf"),
            "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()\nf",
        ),
        (code("a\n### BEGIN HIDDEN TESTS\nb\n### END HIDDEN TESTS"), "a"),
        (markdown("Why?\n=== BEGIN MARK SCHEME ===\nOne mark.\n=== END MARK SCHEME ==="), "Why?"),
        (markdown("**BEGIN SOLUTION** (2 points)\n42\n**END SOLUTION**"), "YOUR ANSWER HERE"),
        (markdown("Because.", nbgrader={"solution": True}), "YOUR ANSWER HERE"),
        (markdown("Write `### BEGIN SOLUTION` there."), "Write `### BEGIN SOLUTION` there."),
    ],
)
def test_what_nbgrader_would_keep_from_students_is_cut(cell, public):
    assert lesson_of(cell).cells[0].source == public


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (code("### BEGIN SOLUTION\n1"), 'cell 1 has "BEGIN SOLUTION" without "END SOLUTION"'),
        (code("1\n### END SOLUTION"), 'cell 1 has "END SOLUTION" without "BEGIN SOLUTION"'),
        (code("1", slideshow={"slide_type": "note"}), 'cell 1 has the slide type "note"'),
    ],
)
def test_a_mark_that_cannot_be_followed_is_refused(cell, message):
    with pytest.raises(CourseError, match=message):
        lesson_of(cell)
