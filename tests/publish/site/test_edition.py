"""The front page, the menu and the appendices of an edition. Nothing here runs a notebook."""

import pytest
from bs4 import BeautifulSoup

from svmcourse.cli import main
from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.scope.wording import fitting
from svmcourse.publish.site._edition import fit_cells

from ..sample import ROOT, markdown, write_edition, write_notebook


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = write_edition(tmp_path_factory.mktemp("edition"), 8, 11)
    (root / "appendices" / "refresher.ipynb").unlink()
    opening = "# 20. Costs | $|w|$\n\nIt pays. Who\npays $C$? We do.\n\n## More\n\nWhy?"
    write_notebook(root / "chapters" / "20-à moi.ipynb", markdown(opening))
    own = "  - caption: V. *Ours*\n    chapters: [file: chapters/20-à moi]\n  - caption: Appendices"
    toc = (root / "_toc.yml").read_text(encoding="utf-8")
    (root / "_toc.yml").write_text(toc.replace("  - caption: Appendices", own), encoding="utf-8")
    return root


def page(root, name):
    notebook = read_notebook(root / f"{name}.ipynb")
    fit_cells(notebook, root, name)
    return "\n\n".join(fitting(root / f"{name}.ipynb")(cell.source) for cell in notebook.cells)


def test_the_full_courses_map_is_as_typed():
    typed = read_notebook(ROOT / "index.ipynb").cells
    assert page(ROOT, "index") == "\n\n".join(cell.source for cell in typed)


def test_the_map_follows_the_contents(root):
    text = page(root, "index").partition("## A map of the course")[2].partition("## Three")[0]
    assert [line for line in text.split("\n") if line and not line.startswith(("| Ch", "|-"))] == [
        "**Part I. Margins**",
        "| [8. The soft-margin SVM](chapters/08-soft-margin.ipynb) "
        "| What if the classes are not linearly separable? |",
        "**Part II. Kernels**",
        "| [11. The kernel trick](chapters/11-kernel-trick.ipynb) "
        "| How can we use features that we never compute? |",
        r"**Part III. \*Ours\***",
        r"| [20. Costs \| $\vert w\vert $](chapters/20-%C3%A0%20moi.ipynb) | Who pays $C$? |",
        "The chapters keep the numbers that they have in the full course.",
    ]


def test_what_a_lecturer_wrote_on_the_front_page_stays(tmp_path):
    root = write_edition(tmp_path, 8)
    text = (root / "index.ipynb").read_text(encoding="utf-8")
    text = text.replace("separable? |", "separable? |\\n| Test | Week 3 |")
    text = text.replace("If you want", "Skip chapter 1. If you want")
    (root / "index.ipynb").write_text(text, encoding="utf-8")
    shown = page(root, "index")
    assert "separable? |\n| Test | Week 3 |\n" in shown and "Skip chapter 1. \n" in shown


@pytest.mark.parametrize(
    ("name", "kept", "gone"),
    [
        ("glossary", "dual of the soft-margin SVM. See chapter 8.", "Weisfeiler"),
        ("glossary", "**Cover's theorem.**", "with an offset. See"),
        ("glossary", "**Inner product.**", "See the [refresher]"),
        ("notation", "| `X, y` |  |\n", "Platt's error"),
        ("notation", "| a plain count or index | chapter 8 |", "| strings |"),
        ("data", "`load_mutag()` | the library only |", "Chapter 4 rescales"),
        ("reading", "EC-14, 326–334.\n", "Sauer, N."),
        ("reading", "## Papers on margins", "### Strings and graphs"),
    ],
)
def test_an_appendix_keeps_what_the_chapters_use(root, name, kept, gone):
    text = f"{page(root, f'appendices/{name}')}\n"
    assert kept in text and gone not in text and "full course" not in text


def test_the_site_numbers_its_parts_and_names_nothing_absent(tmp_path, monkeypatch):
    root = write_edition(tmp_path)
    (root / "_toc.yml").write_text(
        "format: jb-book\nroot: index\nparts:\n"
        "- {caption: I. Gone, chapters: [glob: chapters/01-risk]}\n"
        "- {caption: III. Kernels, chapters: [glob: chapters/11-kernel-trick]}\n"
        "- {caption: Appendices, chapters: [file: appendices/api]}\n"
    )
    front = "# Front\n\n[a](appendices/glossary.ipynb) [b](appendices/data.ipynb#mnist)"
    write_notebook(root / "index.ipynb", markdown(front))
    write_notebook(root / "chapters" / "11-kernel-trick.ipynb", markdown("# 11. The trick"))
    (root / "appendices" / "data.ipynb").unlink()
    (root / "appendices" / "api.md").write_text(
        "# API\n\nSee chapter 4.\n\n```{svm-api} svmcourse.theory\nvc_dimension\n```"
    )
    monkeypatch.chdir(root)
    assert main(["build"]) == 0
    front, api = (
        BeautifulSoup((root / "_build" / "html" / name).read_bytes(), "lxml")
        for name in ("index.html", "appendices/api.html")
    )
    assert [p.text for p in front.select("nav.bd-links p.caption")] == ["I. Kernels", "Appendices"]
    assert front.article.p.text == "a b" and not front.article.p.a
    assert "See the chapter “Regularisation” (in the full course)." in api.article.text
    assert "the theorem “Half-spaces” (in the full course)" in api.article.text
