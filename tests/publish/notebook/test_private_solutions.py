"""A lab's solutions are for the lecturer: no page or slide can show them."""

import nbformat
import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.cli import main
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides.lecture import Shelf

from ..sample import code, markdown, on, write_notebook

FIGURE = {"figure": {"name": "secret", "caption": "A secret.", "alt": "A secret"}}


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "labs").mkdir()
    (tmp_path / "_toc.yml").write_text("root: labs/mine\n")
    shown = code("secret = 1", "solution", svmcourse=FIGURE, **on("fragment"))
    shown.outputs = [nbformat.v4.new_output("stream", name="stdout", text="secret")]
    write_notebook(
        tmp_path / "labs" / "mine.ipynb",
        markdown("# Mine\n\n> **Exercise L5.1.** Find it."),
        code("answer = ...", "exercise"),
        markdown("## The secret", "solution", **on("slide")),
        shown,
    )
    return tmp_path / "labs" / "mine.ipynb"


def with_rule(path, rule):
    notebook = nbformat.read(path, 4)
    notebook.metadata["svmcourse"] = {"solutions": rule}
    nbformat.write(notebook, path)
    return path


def has_solution(path):
    cells = [cell for cell in read_source(path).cells if "solution" in cell.tags]
    parts = [part for c in cells for part in (c.is_on_page, c.code, c.nodes(), c.outputs, c.figure)]
    assert any(parts) == ("solution-L5.1" in Shelf()[path].slides)
    return any(parts)


def test_they_are_private_in_labs_unless_the_notebook_says_otherwise(lab):
    assert not has_solution(lab)
    assert has_solution(with_rule(lab, "folded"))


def test_elsewhere_they_are_folded_unless_it_says_otherwise(lab):
    moved = lab.rename(lab.parents[1] / "chapters" / lab.name)
    assert has_solution(moved)
    assert not has_solution(with_rule(moved, "private"))


def test_a_mistyped_rule_is_refused(lab):
    with pytest.raises(CourseError, match='"private" or "folded"'):
        read_source(with_rule(lab, "hidden"))


def test_the_lecturer_gets_them_only_by_asking_and_git_ignores_them(lab, monkeypatch):
    root = lab.parents[1]
    monkeypatch.chdir(root)
    assert main(["notebooks", "class"]) == main(["notebooks", "own", "mine", "--solutions"]) == 0
    assert [path.name for path in (root / "class").glob("[!.]*")] == ["mine.ipynb"]
    assert "secret" not in (root / "class" / "mine.ipynb").read_text()
    assert "secret = 1" in (root / "own" / "mine-solutions.ipynb").read_text()
    assert "/*-solutions.ipynb" in (root / "own" / ".gitignore").read_text()
