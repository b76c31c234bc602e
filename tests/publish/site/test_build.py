"""The site of a small course, built as a user builds it."""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output
from PIL import Image

from svmcourse.cli import main
from svmcourse.publish._mentions import mentions
from svmcourse.publish._output import checksum, files_in
from svmcourse.publish.site._page import Page
from svmcourse.publish.site._pictures import Pictures

from ...book import audit
from ..sample import code, lesson_of, markdown, write_course, write_notebook

TITLE = "Margins <b> & $5 or 100% of $6"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("site") / "mon cours é")
    config = (
        (root / "_config.yml").read_text().replace('url: ""', "url: https://github.com/O/N.git")
    )
    config = config.replace("Support Vector Machines and Kernel Methods", json.dumps(TITLE))
    (root / "_config.yml").write_text(config, encoding="utf-8-sig", newline="\r\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SVMCOURSE_CACHE", raising=False)
        patch.chdir(root)
        assert main(["build"]) == 0
        yield root


@pytest.fixture(scope="module")
def page(root):
    html = (root / "_build/html/chapters/06-hard-margin.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser")


def snapshot(root):
    site = root / "_build" / "html"
    return {name: checksum(site / name) for name in files_in(site)}


def test_boxes_and_sections_are_anchored(page):
    assert [(box["class"][1], box.get("id")) for box in page.select(".svm-box")] == [
        ("svm-definition", "definition-6-1"),
        ("svm-lemma", "lemma-6-2"),
        ("svm-proof", None),
        ("svm-trap", None),
        ("svm-exercise", "exercise-6-1"),
    ]
    assert page.select_one("#definition-6-1 div.math")
    assert [section["id"] for section in page.select("section > section")] == ["margin", "summary"]


def test_mentions_link_to_what_exists(page):
    assert [(a.text, a["href"]) for a in page.select_one("#margin > p").select("a")] == [
        ("chapter\xa07", "07-duality.html"),
        ("Theorem\xa07.1", "07-duality.html#theorem-7-1"),
        ("6.2", "#lemma-6-2"),
        ("7", "07-duality.html"),
        ("later", "07-duality.html#saddle"),
    ]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("by Theorem 7.12.", ["theorem-7-12"]),
        ("Examples 6.1a and 6.2", ["example-6-1a", "example-6-2"]),
        ("Corollaries 3.1, 3.2 and\n4.1", ["corollary-3-1", "corollary-3-2", "corollary-4-1"]),
        ("Chapters 15–16", ["chapter-15", "chapter-16"]),
        ("in chapter 7, 30 points", ["chapter-7"]),
        ("chapters 6 and 7 of Vapnik's book, and its Theorem 5.1.2", []),
    ],
)
def test_what_counts_as_a_mention(text, targets):
    assert [name for _, _, name in mentions(text)] == targets


def test_tags_decide_what_is_shown(page):
    article = page.select_one("article")
    for hidden in ("SLIDE TEXT", "SPEAKER NOTES", "THE CHECK", "UNANSWERED"):
        assert hidden not in article.text
    (fold,) = article.select("details.svm-solution:not([open])")
    assert "THE SOLUTION" in fold.text and fold.select_one(".svm-output").text.strip() == "4"
    assert "plt.plot" in article.select_one("details.svm-code").text
    assert article.select_one("pre.svm-output").text.strip() == "1 < 2 42"


def test_the_figure_is_described_and_stands_in_for_the_widget(page, root):
    figure = page.select_one("figure#figure-06-line")
    assert figure.img["alt"] == 'A "rising" line'
    assert figure.figcaption.text.strip() == r"Figure 6.1. A line of slope \(2\)."
    assert (root / "_build/html/chapters" / figure.img["src"]).is_file()
    assert page.select_one(".svm-live noscript img")["src"] == figure.img["src"]


def test_a_table_too_wide_for_a_phone_is_stacked_there_with_its_headings(browser, root):
    site = root / "_build" / "html"
    address = (site / "chapters" / "06-hard-margin.html").as_uri()
    with audit.opened(browser, address, within=site.as_uri()) as (page, faults):
        faults += audit.sideways_scroll(page)
        assert page.locator("table.svm-stacked").count() == 1
        cell = page.locator(".svm-stacked td").nth(1)
        assert cell.inner_text().split() == ["First", "a_name_that_is_long"]
        page.set_viewport_size(audit.DESKTOP)
        page.get_by_role("columnheader", name="First").wait_for()
        assert page.locator(".svm-label:visible").count() == 0
    assert not faults


def test_an_interval_in_a_table_stays_on_one_line(tmp_path):
    cell = code("table")
    table = "<table><td>+5% [-0.4%, +6%]</td><td>[a, b]</td></table>"
    cell.outputs = [new_output("display_data", {"text/html": table})]
    *_, (_, node) = Page(lesson_of(cell), Pictures(tmp_path, "", tmp_path)).nodes()
    assert "<td>+5% [-0.4%,&nbsp;+6%]</td><td>[a, b]</td>" in node.content


def test_the_notebook_link_downloads_from_the_disk(browser, root):
    site = root / "_build" / "html"
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((site / "chapters" / "06-hard-margin.html").as_uri())
        with page.expect_download() as started:
            page.get_by_role("link", name="Notebook", exact=True).click()
        name = started.value.suggested_filename
        assert name == "06-hard-margin.ipynb" and page.url.endswith(".html")
        assert started.value.path().read_bytes() == (site / "notebooks" / name).read_bytes()


def test_a_notebooks_link_opens_the_fold_of_its_solution(browser, root):
    site, page = root / "_build" / "html", "chapters/06-hard-margin.html#solution-6-1"
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(f"{site.as_uri()}/{page}")
        assert tab.get_by_text("THE SOLUTION").is_visible()


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_a_download_learns_the_address_of_a_site_that_had_none(browser, root, tmp_path, scheme):
    text = "é [Solution](../chapters/a.html#solution-6-1)"
    script = (root / "_build/html/_static/download.js").read_text(encoding="utf-8")
    held = b64encode(text.encode()).decode()
    html = f'<a download data-content="{held}"></a><script>{script}</script>'
    (file := tmp_path / "a.html").write_text(html)
    address = file.as_uri() if scheme == "file" else "http://127.0.0.1/c/a.html"
    with browser.new_context(offline=True) as context:
        context.route(lambda url: url.startswith("http"), lambda route: route.fulfill(path=file))
        tab = context.new_page()
        tab.goto(f"{address}?q=1#top")
        saved = b64decode(tab.get_attribute("a", "href").partition(",")[2]).decode()
    link = f"{address}#solution-6-1"
    assert saved == (f"é Solution `{link}`" if scheme == "file" else f"é [Solution](<{link}>)")


def test_the_title_stays_text(page):
    assert page.select_one(".logo__title").text == TITLE
    assert page.title.text.endswith(TITLE)


def test_launch_buttons_open_the_student_notebook(page, root):
    notebook = "notebooks/06-hard-margin.ipynb"
    assert [a["href"] for a in page.select(".svm-links a")][1:] == [
        f"../{notebook}",
        f"https://colab.research.google.com/github/O/N/blob/gh-pages/{notebook}",
        f"https://mybinder.org/v2/gh/O/N/gh-pages?urlpath=lab/tree/{notebook}",
    ]
    assert "git+https://github.com/O/N@main" in (root / "_build/html" / notebook).read_text("utf-8")


def test_jupyter_book_builds_the_same_site(root, tmp_path):
    assert main(["build"]) == 0  # A second build inherits nothing from the first.
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    subprocess.run([*command, "build", ".", "-W", "--path-output", tmp_path], check=True)
    ours, theirs = snapshot(root), snapshot(tmp_path)
    assert {name for name, _ in ours.items() ^ theirs.items()} == set()


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (code("raise KeyError('typo')"), "08-new.ipynb, cell 2"),
        (markdown("![gone](gone.png)"), "08-new.ipynb, cell 2: the image gone.png is missing"),
        (markdown("[gone](07-dualty.ipynb)"), "chapters/08-new.ipynb, cell 2"),
    ],
)
def test_a_failed_build_names_the_cell_and_leaves_the_site(root, capsys, cell, message):
    before = snapshot(root)
    path = write_notebook(root / "chapters" / "08-new.ipynb", markdown("# 8. New"), cell)
    status = main(["build"])
    path.unlink()
    assert status == 1 and message in capsys.readouterr().err
    assert snapshot(root) == before


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("titel: A", 'no setting "titel". Did you mean "title"?'),
        ("repository:\n  ulr: x", 'no setting "repository.ulr"'),
        ("title: [", "is not valid YAML"),
    ],
)
def test_a_mistyped_setting_is_named(tmp_path, monkeypatch, capsys, settings, message):
    (write_course(tmp_path) / "_config.yml").write_text(settings)
    monkeypatch.chdir(tmp_path)
    assert main(["build"]) == 1 and message in capsys.readouterr().err


def test_a_chapter_as_people_write_one(tmp_path, monkeypatch, capsys):
    root = write_course(tmp_path / "course")
    (root / "chapters" / "mes images").mkdir()
    Image.new("RGB", (4, 4)).save(root / "chapters" / "mes images" / "schéma 1.png")
    write_notebook(
        root / "chapters" / "20-mine.ipynb",
        markdown("# Mine\n\n### A level skipped"),
        markdown("![a](<mes images/schéma 1.png>) ![b](mes%20images/schéma%201.png)"),
        markdown("| Loss | Penalty |\n|--|--|\n| ridge | $\\|w\\| + |b|$ |"),
        markdown("```{note}\nMind $x$.\n```\n\nH{sub}`2`O[^a]\n\n% of all [^0-9]\n\n---"),
        markdown("[^a]: A remark."),
        markdown("## Hint\n\nThink.", "hide-cell"),
        code("6 * 7", "hide-output"),
        markdown("```mermaid\na --> b\n```\n\n```python\nw ← ???\n```\n\n#### Step 1: do"),
        markdown("[Step](#Step-1:-do) [Level](20-mine.ipynb#A-level-skipped)"),
        code("from IPython.display import HTML\n\nHTML('<img id=frame>')"),
    )
    monkeypatch.chdir(root)
    assert main(["build", "20"]) == 0
    assert "only the chapters named" in capsys.readouterr().out
    path = root / "_build/preview/chapters/20-mine.html"
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").article
    found = [(path.parent / unquote(image["src"])).is_file() for image in page.select("img[src]")]
    assert found == [True, True] and page.h2.text.startswith("A level skipped")
    assert page.select_one("td .math").text == r"\(\|w\| + |b|\)"
    assert page.select_one(".admonition.note .math").text == r"\(x\)"
    assert page.select_one("a.footnote-reference") and "A remark." in page.aside.text
    assert "a --> b" in page.text and "w ← ???" in page.text and page.select_one("img#frame")
    links = [page.find("a", string=name)["href"] for name in ("Step", "Level")]
    assert links == ["#step-1-do", "#a-level-skipped"]
    folds = [list(fold.stripped_strings) for fold in page.select("details:not([open])")]
    assert folds == [["Show", "Hint", "Think."], ["Show", "42"]]
    assert page.select_one("sub").text == "2" and "% of all [^0-9]" in page.text
