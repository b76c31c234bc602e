"""Our text in an edition that lacks some of it. Nothing here runs a notebook."""

import re
import runpy
from dataclasses import replace

import pytest

from svmcourse.publish.course import Course
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook._files import figure_info, read_notebook
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.notebook.student import student_copy
from svmcourse.publish.remarks import report
from svmcourse.publish.scope.kept import CATALOGUE, full_course, scope_of
from svmcourse.publish.scope.wording import asides, cited, fitted, without_aside

from ..sample import ROOT, markdown, write_edition, write_notebook

FULL = " (in the full course)"


def lacking(*numbers):
    scope, chapters = scope_of(Course(ROOT)), full_course()
    labels = (label for n in numbers for label in (f"Chapter {n}", *chapters[n].boxes))
    ours = {n: path for n, path in scope.ours.items() if n not in numbers}
    return replace(scope, ours=ours, absent=frozenset(labels))


@pytest.fixture(scope="module")
def book():
    """All the text of the book."""
    pages = Course(ROOT).pages
    cells = [cell for p in pages if p.suffix == ".ipynb" for cell in read_notebook(p).cells]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    texts += [figure.caption for figure in map(figure_info, cells) if figure]
    return "\n\n".join(texts + [p.read_text(encoding="utf-8") for p in pages if p.suffix == ".md"])


def test_the_catalogue_is_current():
    current = runpy.run_path(str(ROOT / "scripts" / "list_originals.py"))["catalogue"]()
    assert CATALOGUE.read_text(encoding="utf-8") == current, "Run scripts/list_originals.py"


def test_the_full_course_is_left_as_it_is(book):
    assert fitted(scope_of(Course(ROOT)), book) == book


def test_every_aside_quotes_the_book(book):
    """Some quote what an earlier one leaves."""
    everything = lacking(*full_course())
    everything = replace(everything, absent=everything.absent | {"glossary"})
    text, stale = book, []
    for aside in asides():
        _, before, _, words, _, after = aside
        if before + words + after not in book and before + words + after not in text:
            stale.append(before + words + after)
        text = without_aside(everything, aside, text)
    assert stale == [], "Quote these sentences anew in svmcourse/publish/scope/asides.txt"


def test_nothing_absent_is_mentioned(book):
    scope, text = lacking(*range(2, 20, 2)), re.sub(r"\*\*\w+ \d", "", book)  # less boxes' leads
    assert len(scope.absent.intersection(cited(text))) > 40
    assert scope.absent.intersection(cited(fitted(scope, text))) == set()


def test_no_quiz_or_checker_cites_another_chapter():
    """They are the same in every edition."""
    for path in (*ROOT.glob("chapters/*.quiz.toml"), *ROOT.glob("chapters/*.checks.py")):
        lines = (line for line in path.read_text(encoding="utf-8").split("\n") if line[:1] != "#")
        numbers = {int(label.split()[1].split(".")[0]) for label in cited("\n".join(lines))}
        assert numbers <= {int(path.name[:2])}, path.name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("By Theorem 4.5, so.", f"By the theorem “Bias and variance”{FULL}, so."),
        ("So. Theorem 4.5 holds.", f"So. The theorem “Bias and variance”{FULL} holds."),
        ("> **Proof.** Chapter 4 has", f"> **Proof.** The chapter “Regularisation”{FULL} has"),
        ("Chapters 4 to 6 do", f"Chapters 5 and 6 and the chapter “Regularisation”{FULL} do"),
        ("in chapters 4 or 9.", f"in the chapters “Regularisation” or “Margin bounds”{FULL}."),
        ("by Corollary 7.6", f"by a corollary of the chapter “Duality and support vectors”{FULL}"),
        ("A. Chapter 9 bounds the risk, too, by the margin in place of the dimension.", "A."),
        ("*Used in chapters 7, 8, 9, 10, 17 and 18.*", "*Used in chapters 8, 10, 17 and 18.*"),
        ("Theorem 6.4, `chapter 4`, chapter 4 of Vapnik, chapters 4 and 9 of his", None),
    ],
)
def test_a_signpost_goes_and_a_citation_is_named(text, expected):
    assert fitted(lacking(4, 7, 9), text) == (expected or text)


def test_a_signpost_without_a_number_goes_too(book):
    assert "later in the course" in book and "later in the course" not in fitted(lacking(17), book)


def words(path):
    return " ".join(plain(node) for cell in read_source(path).cells for node in cell.nodes())


def test_every_reader_follows_the_contents_as_they_change(tmp_path):
    root = write_edition(tmp_path, 4, 8)
    soft, fourth = (next(root.glob(f"chapters/0{number}*")) for number in (8, 4))
    named = f"by the argument of the theorem “Bias and variance”{FULL}"
    renamed = fourth.rename(fourth.with_name("04-mine.ipynb"))
    toc = (root / "_toc.yml").read_text(encoding="utf-8")
    (root / "_toc.yml").write_text(toc.replace("04-regularisation", "04-mine"), encoding="utf-8")
    assert "by the argument of Theorem 4.5" in words(soft)
    text = renamed.read_text(encoding="utf-8")
    renamed.write_text(text.replace("**Theorem 4.5 (", "**("), encoding="utf-8")
    assert named in words(soft) and "from chapter 4" in words(soft)
    write_notebook(renamed, markdown("# 4. Another subject"))
    assert named in words(soft) and "chapter 4" not in words(soft)
    assert any(named in cell.source for cell in student_copy(soft)[0].cells)


def test_a_lecturers_page_is_not_reworded_but_remarked_on(tmp_path, capsys):
    root = write_edition(tmp_path, 8)
    text = "See Theorem 9.7 and chapter 8. Voir le chapitre 4, et le chapitre 3 de Vapnik."
    assert words(write_notebook(root / "chapters" / "20-mine.ipynb", markdown(text))) == text
    report()
    said = capsys.readouterr().err
    assert "20-mine.ipynb mentions Theorem 9.7" in said and "Chapter 8" not in said
    assert "mentions Chapter 4" in said and "Chapter 3" not in said
