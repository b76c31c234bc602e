"""One hard lecture as a Beamer folder, and what pdfLaTeX makes of it."""

import contextlib
import io
import runpy
import shutil

import nbformat
import pytest
from PIL import ExifTags, Image
from pypdf import PdfReader

from svmcourse.cli import main
from svmcourse.publish.markdown.blocks import Picture
from svmcourse.publish.slides._beamer._characters import missing
from svmcourse.publish.slides._beamer._maths import Untranslatable, formula
from svmcourse.publish.slides._beamer._pictures import picture_files

from ..sample import ROOT, code, markdown, notes, on, slide, write_notebook

faults = runpy.run_path(str(ROOT / "scripts" / "compile_decks.py"))["faults"]
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")

SIGNS = r"50% & a_b \c #1 ~ ^ {d $5 <e> [f] é"
PLAN = f"""version: 2
lang: fr
title: '{SIGNS} and a title that is too long for any margin'
author: 'Zoé {SIGNS}'
date: '[1] 100%'
logo: logo 100%.gif
content:
  - outline
  - part: 'R&D 100%'
  - hard.ipynb
  - break: 10
  - part: Real
  - real.ipynb
"""
BOXES = r"""### Boxes

> **Lemma 6.2 (Scaling $[w]$).** Nothing "changes".

> **Démonstration.** Clear. ∎

> **Proof.** Plain.

> **Theorem.** Unnumbered.

> **Trap (Units).** Mind them."""
MATHS = r"""### Maths in $ℝ^2$

$a \lt b$, ${\color{#0a0} γ ≤ x²}$, $\cancel{y} 5%$, $\text{a_b & é}$, $\R$, $\ce{H}$, $\frac{1}{2$

\begin{align} a &= \mathscr{L} \tag{7} \\ [b] &\gt \boldsymbol{\alpha} \end{align}

$$ x = \begin{cases} 1 & \text{if $y_i > 0$} \\ 0 \end{cases} \tag{8} $$"""
LISTS = """### Lists 中

10. [x]<2> and [a link](https://example.org/a_b?c=50%25&d#e), ~~struck~~, `a_b\\{`
    - two
      - three
        - four, K\u0303 <span style="color: teal">teal</span>

| Name | Meaning |
|---|--:|
| *x* | LONG |
| (y) | ![](logo%20100%25.gif) |""".replace("LONG", "A cell that must wrap. " * 7)
CODE = """# α ≤ é, 100% of \\\\
print("\\\\end{frame}\\n\\\\end{lstlisting}")"""
STAGED = """import matplotlib.pyplot as plt

figure, axes = plt.subplots(figsize=(4, 4))
axes.text(0.2, 0.2, "Always")
axes.text(1.1, 0.5, "Revealed", gid="step-1");"""
WIDGET = "from svmcourse.widgets import BeatTheMargin\n\nBeatTheMargin()"
TABLE = """from IPython.display import HTML

HTML("<style>td {}</style><table><tr><th colspan=2>Both<tr><td rowspan=2>Tall<td>1<tr><td>2")"""


def chapter_slides(name, count):
    """The wordiest slides of a chapter, without their code."""
    cells = nbformat.read(ROOT / "chapters" / f"{name}.ipynb", 4).cells
    slides = []
    for cell in (cell for cell in cells if cell.cell_type == "markdown"):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        slides += [[]] * (kind == "slide")
        if slides and kind in ("slide", "fragment", "-"):
            slides[-1].append(markdown(cell.source, "slide-only", **on(kind)))
    slides.sort(key=lambda own: -sum(len(cell.source) for cell in own))
    return [cell for own in slides[:count] for cell in own]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The folder, and the command's warnings."""
    root = tmp_path_factory.mktemp("beamer")
    Image.new("P", (60, 20), 1).save(root / "logo 100%.gif")
    figure = {"name": "staged", "caption": "Caption: 5% & a_b.", "alt": "Words"}
    write_notebook(
        root / "hard.ipynb",
        slide(BOXES),
        notes("Spoken: 5% & #1\n\n```python\nx = '%'\n```"),
        slide(MATHS),
        slide(LISTS),
        slide("### Code"),
        code("if 1:\n    x = 'α ≤ é'  # 100% #", **on("-")),
        code(CODE, **on("fragment")),
        code(TABLE, "hide-input", **on("-")),
        slide("### Built up"),
        code(STAGED, svmcourse={"figure": figure}, **on("-")),
        markdown("Beside it. " * 12, **on("-")),
        slide("### Question: which?"),
        code(STAGED, svmcourse={"figure": figure | {"name": "asked"}}, **on("-")),
        markdown("The secret.", **on("fragment")),
        slide("### Answer: the other\n\n```python\nsecret = 1\n```"),
        slide("### Live"),
        code(WIDGET, "hide-input", svmcourse={"widget": {"fallback": "asked"}}, **on("-")),
    )
    real = [*chapter_slides("07-duality", 2), *chapter_slides("10-smo", 2)]
    write_notebook(root / "real.ipynb", *real)
    (root / "my 100%.yml").write_text(PLAN, encoding="utf-8")
    with contextlib.redirect_stderr(warnings := io.StringIO()):
        arguments = [str(root / "my 100%.yml"), "--format", "beamer", "--out", str(root)]
        assert main(["slides", *arguments]) == 0
    return root / "my 100%-beamer", warnings.getvalue()


def pages_of(written, theme, *, handout=False):
    """The text of each page, without spaces, by the number of its frame."""
    folder = written[0]
    assert faults(folder, theme, handout=handout) == []
    reader = PdfReader(folder / f"{theme}{'-handout' * handout}.pdf")
    pages = {}
    for label, page in zip(reader.page_labels, reader.pages, strict=True):
        pages.setdefault(int(label), []).append("".join(page.extract_text().split()))
    return pages


@needs_tex
def test_it_compiles_beside_a_sidebar_and_text_stays_text(written):
    pages = pages_of(written, "Berkeley")
    assert len(pages) == 17
    assert pages[1][0].count("".join(SIGNS.split())) == 3  # title, short title, author
    assert "[1]100%" in pages[1][0]
    assert pages[2][0].count("R&D100%") == 2  # in the sidebar and in the outline
    for words in (
        "Lemme6.2(Scaling",
        "«changes»",
        "Démonstration.",
        "Preuve.",
        "ThéorèmeUn",
        "Piège(Units)",
    ):
        assert words in pages[4][0]
    assert "(7)" in pages[5][0] and "(8)" in pages[5][0] and "a_b&é" in pages[5][0]
    assert "10.[x]<2>" in pages[6][0] and "a_b\\{" in pages[6][0] and "–four" in pages[6][0]
    for words in ("α≤é", "\\end{frame}\\end{lstlisting}", "BothTall12"):
        assert words in pages[7][1]
    assert ["Revealed" in page for page in pages[8]] == [False, True]
    assert "Thesecret" in pages[9][1] and "Revealed" in pages[11][0]


@needs_tex
def test_the_handout_has_finished_figures_and_captions_but_no_answers(written):
    pages = pages_of(written, "Warsaw", handout=True)
    assert {len(own) for own in pages.values()} == {1}
    assert "Revealed" in pages[8][0] and "5%&a_b" in pages[8][0]
    assert "Always" in pages[9][0]
    assert not any(word in pages[9][0] for word in ("Revealed", "secret", "Caption"))
    assert 10 not in pages and "Ouvrezlenotebook" in pages[11][0] and "Revealed" not in pages[11][0]
    assert "Spoken" not in pages[4][0]


@needs_tex
def test_a_frame_that_is_too_full_is_named_in_the_log(written, tmp_path):
    shutil.copy(written[0] / "svmcourse.sty", tmp_path)
    bodies = ["Words. " * 200, "Words. " * 400, "\\[" + "x + " * 60 + "1\\]"]
    frames = "".join(rf"\frame{{\begin{{fit}}{body}\end{{fit}}}}" for body in bodies)
    head = r"\documentclass[aspectratio=169]{beamer}\usepackage{svmcourse}"
    (tmp_path / "full.tex").write_text(rf"{head}\begin{{document}}{frames}\end{{document}}")
    named = [fault.partition(" is too full")[0] for fault in faults(tmp_path)]
    assert named == [f"Package svmcourse Warning: Frame {number}" for number in (2, 3)]


def test_the_source_is_plain_beamer(written):
    tex = (written[0] / "my 100-.tex").read_text(encoding="utf-8")
    for part in (
        "\n\\usetheme{Boadilla}\n",
        "\n\\section{R\\&D 100\\%}\n",
        "\\tableofcontents",
        "\n  \\frametitle{Boxes}\n",
        "\\theoremnumber{6.2}\n    \\begin{lemma}[{Scaling $[w]$}]\n",
        "Clear.\n    \\end{proof}",
        "\\note{Spoken: 5\\% \\& \\#1",
        "\nif 1:\n    x = 'α ≤ é'  # 100% #\n",
    ):
        assert part in tex


def test_what_cannot_be_set_is_named_with_its_slide(written):
    assert "slide 6: pdfLaTeX shows a box for 中 (U+4E2D)" in written[1]
    assert "slide 5: Beamer cannot show the command \\ce." in written[1]
    assert "slide 5: Beamer cannot show this formula, which stays as TeX: \\frac{1}{2" in written[1]
    assert missing("é œ ✓ ✗ ○ « α ≤ ½ ᵢ – ж") == ["ж"]


def test_the_stages_of_a_figure_have_the_same_bounds(written):
    files = [written[0] / "figures" / name for name in ("staged-step1.pdf", "staged.pdf")]
    first, last = (PdfReader(file).pages[0] for file in files)
    assert first.mediabox == last.mediabox
    assert not last.images


def test_a_second_run_keeps_what_pdflatex_and_the_lecturer_wrote(command, tmp_path, capsys):
    arguments = ["slides", "6", "--format", "beamer", "--out", tmp_path]
    assert command(*arguments) == 0
    source = tmp_path / "06-hard-margin-beamer" / "06-hard-margin.tex"
    assert source.read_text(encoding="utf-8").count("{figures/06-line.pdf}") == 2  # and the widget
    source.with_suffix(".pdf").write_text("Compiled")
    assert command(*arguments) == 0
    source.write_text("Edited")
    assert command(*arguments) == 1
    assert "06-hard-margin.tex, which you made or edited" in capsys.readouterr().err
    assert (source.read_text(), source.with_suffix(".pdf").read_text()) == ("Edited", "Compiled")


@pytest.mark.parametrize(
    ("tex", "display", "latex"),
    [
        (r"\begin{equation}a\tag*{A}\end{equation}", True, r"\[ a\tag*{A} \]"),
        (r"\begin{align}a&=b\end{align}", False, r"$\begin{aligned}a&=b\end{aligned}$"),
        (r"a \tag{1} & \\ #", False, r"$a \qquad\text{(1)} \&   \#$"),
        (r"\input{a}", False, r"$\text{\color{red}\textbackslash{}input}{a}$"),
        (
            r"\mathbb 1 \mathcal{l} \mathbb R",
            False,
            r"$\mathrm{1\mkern-4mu l} \mathit{l} \mathbb R$",
        ),
        (r"\color{Navy} é", False, r"$\color[HTML]{000080} \text{é}$"),
    ],
)
def test_a_formula_is_respelt(tex, display, latex):
    assert formula(tex, [], display=display) == latex


@pytest.mark.parametrize("tex", ["a}", r"\left( a", r"a \end{frame}", "a\\", "a^b^c", "a_"])
def test_a_formula_that_would_stop_latex_is_refused(tex):
    with pytest.raises(Untranslatable):
        formula(tex, [], display=False)


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 10)).save(photograph := io.BytesIO(), "JPEG", exif=exif)
    (file,) = picture_files(Picture(photograph.getvalue(), "image/jpeg")).values()
    assert Image.open(io.BytesIO(file)).size == (10, 40)


def test_sixteen_bits_of_grey_keep_their_shade():
    Image.new("I;16", (4, 4), 0x8000).save(scan := io.BytesIO(), "PNG")
    (file,) = picture_files(Picture(scan.getvalue(), "image/png")).values()
    assert Image.open(io.BytesIO(file)).getpixel((0, 0)) == (128, 128, 128)


def test_an_svg_stays_a_drawing_and_gives_the_same_file_again(browser):
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg" width="400" height="100">
        <text x="300" y="90">Corner</text></svg>"""
    files = picture_files(Picture(svg, "image/svg+xml"))
    reader = PdfReader(io.BytesIO(*files.values()))
    assert reader.pages[0].extract_text() == "Corner"
    assert reader.pages[0].mediabox.width == pytest.approx(300, abs=2)
    assert reader.metadata.creation_date.year == reader.metadata.modification_date.year == 2000
