"""Figures as files, their gallery and their Beamer frames."""

import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader

from svmcourse.publish._browser import settle

from ..sample import DRAWING, code, markdown, write_notebook


@pytest.fixture(scope="module")
def folder(command, course):
    assert command("figures") == 0
    return course / "_build" / "figures" / "book"


def label_size(pdf):
    sizes = {}
    PdfReader(pdf).pages[0].extract_text(
        visitor_text=lambda text, _cm, _tm, _font, size: sizes.setdefault(text.strip(), size)
    )
    return sizes["abscissa"]


def cards(folder):
    """Each figure of the gallery by name, with its picture and then its links."""
    page = BeautifulSoup((folder / "index.html").read_text(encoding="utf-8"), "html.parser")
    return {
        card["id"]: [card.img["src"], *(link["href"] for link in card("a"))]
        for card in page("figure")
    }


def test_each_figure_has_three_files_and_a_frame(folder):
    assert Image.open(folder / "06-line.png").width > 1800
    assert b"<svg" in (folder / "06-line.svg").read_bytes()
    assert (folder / "06-line.tex").read_text(encoding="utf-8") == (
        "\\begin{frame}{A line of slope $2$}\n  \\centering\n"
        "  \\includegraphics[width=\\linewidth,height=0.62\\textheight,keepaspectratio]"
        "{06-line.pdf}\n\n"
        "  {\\footnotesize Slope $2$ at \\ensuremath{\\gamma}: 50\\% \\& a\\_b \\textless{} c."
        "\\par}\n"
        "\\end{frame}\n"
    )


def test_the_projector_style_has_larger_text(command, folder, tmp_path):
    assert (
        command("figures", "6", "--style", "projector", "--format", "pdf", "--out", tmp_path) == 0
    )
    assert not list(tmp_path.glob("*.png"))
    assert label_size(tmp_path / "06-line.pdf") > 1.3 * label_size(folder / "06-line.pdf")


@pytest.mark.parametrize("formats", ["pdf", "svg", "svg,png"])
def test_any_format_gives_a_picture_and_a_frame_that_pdflatex_reads(command, tmp_path, formats):
    assert command("figures", "6", "--format", formats, "--out", tmp_path) == 0
    picture, *links = cards(tmp_path)["06-line"]
    assert (tmp_path / picture).read_bytes().startswith((b"\x89PNG", b"<?xml"))
    assert {f"06-line.{end}" for end in formats.split(",")} < set(links)
    assert all((tmp_path / link).is_file() for link in links)
    source = (tmp_path / "06-line.tex").read_text(encoding="utf-8")
    included = re.search(r"includegraphics.*\{(.*)\}", source)[1]
    assert (tmp_path / included).read_bytes().startswith((b"%PDF", b"\x89PNG"))


def test_the_gallery_keeps_earlier_figures_while_their_files_stay(command, tmp_path):
    drawing = code(DRAWING, svmcourse={"figure": {"name": "mine"}})
    notebook = write_notebook(tmp_path / "01-mine.ipynb", markdown("# Mine"), drawing)
    out = tmp_path / "out"

    def after(source, *options):
        assert command("figures", source, "--out", out, "--format", *options) == 0
        return cards(out)

    mine, line = after(notebook, "pdf")["mine"], ["06-line.png", "06-line.png", "06-line.tex"]
    after("6", "svg")
    # The SVG is of another style, so it is not offered.
    shown = after("6", "png", "--style", "projector")
    assert list(shown.items()) == [("06-line", line), ("mine", mine)]
    (out / "mine.pdf").unlink()
    assert after("6", "png") == {"06-line": line}


def test_the_gallery_works_offline(browser, folder):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((folder / "index.html").as_uri())
        settle(page)
        assert page.evaluate("document.images[0].naturalWidth") > 1800
        assert page.locator("figcaption mjx-container").count() == 1
        links = [link.get_attribute("href") for link in page.locator("figure a").all()]
        chapter = page.locator("nav a")
        assert page.inner_text(chapter.get_attribute("href")) == chapter.inner_text()
        assert [(folder / link).is_file() for link in links] == [True] * 4


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "name no figure"), (["a", "a"], "Two figures"), (["a/b"], "cannot name a file")],
)
def test_unusable_names_are_refused(command, tmp_path, capsys, names, message):
    cells = [code("draw()", svmcourse={"figure": {"name": name}}) for name in names]
    notebook = write_notebook(tmp_path / "mine.ipynb", *cells)
    assert command("figures", notebook, "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
