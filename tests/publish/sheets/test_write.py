"""A sheet and its key in each format."""

import pypandoc
import pytest
from pypdf import PdfReader

from svmcourse.cli import main
from svmcourse.problems import make_sheet

TITLE = r"<b>R&amp;D</b> & $5 or $6, 100% \(x\) #1 _é_"


def sheet(folder, *options):
    return main(["sheet", "--seed", "7", "--out", str(folder), *options])


@pytest.mark.parametrize(("extension", "reader"), [("md", "markdown"), ("tex", "latex")])
def test_the_title_stays_text(tmp_path, extension, reader):
    sheet(tmp_path, "--kinds", "cover", "--format", extension, "--title", TITLE, "--name", "a")
    source = (tmp_path / f"a.{extension}").read_text(encoding="utf-8")
    plain = pypandoc.convert_text(source, "plain", reader, extra_args=["--wrap=none", "--quiet"])
    assert plain.splitlines()[0] == TITLE


def test_every_formula_is_typeset_offline(tmp_path, browser):
    sheet(tmp_path, "--title", TITLE, "--name", "a")
    with browser.new_context(offline=True, viewport={"width": 390, "height": 800}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "a-key.html").as_uri(), timeout=120_000)
        page.evaluate("MathJax.startup.promise.then(() => true)")
        assert len(requests) == 1
        assert page.inner_text("h1") == page.title() == f"{TITLE}: worked key"
        assert page.locator("mjx-container").count() == page.locator(".maths").count() > 500
        assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_every_printed_page_names_its_sheet(tmp_path, browser):
    folder, exam = tmp_path / "été 1", ("--name", "exam", "--count")
    assert sheet(folder, *exam, "4", "--format", "pdf") == 0
    assert sorted(p.name for p in tmp_path.glob("*/[!.]*")) == ["exam-key.pdf", "exam.pdf"]
    questions, key = (PdfReader(folder / name).pages for name in ("exam.pdf", "exam-key.pdf"))
    assert len(key) > 1
    stamp = f"Sheet {make_sheet(7, count=4).code}"
    assert all(f"{stamp}, page" in page.extract_text() for page in questions)
    assert all(f"{stamp}. Seed 7, generator version 1, page" in page.extract_text() for page in key)
    assert sheet(folder, *exam, "3", "--format", "md") == 1
    assert sheet(folder, *exam, "4", "--format", "md") == 0


def test_edits_are_kept_unless_forced(tmp_path, capsys):
    options = "--kinds", "cover", "--format", "tex"
    sheet(tmp_path, *options)
    (source,) = tmp_path.glob("sheet-????????.tex")
    source.write_text("mine")
    assert sheet(tmp_path, *options) == 1
    assert "--force" in capsys.readouterr().err
    assert source.read_text() == "mine"
    assert sheet(tmp_path, *options, "--force") == 0
