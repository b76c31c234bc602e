"""Decks written to a folder, and printed."""

import pytest
from pypdf import PdfReader

from svmcourse.cli import main

from ..sample import TITLE, markdown, write_notebook


def test_the_pdf_has_a_page_a_slide_with_fragments_and_live_widgets(browser, command, tmp_path):
    arguments = ["golden.yml", "--meeting", "2", "--format", "pdf", "--out", tmp_path]
    assert command("slides", *arguments) == 0
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["golden-02.pdf"]
    reader = PdfReader(tmp_path / "golden-02.pdf")
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert len(texts) == 12
    assert {(page.mediabox.width, page.mediabox.height) for page in reader.pages} == {(960, 540)}
    assert TITLE in texts[0]
    assert "Meaning" in texts[7]
    assert "Is w unique?" in texts[9]


def test_printing_warns_of_a_crowded_slide(browser, command, tmp_path, capsys):
    notebook = write_notebook(tmp_path / "own.ipynb", markdown("## Full\n\n" + "Words. " * 600))
    assert command("slides", notebook, "--format", "pdf", "--out", tmp_path / "out") == 0
    assert "own, slide 2 (Full): the text runs over" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lecture90"], 'Did you mean "lecture-90"'),
        (["goldn.yml"], 'Did you mean "golden.yml"'),
        (["mine.ipynb"], "There is no file mine.ipynb"),
        (["mien/08-soft-margin.ipynb"], "There is no file mien"),
        (["42"], 'no chapter "42"'),
        (["golden.yml", "--meeting", "3"], "from 1 to 2"),
        (["8", "--template", "golden.yml"], "not a PowerPoint template"),
        (["8", "--format", "html,pdf"], "SVMCOURSE_BROWSER"),
        (["lecture-90", "--copy-plan", "golden.yml"], "golden.yml exists"),
    ],
)
def test_a_refused_command_writes_nothing(
    command, capsys, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.setenv("SVMCOURSE_BROWSER", str(tmp_path / "absent"))
    assert command("slides", *arguments, "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_edited_deck_is_kept(command, tmp_path):
    assert command("slides", "8", "--out", tmp_path) == 0
    deck = tmp_path / "08-soft-margin.html"
    deck.write_text("mine")
    assert command("slides", "8", "--out", tmp_path) == 1
    assert deck.read_text() == "mine"
    assert command("slides", "8", "--out", tmp_path, "--force") == 0
    assert "It bends." in deck.read_text(encoding="utf-8")


def test_decks_go_beside_the_site_from_any_folder_of_a_course(tmp_path, monkeypatch):
    write_notebook(tmp_path / "chapters" / "01-one.ipynb", markdown("# 1. One"))
    (tmp_path / "_toc.yml").write_text("root: chapters/01-one")
    monkeypatch.chdir(tmp_path / "chapters")
    assert main(["slides", "1"]) == 0
    assert (tmp_path / "_build" / "slides" / "01-one.html").is_file()
