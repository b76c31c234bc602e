"""The students' pages in a small French edition. Nothing here runs a notebook."""

import shutil

import pytest
from bs4 import BeautifulSoup

from svmcourse.cli import main
from svmcourse.problems import make_sheet
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook.quiz import widget_state, written_out
from svmcourse.publish.sheets.exam import minutes, practice_exam

from ..sample import ROOT, markdown, write_edition, write_notebook


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write_edition(tmp_path_factory.mktemp("édition"))
    settings = (root / "_config.yml").read_text(encoding="utf-8")
    (root / "_config.yml").write_text(settings.replace("lang: en", "lang: fr"), encoding="utf-8")
    pages = "".join(f"- file: appendices/{name}\n" for name in ("formulas", "review", "students"))
    toc = f"format: jb-book\nroot: index\nchapters:\n- glob: chapters/*\n{pages}"
    (root / "_toc.yml").write_text(toc)
    write_notebook(root / "index.ipynb", markdown("# Front"))
    box = markdown("> **Theorem 7.4 (KKT conditions).** They hold.")
    write_notebook(root / "chapters/07-duality.ipynb", markdown("# 7. Duality"), box)
    write_notebook(root / "chapters/11-kernel-trick.ipynb", markdown("# 11. The trick"))
    shutil.copy(ROOT / "chapters/11-kernel-trick.quiz.toml", root / "chapters")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        assert main(["build"]) == 0
    return root / "_build" / "html"


def article(site, name):
    return BeautifulSoup((site / "appendices" / f"{name}.html").read_bytes(), "lxml").article


def test_the_formula_sheet_keeps_what_the_chapters_have_and_links_to_it(site):
    sheet = article(site, "formulas")
    assert [link["href"] for link in sheet.select("li strong a")] == [
        "../chapters/07-duality.html",
        "../chapters/07-duality.html#theorem-7-4",
        "../chapters/11-kernel-trick.html",
    ]
    assert [len(sheet.select(part)) for part in ("h2", "li", "div.math")] == [2, 3, 3]


def test_the_quiz_draws_on_the_listed_chapters_in_their_language(site):
    state = widget_state(str(article(site, "review").select_one(".svm-live")))
    assert {one["question"]["source"] for one in state["pool"]} == {
        "Chapitre 7. Duality and support vectors",
        "Chapitre 11. The kernel trick",
    }
    assert (len(state["questions"]), len(state["pool"])) == (10, 13)
    first = state["questions"][0]
    assert plain(written_out(first).prompt).startswith(f"{first['source']}. ")  # in the PDF


def test_the_exam_has_the_chapters_problems_and_folds_their_answers(site):
    exam = article(site, "review").select_one("#a-practice-exam")
    kinds = ["dual", "feature-map", "kernel-svm"]
    assert [part["id"] for part in exam.select("section")] == [f"problem-{k}" for k in kinds]
    sheet = make_sheet(8, version=1, kinds=kinds)
    assert f"noté sur {sheet.marks}." in exam.text
    for part, (_, problem) in zip(exam.select("section"), sheet.problems, strict=True):
        answer = part.select_one("details:not([open])").extract()
        worked = max(" ".join(map(str, problem.steps[-1].answer)).split("$")[1::2], key=len)
        assert worked in answer.text and worked not in part.text
    paper, key = (
        (site / "appendices" / link["href"]).read_text(encoding="utf-8")
        for link in exam.select(".svm-links a")
    )
    assert (paper.count('class="answer"'), key.count('class="answer"')) == (0, 11)
    assert sheet.problems[0][1].steps[0].question.partition("$")[0] in paper


def test_the_page_for_students_links_the_download(site):
    (link,) = article(site, "students").select(".svm-links a")
    assert link.text.startswith("Télécharger svm-course.zip")
    assert (site / "appendices" / link["href"]).read_bytes().startswith(b"PK")


def test_the_whole_courses_exam_is_a_hundred_marks_in_three_hours_over_every_part():
    page = (ROOT / "appendices" / "review.md").read_text(encoding="utf-8")
    seed, *kinds = page.partition(":seed:")[2].partition("```")[0].split()
    exam = practice_exam(int(seed), kinds, range(1, 20))
    assert [kind.name for kind, _ in exam.problems] == kinds
    assert (exam.marks, minutes(exam)) == (100, 180)
    assert {kind.part for kind, _ in exam.problems} == {1, 2, 3, 4}
    assert practice_exam(int(seed), kinds, [20]) is None
