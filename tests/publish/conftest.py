"""A small course with slides, a lecturer's own notebook and a plan, run once for all the tests."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from svmcourse.cli import main
from svmcourse.publish.notebook import shared_runs

from .sample import (
    DRAWING,
    FIGURE,
    QUIZ,
    ROOT,
    THEOREM,
    code,
    markdown,
    notes,
    on,
    section,
    slide,
    write_notebook,
)


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("mon cours é")
    shutil.copy(ROOT / "_config.yml", root)
    shutil.copy(Path(__file__).parent / "slides" / "plan-version-1.yml", root / "golden.yml")
    (root / "_toc.yml").write_text(
        "format: jb-book\nroot: index\nparts: [{caption: Margins, chapters: [glob: chapters/*]}]"
    )
    Image.new("RGB", (120, 40), "teal").save(root / "our logo.png")
    write_notebook(root / "index.ipynb", markdown("# Front"))
    write_notebook(
        root / "chapters" / "06-hard-margin.ipynb",
        markdown("# 6. The widest corridor"),
        notes("Welcome."),
        slide("### A line of slope $2$\n\nIt rises."),
        code(DRAWING, svmcourse={"figure": FIGURE}, **on("-")),
        notes(r"Say that $\alpha_i \ge 0$."),
        section("The margin", "margin"),
        slide("### The theorem"),
        markdown(THEOREM, **on("-")),
        markdown("| Symbol | Meaning |\n|---|---|\n| $\\rho$ | margin |", **on("fragment")),
        section("Some code", "code"),
        slide("### Arithmetic"),
        code("print('1 < 2', 6 * 7)", **on("-")),
        code("long = '" + "word " * 60 + "LINEEND'"),
        markdown("$$\n" + "x_1 + " * 60 + "\\text{ж}\n$$"),
        section("Play", "play"),
        slide("### A widget"),
        code(
            "from svmcourse.widgets import SoftMargin\n\nSoftMargin()",
            svmcourse={"widget": {"fallback": "06-line"}},
            **on("-"),
        ),
        slide("### A quiz"),
        code(QUIZ, **on("-")),
        section("Summary", "summary"),
        markdown("THE SOLUTION", "solution"),
    )
    write_notebook(
        root / "chapters" / "08-soft-margin.ipynb",
        markdown("# 8. The soft margin"),
        section("Slacks", "slacks"),
        slide("### Slacks\n\nThey pay."),
        section("The hinge", "hinge"),
        slide("### The hinge\n\nIt bends."),
        section("Summary", "summary"),
        markdown("See Theorem 6.1."),
    )
    write_notebook(
        root / "mes séances" / "déjà vu.ipynb",
        markdown("# Mine\n\nHello."),
        markdown("## Second part\n\n![Our logo](../our%20logo.png)"),
    )
    return root


@pytest.fixture(scope="session")
def command(course):
    """Run ``svmcourse`` in the course's folder, and return its exit status.

    The commands share their runs of a notebook, to spare the kernels.
    """
    runs = {}

    def run(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(course)
            patch.setenv("SVMCOURSE_CACHE", str(course / "_build" / "cache"))
            patch.setattr(shared_runs, "_open", [runs])
            return main([str(argument) for argument in arguments])

    return run


@pytest.fixture(scope="session")
def decks(course, command):
    """The folder with the HTML and PPTX decks of chapter 6 and of the plan."""
    assert command("slides", "6", "golden.yml", "--format", "html,pptx") == 0
    return course / "_build" / "slides"
