"""Every notebook keeps the conventions of docs/authoring.md. Nothing here runs a notebook."""

import json
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from string import ascii_lowercase

import nbformat

from svmcourse.publish._mentions import NUMBERED, anchor, mentions
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook._files import figure_cells, figure_info, read_notebook, tags
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.notebook.student import student_copy
from svmcourse.publish.site._anchors import LEAD

TAGS = {"exercise", "solution", "slide-only", "check", "hide-input"}
NAME = r"[a-z0-9]+(-[a-z0-9]+)*"
read = cache(read_notebook)


def prose(path):
    """Each Markdown cell with its number and its text, less fenced code."""
    return [
        (number, cell, re.sub(r"^```[\w-]*\n.*?^```", "", cell.source, flags=re.M | re.S))
        for number, cell in enumerate(read(path).cells, 1)
        if cell.cell_type == "markdown"
    ]


def leads(path):
    """The bold leads of the blockquotes on a page."""
    shown = (text for _, cell, text in prose(path) if "slide-only" not in tags(cell))
    return [
        lead for text in shown for lead in re.findall(r"(?:\A|\n\n)> \*\*(.+?)\*\*", text, re.S)
    ]


def numbered(path):
    found = (LEAD.match(lead) for lead in leads(path))
    return [(lead["kind"], lead["number"]) for lead in found if lead and lead["number"]]


def test_is_valid_and_has_no_outputs(notebook):
    raw = json.loads(notebook.read_text(encoding="utf-8"))
    nbformat.validate(raw)
    assert not [c["id"] for c in raw["cells"] if c.get("outputs") or c.get("execution_count")]
    assert "widgets" not in raw["metadata"]


def test_tags_are_known(notebook):
    assert {tag for cell in read(notebook).cells for tag in tags(cell)} <= TAGS


def test_title_carries_the_number(chapter):
    assert re.fullmatch(rf"\d\d-{NAME}", chapter.stem)
    lesson = read_source(chapter)
    assert plain(lesson.title).startswith(f"{int(chapter.stem[:2])}. ")
    assert [n for cell in lesson.cells for n in cell.prose if n.tag == "h1"] == [lesson.title]


def test_nothing_is_left_out_of_a_page_or_a_deck(notebook):
    assert not [text for cell in read_source(notebook).cells for text in cell.named(cell.remarks)]


def test_headings_skip_no_level(notebook):
    shown = "\n".join(text for _, cell, text in prose(notebook) if "slide-only" not in tags(cell))
    levels = [0, *map(len, re.findall(r"^(#+) ", shown, re.M))]
    assert all(after <= before + 1 for before, after in pairwise(levels))


def test_no_myst_directives(notebook):
    myst = re.compile(r"^[> ]*(```+|:::+)\{|\{[a-z:]+\}`|^\([\w-]+\)=$", re.M)
    assert not [number for number, cell, _ in prose(notebook) if myst.search(cell.source)]


def test_display_maths_stands_apart(notebook):
    faults = []
    for number, _, text in prose(notebook):
        lines, inside = ["", *text.splitlines(), ""], False
        for i, line in enumerate(lines):
            if "$$" in line:
                neighbour = lines[i + 1 if inside else i - 1]
                inside = not inside
                if line.strip("> ") != "$$" or neighbour.strip("> "):
                    faults.append(f"cell {number}: {line!r} beside {neighbour!r}")
        if inside:
            faults.append(f"cell {number}: $$ is not closed")
    assert not faults


def test_boxes_have_known_leads(notebook):
    kinds = "|".join(NUMBERED)
    form = (
        rf"({kinds}) \w+\.\d+[a-z]?( \(.+\))?\.|Trap \(.+\)\.|Objectives\.|Try this\."
        rf"|Proof( sketch)?( (of|for) .+)?\."
    )
    assert not [lead for lead in leads(notebook) if not re.fullmatch(form, lead, re.S)]


def test_proofs_end(notebook):
    quotes = [q for _, _, text in prose(notebook) for q in re.findall(r"(?:^>.*\n?)+", text, re.M)]
    assert not [q[:60] for q in quotes if q.startswith("> **Proof") and "∎" not in q[-30:]]


def test_boxes_are_numbered_in_order(chapter):
    for exercises in (False, True):
        numbers = [n for kind, n in numbered(chapter) if (kind == "Exercise") == exercises]
        count, letters = 0, iter("")
        for number in numbers:
            if number[-1].isdigit():
                count, letters = count + 1, iter(ascii_lowercase)
            letter = next(letters, "?") if number[-1].isalpha() else ""
            assert number == f"{int(chapter.stem[:2])}.{count}{letter}"


def test_mentions_have_targets(notebook, course):
    targets = {anchor(*box) for path in course.notebooks for box in numbered(path)}
    targets |= {anchor("chapter", path.stem[:2]) for path in course.chapters}
    texts = [text for _, _, text in prose(notebook)]
    texts += [figure_info(cell).caption for cell in figure_cells(read(notebook)).values()]
    missing = {name for text in texts for _, _, name in mentions(text)} - targets
    # A chapter of the syllabus that an edition leaves out may be named; it is then not linked.
    left_out = {str(n) for n in range(1, 20) if anchor("chapter", str(n)) not in targets}
    assert not {name for name in missing if name.split("-")[1] not in left_out}


def test_sections_have_permanent_ids(notebook):
    for cell in read_source(notebook).cells:
        if names := [node.meta["section"] for node in cell.prose if "section" in node.meta]:
            assert cell.source.startswith("## "), f"{cell.place} must open with its heading"
            # This fails without an id, with two sections in a cell, and with an id used twice.
            assert names == [cell.raw.metadata.get("svmcourse", {}).get("section")], cell.place
            assert re.fullmatch(NAME, names[0])


def test_figures_are_named_and_described(notebook, course):
    everywhere = [figure_info(cell) for path in course.notebooks for cell in read(path).cells]
    names = Counter(figure.name for figure in everywhere if figure)
    for name, cell in figure_cells(read(notebook)).items():
        figure = figure_info(cell)
        assert re.fullmatch(NAME, name) and names[name] == 1
        assert notebook not in course.chapters or name.startswith(notebook.stem[:3])
        assert figure.caption, f"{name} has no caption"
        assert len(figure.alt.split()) >= 6, f"the alt text of {name} must say what it shows"
        assert "$" not in figure.alt and figure.alt != figure.caption, name


def test_fallbacks_name_figures(notebook):
    fallbacks = {cell.fallback for cell in read_source(notebook).cells} - {""}
    assert fallbacks <= set(figure_cells(read(notebook)))


def test_deck_has_15_to_30_slides_with_notes(chapter):
    slides = [["title slide", False]]
    assert read_source(chapter).woven
    for cell in read_source(chapter).cells:
        if cell.mark in ("slide", "subslide"):
            slides.append([cell.source[:50], False])
        elif cell.mark == "notes" and cell.source.strip():
            slides[-1][1] = True
    assert 15 <= len(slides) <= 30
    assert not [name for name, has_notes in slides if not has_notes]


def test_code_on_slides_is_narrow_enough_to_project(chapter):
    shown = [c for c in read_source(chapter).cells if c.mark not in ("", "skip", "notes")]
    code = [cell.code for cell in shown if "hide-input" not in cell.tags and not cell.figure]
    assert not [line for source in code for line in source.splitlines() if len(line) > 80]


def test_every_exercise_is_solved(chapter):
    unsolved = None
    for cell in read(chapter).cells:
        if "solution" in tags(cell):
            unsolved = None
        elif "slide-only" not in tags(cell):
            for name in re.findall(r"^> \*\*(Exercise \d+\.\d+)", cell.source, re.M):
                assert unsolved is None
                unsolved = name
    assert unsolved is None


def test_student_copy_holds_no_solution(chapter):
    copy = student_copy(chapter)[0]
    cells = read(chapter).cells
    kept = {cell.id for cell in copy.cells}
    assert not kept & {c.id for c in cells if tags(c) & {"solution", "check", "slide-only"}}
    assert kept >= {cell.id for cell in cells if "exercise" in tags(cell)}
    assert not [cell.id for cell in copy.cells if re.match(r"\W*Solution\b", cell.source)]
    assert "slideshow" not in nbformat.writes(copy)
