"""Plans of version 2 on the real chapters, and the lectures that they make. Nothing is run."""

import re
import shutil
from itertools import chain
from pathlib import Path

import nbformat
import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish import remarks
from svmcourse.publish.course import Course
from svmcourse.publish.markdown.blocks import Code, Picture, Prose
from svmcourse.publish.markdown.tree import find, plain
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides.duration import deck_minutes
from svmcourse.publish.slides.lecture import assemble
from svmcourse.publish.slides.listing import listing
from svmcourse.publish.slides.sources import meetings_of

from ..sample import ROOT, code, markdown, write_notebook

BOOK = Course(ROOT)
QUIZ = '[[question]]\nprompt = "Is it?"\nright = ["Yes", "So."]\nwrong = [["No", "Not so."]]\n'


@pytest.fixture(autouse=True)
def warnings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(remarks, "_remarks", {})
    Path("mine.md").write_text("## One\n\nFirst.\n\n## Other\n\n### Two\n\nSecond.\n")
    Path("mine.toml").write_text(QUIZ)
    return remarks._remarks


def meetings(text):
    Path("plan.yml").write_text(f"version: 2\n{text}", encoding="utf-8")
    return meetings_of(["plan.yml"], BOOK)


def deck_of(*items):
    (meeting,) = meetings("content:\n" + "".join(f"- {item}\n" for item in items))
    return assemble(meeting, read_source)


def titles(deck):
    return [plain(slide.title) for slide in deck.slides]


def words(slide):
    return " ".join(plain(block.node) for block in slide.blocks if isinstance(block, Prose))


def entries(slide):
    return [plain(item) for item in find(slide.blocks[0].node, "list_item")]


def test_version_2_reads_as_it_always_did(warnings):
    shutil.copy(Path(__file__).with_name("plan-version-2.yml"), "golden.yml")
    french, english = (assemble(m, read_source) for m in meetings_of(["golden.yml"], BOOK))
    part = r"Marges & 100% de a_b \ c"
    assert [slide.id or plain(slide.title) for slide in french.slides] == [
        *("Plan", part, "ask-which-line", "primal-problem", "unique-solution", "06-width"),
        *("exercise-6.2", "solution-6.2", "Bilan", "Pause de 10 min", "Dualité", "question-1"),
        *("un-mot", "07-saddle", "two", "question-1", "À retenir"),
    ]
    assert entries(french.slides[0]) == [part, "Dualité"]
    width, saddle = french.slides[5], french.slides[13]
    assert (plain(width.title), list(map(plain, width.notes))) == ("La largeur", ["À dire."])
    assert (saddle.blocks[0].figure[1], words(saddle)) == ("07-saddle", "Un col.")
    assert saddle.blocks[0].caption
    assert entries(french.slides[-1]) == ["Le dual est concave."]
    assert titles(english)[1:] == ["Coffee", "One", "Other", "Two"]
    assert not warnings


def test_there_are_no_covers_and_a_summary_replaces_those_of_the_chapters():
    whole, summed = deck_of(6, 7), deck_of(6, 7, "summary")
    assert not any(slide.cover for slide in whole.slides)
    assert [slide.id for slide in summed.slides if slide.id] == [
        slide.id for slide in whole.slides if slide.section not in ("summary", "sources")
    ]
    closing = [entries(slide) for slide in summed.slides if not slide.id]
    assert list(chain(*closing)) == [plain(s.point[0]) for s in whole.slides if s.point]
    assert len(closing) > 1 and max(map(len, closing)) <= 8


def test_the_summary_holds_only_what_was_shown():
    deck = deck_of("{chapter: 6, slides: [opening, margin-width, few-bits, six-points]}", "summary")
    assert entries(deck.slides[-1]) == [
        r"In canonical form, the margin has width 2/\|w\|.",
        "A large margin needs few bits",  # its section's key slide is left out
    ]


def test_a_notebook_of_ones_own_is_summed_up_by_its_sections():
    write_notebook(Path("own.ipynb"), markdown("# Own\nHi.\n## A\na\n## Answer\n2\n## Summary\nb"))
    deck = deck_of("outline", "own.ipynb", "summary")
    assert titles(deck) == ["Outline", "Own", "A", "Answer", "Summary", "Summary"]
    assert entries(deck.slides[0]) == ["A", "Answer", "Summary"]
    assert entries(deck.slides[-1]) == ["A", "Summary"]


def test_an_outline_without_parts_has_no_chapter_numbers():
    outline = deck_of("outline", 6, 8).slides[0]
    assert entries(outline) == ["The maximum-margin hyperplane", "The soft-margin SVM"]
    assert entries(deck_of("outline", 6).slides[0]) == [
        plain(title) for title in list(read_source(BOOK.chapter(6)).sections.values())[1:8]
    ]


def test_a_break_counts_its_minutes():
    assert deck_minutes(deck_of(6, "break: 15 min")) == pytest.approx(deck_minutes(deck_of(6)) + 15)


def test_a_figure_is_dropped_from_its_slide():
    (full,) = deck_of("{chapter: 6, slides: margin-width}").slides
    (less,) = deck_of("{chapter: 6, slides: margin-width, without: 06-width}").slides
    assert len(less.blocks) == len(full.blocks) - 1 and words(less) == words(full)
    assert full.blocks[1].step and less.blocks[0].step == 0
    assert not any(isinstance(block, Picture) for block in less.blocks)


@pytest.mark.parametrize("path", BOOK.chapters, ids=lambda path: path.stem)
def test_every_id_that_is_listed_can_be_taken(path):
    rows = listing(meetings_of([path.stem], BOOK)).splitlines()[1:-2]
    ids = [row.split()[0] for row in rows if not row.endswith(":")]
    assert len(ids) == len(set(ids))
    slides = deck_of(f"{{chapter: {path.stem}, slides: [{', '.join(ids)}]}}").slides
    assert all(slide.blocks for slide in slides)
    source = path.read_text(encoding="utf-8")
    numbers = re.findall(r"> \*\*Exercise (\d+\.\d+)", source)
    assert numbers and {f"{k}-{n}" for n in numbers for k in ("exercise", "solution")} <= set(ids)
    questions = path.with_suffix(".quiz.toml").read_text(encoding="utf-8").count("[[question]]")
    assert f"question-{questions}" in ids


def test_an_exercise_comes_without_its_solution():
    exercise, solution = deck_of("exercise: 6.3", "solution: 6.3").slides
    assert plain(exercise.title) == "Exercise 6.3 (Canonical form)"
    assert words(exercise).strip().startswith("Write a function") and not exercise.notes
    assert not any(block.answer or isinstance(block, Code) for block in exercise.blocks)
    assert all(block.answer for block in solution.blocks)
    assert solution.blocks[-1].text.startswith("def canonical")
    assert "check(" not in solution.blocks[-1].text


def test_ones_own_exercises_and_quiz_have_ids():
    cells = markdown("> **Exercice.** Add.\n\n- one\n- two"), code("x = 3", "solution")
    write_notebook(Path("lab.ipynb"), *cells)
    Path("lab.quiz.toml").write_text(QUIZ)
    exercise, solution, question = deck_of(
        "{notebook: lab.ipynb, slides: [exercise-1, solution-1, question-1]}"
    ).slides
    assert (plain(exercise.title), words(exercise).split()) == ("Exercice", ["Add.", "onetwo"])
    assert solution.blocks[0].text == "x = 3" and words(question).startswith("Is it?")


@pytest.mark.parametrize(
    ("plan", "warning"),
    [
        ("content: {chapter: 6, slides: margin-width}", 'line 2: .*"canonical-scaling".*left out'),
        ("content: {chapter: 6, slides: [few-bits, margins]}", '"geometric-margin".*comes later'),
        ("content: {chapter: 7, slides: multipliers}", '"primal-problem" of 06-hard-margin'),
        ("content: {chapter: 6, without: infeasible}", '"recap" builds on "one-outlier"'),
        ("content: {exercise: 6.1}", '"exercise-6.1" builds on "worked-example"'),
        ("content: {solution: 6.3}", 'builds on "exercise-6.3"'),
        ("content: {chapter: 6, slides: opening, without: units}", "nothing is dropped"),
        ("content: {chapter: 6, slides: [margins, geometric-margin]}", "is shown twice"),
        ("content: [mine.md, summary]", "nothing to sum up"),
        ("known: 6\ncontent: {chapter: 7, slides: multipliers}", ""),
        ("meetings: [content: 6, content: {chapter: 7, slides: multipliers}]", ""),
    ],
)
def test_what_a_slide_lacks_is_named(plan, warning, warnings):
    meetings(plan)
    assert len(warnings) == bool(warning) and re.search(warning, "".join(warnings))


def test_a_box_needs_neither_itself_nor_its_namesake(warnings):
    text = "## A\n> **Exercise 1.** a\n## B\n> **Lemma 1.** b\n## C\nExercise 1, Lemma 1.2"
    Path("mine.md").write_text(text)
    deck_of("{markdown: mine.md, without: b}")
    assert not warnings
    deck_of("{markdown: mine.md, slides: c}")
    assert len(warnings) == 1 and '"exercise-1"' in "".join(warnings)


def test_a_title_from_the_plan_makes_an_answer_only_there():
    given, kept = deck_of(
        "{chapter: 6, slides: margin-width, title: Solution}", "{chapter: 6, slides: margin-width}"
    ).slides
    assert all(b.answer for b in given.blocks) and not any(b.answer for b in kept.blocks)


@pytest.mark.parametrize(("last", "covers"), [("7", 2), ("exercise: 7.1", 0), ("break", 0)])
def test_only_what_version_1_could_say_gets_its_covers(last, covers):
    Path("old.yml").write_text(f"content:\n- 6\n- 7\n- {last}")
    slides = assemble(meetings_of(["old.yml"], BOOK)[0], read_source).slides
    assert sum(slide.role == "part" for slide in slides) == covers


def test_a_chapter_alone_draws_no_warning(warnings):
    meetings_of(["11"], BOOK)
    assert not warnings


def test_the_credit_is_given_where_it_is_due():
    whole = assemble(meetings_of(["6"], BOOK)[0], read_source).credit
    assert plain(whole).startswith("From") and "the svmcourse authors" in plain(whole)
    assert find(whole, "link")[0].attrs["href"] == "https://creativecommons.org/licenses/by/4.0/"
    notebook = nbformat.read(BOOK.chapter(6), 4)
    notebook.cells[0].source += " Edited."
    for name in ("renamed.ipynb", "06-hard-margin.ipynb"):
        nbformat.write(notebook, name)
        assert plain(deck_of(name).credit).startswith("Adapted from")
    for item in ("figure: 06-width", "question: 6.1", "{chapter: 6, without: units}"):
        assert plain(deck_of("mine.md", item).credit).startswith("Adapted from")
    for name in ("index.ipynb", "data.ipynb"):  # We have files of these names too.
        write_notebook(Path(name), markdown("## A\na"))
    assert deck_of("mine.md", "mine.toml", "index.ipynb", "data.ipynb").credit is None
    assert deck_of(f"'{ROOT / 'appendices' / 'data.ipynb'}'").credit


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("{chapter: 6, slides: margin-widht}", 'Did you mean "margin-width"'),
        ("{chapter: 6, slides: stationarity}", 'write "- chapter: 07-duality"'),
        ("stationarity", 'write "- chapter: 07-duality"'),
        ("figure: 06-widht", 'Did you mean "06-width"'),
        ("figure: width", 'write "figure: 06-width"'),
        ("exercise: 6.9", "It has: exercise-6.1, "),
        ("question: 6", 'write "question: 6.2"'),
        ("question: 6.99", "It has: question-1, "),
        ("sumary", 'Did you mean "summary"'),
        ("mien.md", 'Did you mean "mine.md"'),
        ("break: an hour", '"break" must be a number'),
        ("{break: , minutes: 5}", "The keys here are: break, title"),
        ("slide: margin-width", 'write "- chapter: 06-hard-margin", then "slides: margin-width"'),
        ("slide: mine.md", "not an id or a file"),
        ("{chapter: 6, slide: margin-width}", '"slides: [ids]"'),
        ("{figure: 06-width, slides: margins}", 'unknown key "slides"'),
        ("exercise: [6.1, 6.2]", 'Write "- exercise: …" for each'),
        ("exercise: 06-distance", 'write "exercise: 6.2"'),
        ("quiz: 6.2", 'write "question: 6.2"'),
        ("outline: true", 'Write "- outline" alone'),
        ("summary: No", "leave the line out"),
        ("outline\n- slide: A line.", "nothing to outline"),
        ("slide: |\n  Text", 'Indent the lines below a "|"'),
        ("part:", "needs a title"),
        ("part: A\n  chapter: 6", "need a dash each"),
        ("{summary: A, point: B}", 'unknown key "point"'),
        ("slide: ### Title", 'comment. Write "slide: |"'),
        ("slide: |\n  ### Title", "indented further"),
        ("slide: >\n    ### Title\n    Text", "join these lines"),
        (r'slide: "$\beta$"', "reads a backslash"),
        (r'{chapter: 6, point: "$\nu$"}', "reads a backslash"),
        ("outline", "there are no slides here"),
        ("6\nlang: klingon", "Write one of: en, fr"),
    ],
)
def test_a_mistake_is_named_with_its_line(item, message):
    with pytest.raises(CourseError, match=rf"^plan.yml, line [34]: .*{re.escape(message)}"):
        deck_of(item)


def test_the_plan_for_lecturers_works_as_it_stands(warnings):
    page = (ROOT / "appendices" / "lecturers.md").read_text(encoding="utf-8")
    Path("plan.yml").write_text(re.search(r"```yaml\n(.*?)```", page, re.S)[1], encoding="utf-8")
    (meeting,) = meetings_of(["plan.yml"], BOOK)
    assert deck_minutes(assemble(meeting, read_source)) < meeting.minutes and not warnings
