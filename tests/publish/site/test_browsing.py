"""A lecturer's own chapters in the browser: search, answers, and the look on a phone."""

import shutil

import pytest

from svmcourse.publish.course import Course
from svmcourse.publish.site.build import build_site

from ...book import audit
from ..sample import ROOT, code, markdown, write_notebook

SUM = " + ".join(f"a_{{{i}}} x^{{{i}}}" for i in range(8))
LONG = [
    rf"f(x) = {SUM}",
    rf"\risk = {SUM} \quad \text{{subject to}} \quad x \ge 0",
    rf"f(x) = {SUM} \tag{{7}} \label{{seven}}",
    rf"\begin{{aligned}} f(x) &= {SUM} \\ &\le {SUM} \end{{aligned}}",
    rf"\begin{{align}} f &= {SUM} & g &= 1 \\ h &= 2 & k &= 3 \end{{align}}",
    rf"f = \begin{{cases}} {SUM} & \text{{if }} x > 0 \\ 0 & \text{{otherwise}} \end{{cases}}",
    rf"\exp\left(-{SUM}\right)",
    rf"\boxed{{\color{{blue}} {SUM}}}",
    rf"\sqrt{{\frac{{{SUM}}}{{2}}}}",
]
MATRIX = r"\begin{pmatrix}" + " & ".join(["1000"] * 12) + r"\end{pmatrix}"
CHECKERS = """from svmcourse.exercises import FunctionExercise, ValueExercise

EXERCISES = {
    "depth": ValueExercise(1, mistakes=[(3, "Too deep.")], hints=["Unseen."]),
    "vote": FunctionExercise(abs, cases=lambda: [(-1,)], hint="Count."),
}"""
# Letters and digits only, since a bracket that grows is drawn from other glyphs.
SYMBOLS = """(formulas) => formulas.map((formula) => [...formula.querySelectorAll("use[data-c]")]
    .map((glyph) => String.fromCodePoint(parseInt(glyph.dataset.c, 16)))
    .filter((sign) => /[\\p{L}\\p{N}+=]/u.test(sign)).join(""))"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsing")
    write_notebook(folder / "index.ipynb", markdown("# Front"))
    write_notebook(
        folder / "chapters" / "01-first.ipynb",
        markdown("# 1. First\n\nBoosting, boosting, boosting; a stump, a stump; GBM, GBM; votes."),
        markdown("## Votes\n\nA committee votes. Tags such as `<img src=x>` stay text."),
        markdown("UNSEEN", "solution"),
    )
    write_notebook(
        folder / "chapters" / "02-second.ipynb",
        markdown("# 2. Second\n\n$\\newcommand{\\risk}{R}$"),
        markdown("## Trees\n\nA start."),
        markdown("A **stump** has one split, and risk $\\risk \\le 1$, or $\\nosuch$."),
        markdown("> **Definition 2.1 (Boosting).** Add $\\alpha_t h_t$ to the committee."),
        markdown("## Practice\n\nA gradient boosting machine (GBM) is regularised."),
        code("unusual_name = 1"),
        code("from svmcourse.exercises import check, open_lab\n\nopen_lab('02-second')"),
        code("check('depth', 3)"),
        markdown("> **Exercise 2.1.** How deep?"),
        code("depth = ...\ncheck('depth', depth)"),
        code("def vote(x): ...\n\n\ncheck('vote', vote)", "exercise"),
    )
    (folder / "chapters" / "02-second.checks.py").write_text(CHECKERS)
    figure = {"name": "03-pair", "caption": "A pair.", "alt": "Two lines"}
    write_notebook(
        folder / "chapters" / "03-wide.ipynb",
        markdown("# 3. Wide\n\n$\\newcommand{\\risk}{R}$"),
        *(markdown(f"$$\n{tex}\n$$") for tex in (*LONG, MATRIX)),
        code(
            "import matplotlib.pyplot as plt\n\nplt.subplots(1, 2, figsize=(10, 3));",
            svmcourse={"figure": figure},
        ),
    )
    write_notebook(
        folder / "appendices" / "glossary.ipynb",
        markdown(
            "# Glossary\n\n**Boosting.** A method.\n\n**Committee.** Voters. See chapter 2.\n\n"
            "**Bagging.** Not taught."
        ),
    )
    shutil.copy(ROOT / "_config.yml", folder)
    contents = "format: jb-book\nroot: index\nchapters:\n- glob: chapters/*\n- glob: appendices/*\n"
    (folder / "_toc.yml").write_text(contents)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SVMCOURSE_CACHE", raising=False)
        build_site(Course(folder), folder / "site")
    return f"{(folder / 'site').as_uri()}/"


@pytest.fixture(scope="module")
def search(browser, root):
    with audit.opened(browser, f"{root}search.html", within=root) as (page, faults):
        yield lambda query: audit.search_results(page, root, query)
    assert not faults


@pytest.mark.parametrize(
    ("query", "link"),
    [
        ("boosting", "chapters/02-second.html#definition-2-1"),
        ("Stumps", "chapters/02-second.html#trees--2"),
        ("gbm", "chapters/02-second.html#practice"),
        ("regularized", "chapters/02-second.html#practice"),
        ("vote", "chapters/01-first.html#votes"),
        ("committ", "chapters/02-second.html#definition-2-1"),
        ("bagging", "appendices/glossary.html#term-bagging"),
        ("unusual_name", "chapters/02-second.html#practice"),
        ("chapter 2", "chapters/02-second.html"),
    ],
)
def test_the_defining_place_comes_first(search, query, link):
    assert search(query)[0][0] == link


def test_an_excerpt_is_text_and_typeset_formulas(search):
    assert search("Definition 2.1")[0][1:] == (
        "Definition 2.1 (Boosting)",
        "Add αtht to the committee.",
    )
    assert search("stump")[0][2] == "A stump has one split, and risk R≤1, or …."
    assert search("<img src=x>")[0][2] == "Tags such as <img src=x> stay text."


@pytest.mark.parametrize("query", ["unseen", "(*", "the"])
def test_what_finds_nothing(search, query):
    assert search(query) == []


def test_an_exercise_is_answered_on_its_page_and_counted_on_the_front_page(browser, root):
    with audit.opened(browser, f"{root}chapters/02-second.html", within=root) as (page, faults):
        article = page.locator(".bd-article")
        form = page.get_by_role("form", name="Your answer to Exercise 2.1")
        assert form.get_attribute("data-exercise") == "depth"
        assert article.locator(".svm-hints p").all_text_contents() == ["Unseen.", "Count."]
        shown = article.inner_text()
        assert "Too deep." in shown and "def vote" in shown
        assert "depth = ..." not in shown and "Not answered" not in shown
        page.emulate_media(media="print")
        assert "depth = ..." in article.inner_text() and not form.is_visible()
        page.emulate_media(media="screen")

        form.get_by_role("textbox").fill("ln e")
        form.get_by_role("button").click()
        assert form.get_by_role("status").inner_text().strip() == "✓ Correct."
        page.goto(f"{root}index.html")
        row = page.locator(".svm-scores tbody :is(th, td)")
        assert row.all_inner_texts() == ["2. Second", "1 of 1", "–"]
        assert row.get_by_role("link").get_attribute("href") == "chapters/02-second.html"
        faults += audit.accessibility_faults(page) if audit.AXE.exists() else []
    assert not faults


def test_formulas_break_and_panels_stack_only_where_they_must(browser, root):
    with audit.opened(browser, f"{root}chapters/03-wide.html", within=root) as (page, faults):
        formulas, picture = page.locator("div.math"), page.locator("#figure-03-pair img")
        spoken = page.locator("mjx-assistive-mml").all_text_contents()
        symbols = formulas.evaluate_all(SYMBOLS)
        drawn = formulas.first.inner_html()
        note = "getComputedStyle(document.querySelector('figcaption'), '::after').content"
        assert page.evaluate(note) == "none"
        assert picture.bounding_box()["height"] < picture.bounding_box()["width"]

        (swiped,) = audit.illegible_on_a_phone(page)
        assert "1000" in swiped
        assert formulas.evaluate_all(SYMBOLS) == symbols
        assert page.locator("mjx-assistive-mml").all_text_contents() == spoken
        assert picture.bounding_box()["height"] > picture.bounding_box()["width"]
        assert "left is above" in page.evaluate(note)
        faults += audit.unrendered_formulas(page)

        page.set_viewport_size(audit.DESKTOP)
        audit.next_frame(page)
        audit.next_frame(page)
        assert formulas.first.inner_html() == drawn
    assert not faults
