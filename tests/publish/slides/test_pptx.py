"""PowerPoint files: editable text, native equations, notes, pictures and templates."""

import io
import zipfile
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ExifTags, Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from svmcourse._utils.words import speaking
from svmcourse.publish.markdown.blocks import Markup, Picture, Prose
from svmcourse.publish.markdown.parse import html_blocks
from svmcourse.publish.markdown.tree import line
from svmcourse.publish.remarks import report
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides._pptx._equations import MATHS, as_runs, convert
from svmcourse.publish.slides._pptx._text import Reader
from svmcourse.publish.slides._pptx.write import write_pptx

from ..sample import FIGURE, TITLE, lesson_of, markdown
from .specimens import CREDIT, GREEN, LICENCE, RED, colour_of, question


def prose(text):
    (node,) = lesson_of(markdown(text)).cells[0].prose
    return Prose(node)


def markup(html, text=""):
    return Markup(line(*html_blocks(html)), text)


def text_of(slide):
    return "".join(slide.element.xpath(".//a:t/text()"))


def pictures(slide):
    return [shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]


def boxes(slide):
    return [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]


def appearing(slide):
    ids = slide.element.xpath("p:timing//p:cTn[@presetClass='entr']//p:spTgt/@spid")
    return [shape for shape in slide.shapes if str(shape.shape_id) in ids]


def test_a_chapter(decks):
    title, drawn, theorem, code, widget, quiz = Presentation(decks / "06-hard-margin.pptx").slides
    assert title.notes_slide.notes_text_frame.text == "Welcome."
    assert drawn.shapes.title.text == "A line of slope 2"
    assert drawn.notes_slide.notes_text_frame.text == "Say that αi ≥ 0."
    assert "It rises." in text_of(drawn)
    (figure,) = pictures(drawn)
    assert figure._element.nvPicPr.cNvPr.get("descr") == FIGURE["alt"]
    assert figure.width / figure.height == pytest.approx(5 / 4, rel=0.02)
    assert len(theorem.element.findall(f".//{MATHS}oMath")) == 3
    assert theorem.element.find(f".//{MATHS}oMathPara//{MATHS}f") is not None
    assert "If a < b then" in text_of(theorem)  # for programs without Office's equations
    assert "1 < 2 42" in text_of(code)
    assert pictures(widget)[0].image.blob == figure.image.blob
    assert "B. Always" in text_of(quiz)
    (answer,) = appearing(quiz)
    assert "By strict convexity." in answer.text and "Is w unique?" not in answer.text


def test_a_plan_sets_the_title_slide(decks):
    first = Presentation(decks / "golden-01.pptx").slides[0]
    assert "Margins & kernelsDépartement d'informatique2027-01-12" in text_of(first)
    assert pictures(first)[0].image.size == (120, 40)
    second = Presentation(decks / "golden-02.pptx")
    assert second.slides[0].shapes.title.text == second.core_properties.title == TITLE


def test_shapes_stay_on_the_slide_and_apart(decks):
    presentation = Presentation(decks / "golden-01.pptx")
    for slide in presentation.slides:
        for left, top, right, bottom in boxes(slide):
            assert 0 <= left < right <= presentation.slide_width
            assert 0 <= top < bottom <= presentation.slide_height
        for a, b in combinations(boxes(slide), 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("kind", ["presentation", "template"])
def test_a_lecturers_template(command, tmp_path, kind):
    own = Presentation()
    own.slides.add_slide(own.slide_layouts[0]).shapes.title.text = "LAST YEAR"
    for number, layout in enumerate(own.slide_layouts):
        layout.name = f"Disposition {number}"
    own.save(tmp_path / "saved.pptx")
    template = tmp_path / ("modèle.potx" if kind == "template" else "modèle.pptx")
    with zipfile.ZipFile(tmp_path / "saved.pptx") as old, zipfile.ZipFile(template, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"presentation.main", f"{kind}.main".encode())
            )
    assert command("slides", "8", "--template", template, "--out", tmp_path) == 0
    made = Presentation(tmp_path / "08-soft-margin.pptx")
    assert made.slide_width == own.slide_width
    assert [s.slide_layout.name for s in made.slides] == [f"Disposition {n}" for n in (0, 1, 1)]
    assert made.slides[1].placeholders[1].text == "They pay."
    with zipfile.ZipFile(tmp_path / "08-soft-margin.pptx") as archive:
        assert not any(b"LAST YEAR" in archive.read(name) for name in archive.namelist())


def test_formulae_as_text_keep_their_meaning():
    cases = {
        r"\frac{a+b}{2m}": "(a + b)/(2m)",
        r"\log \frac{r}{\rho}": "log (r/ρ)",
        r"\nosuchmacro{x}": r"\nosuchmacro{x}",
        r"\tfrac12\|w\|^2 - 1": "½‖w‖2 − 1",
        r"\sqrt{x+1} = -1": "√(x + 1) = −1",
        r"e^{-x^2}": "e−x^2",
        r"\begin{aligned} a &= b \\ c &= d \end{aligned}": "a = b;  c = d",
        r"x \in \mathbb{R}": "x ∈ ℝ",
        r"{\color{red} \frac{a}{b}} = \textcolor{blue}{c}": "a/b = c",
    }
    reader = Reader()
    lines = [reader.line(prose(f"${tex}$").node) for tex in cases]
    convert(reader.formulae)
    assert ["".join(run.text for run in as_runs(one)) for one in lines] == list(cases.values())


def test_a_cancelled_term_is_struck_out_as_text_too():
    reader = Reader()
    line = reader.line(prose(r"${\color{red} a} + \cancel{b}$").node)
    convert(reader.formulae)
    runs = [(run.text, run.struck) for run in as_runs(line)]
    assert runs == [("a", False), (" + ", False), ("b", True)]


def test_html_tables_lists_and_svg(browser, tmp_path):
    table = "<table><tr><th colspan=2>a_b *c*</th></tr><tr><td>1</td><td>2</td></tr></table>"
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle r="1"/></svg>'
    blocks = [markup(table), prose("1. one\n   - inner\n2. two"), Picture(svg, "image/svg+xml")]
    slide = only_slide(tmp_path, *blocks)
    (grid,) = (shape.table for shape in slide.shapes if getattr(shape, "has_table", False))
    assert [[cell.text for cell in row.cells] for row in grid.rows] == [["a_b *c*", ""], ["1", "2"]]
    assert slide.placeholders[1].text == "one\ninner\ntwo"
    assert len(slide.element.xpath(".//a:buAutoNum")) == 2
    assert pictures(slide)[0].image.size == (1800, 900)


def only_slide(folder, *blocks):
    write_pptx(
        Deck(Slide(line("Title")), [Slide(line("Slide"), list(blocks))]), folder / "one.pptx"
    )
    return Presentation(folder / "one.pptx").slides[1]


def test_an_answer_and_its_stage_of_a_figure_wait_for_one_click(tmp_path):
    slide = only_slide(tmp_path, *question().blocks)
    figure, answer = appearing(slide)
    assert (colour_of(figure.image.blob), answer.text) == (RED, "ANSWER\nAFTERWARDS")
    assert slide.element.xpath("p:timing//p:cTn[@presetID=1]/@nodeType") == [
        "clickEffect",
        "withEffect",
    ]
    assert [colour_of(picture.image.blob) for picture in pictures(slide)] == [GREEN, RED]
    assert len({(p.left, p.top, p.width, p.height) for p in pictures(slide)}) == 1
    assert slide.placeholders[1].text == "Asked\nHint"
    solution = only_slide(tmp_path, replace(prose("All of it"), answer=True))
    assert not solution.element.xpath("p:timing")


def test_the_title_slide_has_the_credit_and_the_file_its_language(tmp_path):
    with speaking("fr"):
        write_pptx(Deck(Slide(line("Titre")), [], credit=CREDIT), tmp_path / "fr.pptx")
    made = Presentation(tmp_path / "fr.pptx")
    words, link = made.slides[0].placeholders[1].text_frame.paragraphs[0].runs
    assert (words.text, link.text, link.hyperlink.address) == ("Under ", "CC BY", LICENCE)
    assert made.core_properties.language == "fr"
    assert made.slides[0].element.xpath(".//a:r/a:rPr/@lang") == ["fr-FR"] * 3


def test_sub_bullets_do_not_interrupt_a_numbered_list(tmp_path):
    slide = only_slide(tmp_path, prose("1. First\n   - inner\n2. Second\n\n   More\n3. Third"))
    assert [p.level for p in slide.shapes[1].text_frame.paragraphs] == [0, 1, 0, 1, 0]


def test_a_photograph_is_turned_upright(tmp_path):
    photo, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 20)).save(photo, "JPEG", exif=exif)
    (shown,) = pictures(only_slide(tmp_path, Picture(photo.getvalue(), "image/jpeg")))
    assert shown.image.size == (20, 40) and shown.height > shown.width


def test_an_equation_with_a_label_is_native(tmp_path):
    slide = only_slide(tmp_path, prose("\\begin{equation}\na = b \\label{e}\n\\end{equation}"))
    assert slide.element.find(f".//{MATHS}oMath") is not None


def test_an_equation_keeps_its_number(tmp_path):
    slide = only_slide(tmp_path, prose(r"\begin{align} a \tag{3} \\ b \tag*{B} \end{align}"))
    assert "".join(slide.element.find(f".//{MATHS}oMath").itertext()).split() == ["a", "(3)b", "B"]


def test_the_file_keeps_to_the_schema(decks, tmp_path):
    presentation = Presentation(decks / "06-hard-margin.pptx")
    names = [element.tag.rpartition("}")[2] for element in presentation.element]
    assert names[:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    (key,) = presentation.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert presentation.part.related_part(key) is presentation.notes_master.part
    slide = only_slide(tmp_path, prose(r"$x \text{ if } \textbf{so} \textsf{on}$"))
    settings = [plain.getparent() for plain in slide.element.iter(f"{MATHS}nor")]
    assert [len(one) for one in settings] == [1] * 3


def test_html_keeps_its_structure(tmp_path):
    text = "<ol start=3><li>x<sub>1</sub><br>y</li><li><u>z</u><ul><li>w</li></ul></li></ol>"
    merged = "<table><tr><td>a</td><td rowspan=2>b</td><td>c</td><tr><td>d</td><td>e</td></table>"
    slide = only_slide(tmp_path, prose(text), markup(merged))
    lines = slide.placeholders[1].text_frame.paragraphs
    assert [(p.text, p.level) for p in lines] == [("x1\vy", 0), ("z", 0), ("w", 1)]
    assert slide.element.xpath(".//a:buAutoNum/@startAt") == ["3", "3"]
    assert slide.element.xpath(".//a:rPr/@baseline") == ["-25000"]
    (grid,) = (shape.table for shape in slide.shapes if getattr(shape, "has_table", False))
    assert [[c.text for c in row.cells] for row in grid.rows] == [["a", "b", "c"], ["d", "", "e"]]


def test_letters_and_colours_are_kept(tmp_path):
    text = '<ol type="a"><li><font color=red>x\b</font><b style="color: #00f">y</b></li></ol>'
    slide = only_slide(tmp_path, prose(text))
    assert slide.placeholders[1].text == "xy"
    assert slide.element.xpath(".//a:buAutoNum/@type") == ["alphaLcPeriod"]
    assert slide.element.xpath(".//a:rPr//a:srgbClr/@val") == ["FF0000", "0000FF"]


def test_what_a_slide_cannot_hold_is_named(tmp_path, capsys):
    film = markup("<video src='https://a.example/f.mp4'></video>", "<Video>")
    only_slide(tmp_path, film, prose(r"$\nosuchmacro$"))
    report()
    said = capsys.readouterr().err
    assert "one.pptx, slide 2: PowerPoint cannot show a <video>" in said
    assert r"one.pptx, slide 2: this formula stays as TeX: \nosuchmacro" in said
