"""A chapter's student copy explains its tools, links to its solutions and keeps its progress."""

import re
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from svmcourse._utils.errors import CourseError
from svmcourse.cli import main
from svmcourse.exercises import _session
from svmcourse.publish.notebook.student import student_files

from ..sample import ROOT, code, markdown, write_notebook

NAME = "06-hard-margin.ipynb"
BESIDE = ["solutions/06-hard-margin-6.1.ipynb", "solutions/06-hard-margin-6.2.ipynb"]


@pytest.fixture
def copy(tmp_path):
    """Make the students' files of a notebook in a course with some settings."""

    def copy(config="", folder="chapters", metadata=None, lang=None, solutions="beside"):
        path = write_notebook(
            tmp_path / folder / NAME,
            code("import math\nfrom svmcourse.exercises import check, quiz\n", "hide-input"),
            markdown("## Exercises\n\n> **Exercise 6.1 (One).** Find ρ."),
            code('check("06-distance", ...)', "exercise"),
            markdown("FIRST ![A square](p.png)", "solution"),
            code("### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS\nrho = 0.6", "solution"),
            code("SECRET", "solution", "remove-input"),
            markdown("SECRET", "solution", "remove-cell"),
            markdown("> **Exercise 6.2.** Prove it."),
            markdown("SECOND", "solution"),
            markdown("> **Exercise 6.3.** This has no solution."),
            code('check("06-units", ...)', "exercise"),
            code("quiz(6)"),
        )
        notebook = nbformat.read(path, 4)
        notebook.metadata["svmcourse"] = metadata or {}
        nbformat.write(notebook, path)
        Image.new("RGB", (2, 2)).save(path.with_name("p.png"))
        (tmp_path / "chapters").mkdir(exist_ok=True)
        (tmp_path / "_config.yml").write_text(config)
        listed = "chapters" if folder == "drafts" else folder
        write_notebook(tmp_path / listed / "index.ipynb", markdown("# Front"))
        pages = f"chapters:\n- glob: {listed}/0*\n" * (listed == folder)
        (tmp_path / "_toc.yml").write_text(f"format: jb-book\nroot: {listed}/index\n{pages}")
        return student_files(path, lang=lang, solutions=solutions)

    return copy


def cells(content):
    notebook = nbformat.reads(content, 4)
    nbformat.validate(notebook)
    return notebook.cells


def links(files):
    return re.findall(r"\]\((.*?)\)", "\n".join(cell.source for cell in cells(files[NAME])))


def test_the_tools_come_once_where_the_exercises_start(copy, tmp_path, monkeypatch):
    found = cells(copy()[NAME])
    starts = ["import math", "## Exercises", "**How to work", "from svmcourse", "> **Exercise 6.1"]
    starts += ["check(", "→ [See the solution", "> **Exercise 6.2", "→ [See the solution"]
    starts += ["> **Exercise 6.3", "check(", "quiz(6)", "## Your progress", "progress()"]
    assert [cell.source[: len(start)] for cell, start in zip(found, starts, strict=True)] == starts
    assert "svmcourse" not in found[0].source
    monkeypatch.setattr(_session, "_now", _session._Session())
    monkeypatch.chdir(tmp_path)
    exec(found[3].source, names := {})
    listed = names["progress"]()
    assert list(listed.verdicts) == ["06-distance", "06-units"]
    assert list(listed.quizzes) == [Path(NAME).stem]
    assert "link under" in names["hint"]("06-distance", 3).solution


@pytest.mark.parametrize(("lang", "words"), [("en", "of Exercise"), ("fr", "de l’exercice")])
def test_each_link_opens_what_the_page_shows_of_that_solution_alone(copy, lang, words):
    files = copy(lang=lang)
    assert list(files) == [NAME, *BESIDE, "solutions/p.png"] and links(files) == BESIDE
    first, second = ([cell.source for cell in cells(files[name])] for name in BESIDE)
    assert first[:-1] == [
        f"# Solution {words} 6.1",
        "> **Exercise 6.1 (One).** Find ρ.",
        "FIRST ![A square](p.png)",
        "```python\nrho = 0.6\n```",
    ]
    assert second[1:-1] == ["> **Exercise 6.2.** Prove it.", "SECOND"]
    assert f"](../{NAME})" in first[-1] and b'"kernelspec"' in files[BESIDE[0]]
    assert not re.search(rb"FIRST|SECOND|SECRET", files[NAME])


@pytest.mark.parametrize(
    ("config", "site"),
    [
        ("", ".."),
        ("repository: {url: 'https://git.example/o/n'}", ".."),
        ("repository: {url: 'https://github.com/Own/N'}", "https://own.github.io/N"),
        ("repository: {url: 'https://github.com/O/o.github.io'}", "https://o.github.io"),
        ("html: {baseurl: 'https://u.example/svm/'}", "https://u.example/svm"),
    ],
)
def test_a_lone_notebook_links_to_the_site_and_one_in_a_folder_may_too(copy, config, site):
    page = f"{site}/chapters/06-hard-margin.html#solution-6-1"
    alone = copy(config, solutions="page")
    assert list(alone) == [NAME] and links(alone)[0] == page
    assert (page in links(copy(config))) == (site != "..")


def test_an_address_that_is_none_is_named(copy):
    with pytest.raises(CourseError, match=r'html\.baseurl is "u\.example"'):
        copy("html: {baseurl: u.example}")


@pytest.mark.parametrize(
    "options",
    [
        {"folder": "labs"},
        {"folder": "drafts"},
        {"metadata": {"solutions": "private"}},
    ],
)
def test_solutions_that_are_on_no_page_go_nowhere(copy, options):
    files = copy("html: {baseurl: 'https://u.example'}", **options)
    assert list(files) == [NAME] and not links(files)
    assert b"start_notebook(" in files[NAME] and b"solutions=True" not in files[NAME]


def test_the_command_writes_unasked_only_the_solutions_of_an_unedited_chapter(copy, tmp_path):
    def written(source, out, *flags):
        assert main(["notebooks", str(tmp_path / out), str(source), *flags]) == 0
        return sorted(path.name for path in (tmp_path / out).glob("solutions/*.ipynb"))

    copy("html: {baseurl: 'https://u.example'}")
    edited = tmp_path / "chapters" / NAME
    assert written(edited, "a") == [] and len(written(edited, "b", "--solutions")) == 2
    assert links({NAME: (tmp_path / "a" / NAME).read_bytes()})[0].startswith("https://u.example/")
    assert len(written(ROOT / "chapters" / NAME, "c")) == 6
