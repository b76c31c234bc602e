"""Decks written to a folder, and printed."""

import pytest
from pypdf import PdfReader

from svmcourse.cli import main

from ..sample import markdown, write_notebook


def test_the_command_names_each_file_and_its_length(browser, command, tmp_path, capsys):
    options = ["--format", "all", "--paper", "Letter", "--per-page", "3", "--out", tmp_path]
    assert command("slides", "6", *options) == 0
    total, *files = capsys.readouterr().out.splitlines()
    assert total.startswith("6 slides, ")
    endings = [".html", ".pdf (8 pages)", "-handout.pdf (2 pages)", ".pptx", "-beamer"]
    assert files == [f"  {tmp_path / '06-hard-margin'}{ending}" for ending in endings]
    assert (tmp_path / "06-hard-margin-beamer" / "06-hard-margin.tex").is_file()
    pages = PdfReader(tmp_path / "06-hard-margin.pdf").pages
    assert len(pages) == 8 and "Total slack" in " ".join(pages[5].extract_text().split())
    pages = PdfReader(tmp_path / "06-hard-margin-handout.pdf").pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 2
    # The second page has the widget's fallback figure.
    assert all("50% & a_b < c." in " ".join(page.extract_text().split()) for page in pages)


def test_an_impossible_handout_is_refused_with_the_choices(capsys):
    with pytest.raises(SystemExit):
        main(["slides", "--format", "handout", "--per-page", "5"])
    assert "choose from 2, 3, 4, 6" in capsys.readouterr().err.replace("'", "")


def test_a_handout_does_not_replace_another_deck(command, tmp_path, capsys):
    sources = [
        write_notebook(tmp_path / f"{name}.ipynb", markdown("# A")) for name in ("a", "a-handout")
    ]
    assert command("slides", *sources, "--format", "pdf,handout", "--out", tmp_path / "out") == 1
    assert "Two decks would be written to a-handout.pdf" in capsys.readouterr().err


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
        (["8", "--format", "handout"], "SVMCOURSE_BROWSER"),
        (["8", "--paper", "a4"], "--paper is for a handout. Add --format handout"),
        (["8", "--format", "pdf", "--per-page", "2"], "--per-page is for a handout"),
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
