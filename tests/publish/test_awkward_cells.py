"""One notebook of awkward cells, as a page, each kind of deck, the book and a student's copy."""

import base64
import io
import json
import zipfile
from contextlib import redirect_stderr
from types import SimpleNamespace
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_raw_cell
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pypdf import PdfReader

from svmcourse.cli import main
from svmcourse.publish._output import files_in
from svmcourse.publish.notebook.shared_runs import sharing_runs
from svmcourse.publish.slides._pptx._equations import MATHS
from svmcourse.publish.slides.html import READY

from .sample import ROOT, code, markdown, write_notebook

NAME = "20-awkward"
ALIGN = r"\begin{align} a &= \|w\| \\ b &= 2\;c \end{align}"
QUIZ = '[[question]]\nprompt = "Which?"\nright = ["This", "Yes."]\nwrong = [["That", "No."]]\n'
WIDTHS = {"reference": 31, "url": 32, "img": 33, "attachment": 34, "left": 35, "right": 36}
WORDS = (
    "Unmarked and shown",
    "Sold at $3 and $12",
    "Bought at $4 and $13",
    "10 [12:30, x]",
    "ConvergenceWarning: still moving",
    "typed ac",
    "OUTPUT OF HIDDEN CODE",
    "raise NotImplementedError",
    "C is 7",
)


def png(width):
    Image.new("RGB", (width, 20), "teal").save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def slide(text, **metadata):
    return markdown(text, slideshow={"slide_type": "slide"}, **metadata)


def awkward_cells():
    attached = slide("## Attached\n\n![shot](attachment:Screen%20Shot.png)")
    attached.attachments = {"Screen Shot.png": {"image/png": base64.b64encode(png(34)).decode()}}
    return [
        slide("**My title**"),
        markdown(r"SECRET $\newcommand{\R}{\mathbb{R}}$", "remove-cell"),
        slide("# Setup"),
        markdown("Unmarked and shown. <!-- a comment -->"),
        markdown(ALIGN),
        slide("# Method\n\n" + r"\(2/\|w\|\) and \[ \min_w \|w\|^2 \] $\bm{w} \mathds{1} \R$"),
        markdown(r"Sold at $3 and $12. Bought at \\$4 and \\$13. $\nosuchmacro$"),
        markdown("<ul><li>first</li><li>second</li></ul>\n\nBack to [the start](#Setup)."),
        slide("## Reference\n\n![x][r]\n\n[r]: p.png"),
        slide('## Tag\n\n<img src="../pictures/img.png">'),
        attached,
        slide("## Table\n\n| Left | Right |\n|--|--|\n| ![l](left.png) | ![r](right.png) |"),
        slide("## Address"),
        code('from IPython.display import Image\n\nImage(url="url.png")'),
        slide("## Outputs"),
        code('import pandas as pd\n\npd.DataFrame({"t": ["10 [12:" + "30, x]"]})'),
        slide("## Streams"),
        code(
            "import warnings\nfrom sklearn.exceptions import ConvergenceWarning\n\n"
            'warnings.warn("still moving", ConvergenceWarning)\nprint("typed ab\\bc")'
        ),
        new_raw_cell(r"\newpage", metadata={"raw_mimetype": "text/latex"}),
        code('from IPython.display import Javascript\n\nJavascript("1")'),
        slide("## Hidden"),
        code('print("SECRET")', "remove-cell"),
        code('print("OUTPUT OF HIDDEN CODE")  # SECRET', "remove-input"),
        code('print("SEC" + "RET")', "remove-output"),
        code('### BEGIN SOLUTION\nprint("SECRET")\n### END SOLUTION'),
        markdown("WORKED ANSWER", "Solution"),
        code('open("answers.csv").close()', "solutions"),
        slide("## Files"),
        code(
            'import helper\nfrom svmcourse.exercises import quiz\n\npd.read_csv("mine.csv").shape'
        ),
        code('quiz("mine.toml")'),
        slide("## Controls"),
        code('from ipywidgets import interact\n\ninteract(lambda C: print("C is", C), C=7);'),
    ]


@pytest.fixture(scope="module")
def made(tmp_path_factory, browser):
    root = tmp_path_factory.mktemp("awkward")
    (root / "_config.yml").write_text((ROOT / "_config.yml").read_text())
    (root / "_toc.yml").write_text(
        f"format: jb-book\nroot: index\nchapters: [file: chapters/{NAME}]"
    )
    write_notebook(root / "index.ipynb", markdown("# Front"))
    folder = write_notebook(root / "chapters" / f"{NAME}.ipynb", *awkward_cells()).parent
    (root / "pictures").mkdir()
    (root / "pictures" / "img.png").write_bytes(png(33))
    for name, width in {"p": 31, "url": 32, "left": 35, "right": 36, "unused": 1}.items():
        (folder / f"{name}.png").write_bytes(png(width))
    texts = {"mine.csv": "a\n1", "mine.toml": QUIZ, "helper.py": "", "answers.csv": "SECRET"}
    for name, text in texts.items():
        (folder / name).write_text(text)
    commands = {
        "site": ["build"],
        "slides": ["slides", "20", "--format", "all"],
        "book": ["pdf"],
        "students": ["notebooks", "students"],
    }
    said = {}
    with pytest.MonkeyPatch.context() as patch, sharing_runs():
        patch.chdir(root)
        for name, command in commands.items():
            with redirect_stderr(io.StringIO()) as stream:
                assert main(command) == 0, stream.getvalue()
            said[name] = stream.getvalue()
    built = root / "_build"
    return SimpleNamespace(
        root=root,
        said=said,
        page=built / "html" / "chapters" / f"{NAME}.html",
        deck=built / "slides" / f"{NAME}.html",
        pptx=built / "slides" / f"{NAME}.pptx",
        student=root / "students" / f"{NAME}.ipynb",
    )


def body(path):
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    return soup.article or soup.main


def text_of(made, output):
    if output == "pptx":
        slides = Presentation(made.pptx).slides
        paragraphs = (p for slide in slides for p in slide.element.xpath(".//a:p"))
        return " ".join("".join(p.xpath(".//a:t/text()")) for p in paragraphs)
    if output.endswith(".pdf"):
        pages = PdfReader(made.root / "_build" / output).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())
    return " ".join(body(getattr(made, output)).text.split())


@pytest.mark.parametrize("output", ["page", "deck", "pptx", f"slides/{NAME}.pdf", "pdf/book.pdf"])
def test_all_that_is_meant_is_shown_and_nothing_else(made, output):
    text = text_of(made, output)
    assert [words for words in WORDS if words not in text] == []
    assert "SECRET" not in text and "a comment" not in text
    assert ("WORKED ANSWER" in text) == (output in ("page", "pdf/book.pdf"))


def test_no_published_file_holds_what_was_removed(made):
    for folder in (made.root / "_build" / "html", made.root / "students"):
        for name in files_in(folder):
            assert b"SECRET" not in (folder / name).read_bytes(), name
    assert "WORKED ANSWER" in body(made.page).select_one("details.svm-solution").text


@pytest.mark.parametrize("output", ["page", "deck"])
def test_formulae_and_pictures_in_a_browser(made, browser, output):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(getattr(made, output).as_uri())
        page.wait_for_function(READY if output == "deck" else "MathJax.startup?.promise")
        page.evaluate("MathJax.startup.promise")
        drawn = page.locator(":is(article, .frame) mjx-container > svg")
        glyphs = drawn.evaluate_all(
            """all => all.map(svg => [...svg.querySelectorAll("use, text")]
                .map(one => one.textContent || String.fromCodePoint(parseInt(one.dataset.c, 16)))
                .join(""))"""
        )
        assert glyphs[:4] == ["𝑎=∥𝑤∥𝑏=2𝑐", "2/∥𝑤∥", "min𝑤∥𝑤∥2", "𝒘𝟙ℝ"] and len(glyphs) == 5
        assert drawn.first.locator("[data-mml-node=mtr]").count() == 2
        images = page.locator(":is(article, .frame) img")
        assert images.evaluate_all("all => all.map(i => i.naturalWidth).sort()") == [*range(31, 37)]
        left, right = (image.bounding_box() for image in page.locator("td img").all())
        assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]


def test_a_bold_title_leaves_the_headings_as_sections(made):
    page, deck = body(made.page), body(made.deck)
    assert [h1.contents[0].text for h1 in (*page("h1"), *deck("h1"))] == ["My title"] * 2
    assert [h2.parent["id"] for h2 in page("h2")] == ["setup", "method"]
    assert [h2.text for h2 in deck("h2")][:2] == ["Setup", "Method"]
    assert page.find("a", string="the start")["href"] == "#setup"


def test_powerpoint(made):
    slides = list(Presentation(made.pptx).slides)
    shapes = [shape for slide in slides for shape in slide.shapes]
    pictures = {s.image.size[0]: s for s in shapes if s.shape_type == MSO_SHAPE_TYPE.PICTURE}
    assert sorted(pictures) == sorted(WIDTHS.values())
    left, right = pictures[WIDTHS["left"]], pictures[WIDTHS["right"]]
    assert left.part is right.part and left.left + left.width <= right.left
    assert left.top < right.top + right.height and right.top < left.top + left.height
    bullets = slides[2].element.xpath(".//*[local-name()='Fallback']//a:p[a:pPr/a:buChar]")
    assert [p.text for p in bullets] == ["first", "second"]
    assert len(slides[1].element.findall(f".//{MATHS}eqArr/{MATHS}e")) == 2
    assert len(slides[2].element.findall(f".//{MATHS}oMath")) == 3  # all but the unknown macro


@pytest.mark.parametrize("command", ["site", "slides", "book"])
def test_what_is_not_carried_is_named_when_the_command_ends(made, command):
    last = made.said[command][made.said[command].index("warning:") :].splitlines()
    assert all(line.startswith("warning:") for line in last)
    for cell, words in ((7, r"\nosuchmacro"), (19, "raw cell"), (20, "application/javascript")):
        assert sum(f"{NAME}.ipynb, cell {cell}: " in line and words in line for line in last) == 1


def test_the_student_gets_the_files_that_the_notebook_uses_and_no_others(made):
    used = ["helper.py", "left.png", "mine.csv", "mine.toml", "p.png", "pictures/img.png"]
    expected = [f"{NAME}.ipynb", *used, "right.png", "url.png"]
    assert files_in(made.student.parent) == expected
    link = body(made.page).find("a", string="Notebook")
    with zipfile.ZipFile(made.page.parent / unquote(link["href"])) as archive:
        assert sorted(archive.namelist()) == expected


def test_the_student_notebook_is_spelt_so_that_jupyter_shows_the_same(made):
    notebook = nbformat.read(made.student, 4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    spelt = (r"$2/\|w\|$ and $$\min_w \|w\|^2$$", r"$\boldsymbol{w} \mathbb{1} \mathbb{R}$")
    for words in (ALIGN, *spelt, r"<span>\$</span>3 and", 'src="pictures/img.png"', "YOUR CODE"):
        assert words in text
    assert "WORKED ANSWER" not in text and "Screen Shot.png" in json.dumps(notebook)
