"""Checkers and quizzes are found by their chapter, and never in the current folder."""

import pytest

from svmcourse._utils import content
from svmcourse.exercises import _session, check, quiz

IMPORT = "from svmcourse.exercises import ValueExercise\n"
QUIZ = '[[question]]\nprompt = "{}"\nright = ["1", "yes"]\nwrong = [["2", "no"]]\n'


def checkers(name, solution):
    return f"{IMPORT}EXERCISES = {{{name!r}: ValueExercise({solution})}}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file among the chapters of an installed course."""
    monkeypatch.setattr(content, "SHIPPED", tmp_path)
    monkeypatch.setattr(_session, "_now", _session._Session())
    (tmp_path / "chapters").mkdir()

    def write(name, text, **options):
        (tmp_path / "chapters" / name).write_text(text, **{"encoding": "utf-8"} | options)
        return tmp_path / "chapters" / name

    return write


def test_an_installed_chapter_needs_no_opening_and_counts_only_what_was_tried(write):
    text = checkers("20-a", 1) + "EXERCISES |= {'20-b': ValueExercise(2), 'c': ValueExercise(3)}"
    write("20-mine.checks.py", text, encoding="utf-8-sig", newline="\r\n")
    write("20-mine.quiz.toml", QUIZ.format("Mine?"))
    assert check("20-a", 1) and quiz(20).questions[0]["prompt"] == "Mine?"
    assert _session.progress().complete and list(_session.progress().verdicts) == ["20-a"]
    with pytest.raises(ValueError, match=r"no exercise named 'c'.*open_lab"):
        check("c", 3)


def test_the_current_folder_is_not_searched(tmp_path, monkeypatch):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "_toc.yml").touch()
    for folder in (tmp_path, tmp_path / "chapters"):
        (folder / "06-hard-margin.checks.py").write_text("raise SystemExit")
        (folder / "06-hard-margin.quiz.toml").write_text("[[")
        monkeypatch.chdir(folder)
        assert check("06-distance", 0.6) and quiz(6).questions


def test_a_mistake_in_one_chapter_or_in_a_copy_harms_no_other(write):
    write("20-mine.checks.py", checkers("20-a", 1))
    write("20-mine.quiz.toml", QUIZ.format("Mine?"))
    for stem in ("21-next", "20-mine-Copy1", "20-mine (1)", "._20-mine"):
        write(f"{stem}.checks.py", "((")
        write(f"{stem}.quiz.toml", "[[")
    assert check("20-a", 1) and quiz(20).questions[0]["prompt"] == "Mine?"
    with pytest.raises(ValueError, match="Did you mean '20-a'"):
        check("20-b", 1)
    with pytest.raises(SyntaxError, match=r"21-next\.checks\.py"):
        check("21-a", 1)


def test_an_edit_is_seen_without_a_restart(write):
    write("20-mine.checks.py", checkers("20-a", 1))
    assert check("20-a", 1)
    write("20-mine.checks.py", checkers("20-a", 2))
    assert check("20-a", 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("EXERCISE = {}", "must set EXERCISES"),
        (checkers(1, 1), "must set EXERCISES"),
        ("EXERCISES = {'20-a': 1}", "must be a checker"),
    ],
)
def test_a_malformed_file_is_named(write, text, cause):
    write("20-mine.checks.py", text)
    with pytest.raises(ValueError, match=rf"20-mine\.checks\.py {cause}"):
        check("20-a", 1)


def test_two_chapters_of_one_number_are_never_confused(write):
    for stem in ("20-mine", "20-other"):
        write(f"{stem}.checks.py", checkers("20-a", 1))
        write(f"{stem}.quiz.toml", QUIZ.format(stem))
    assert quiz("20-other").questions[0]["prompt"] == "20-other"
    with pytest.raises(ValueError, match="20-mine or 20-other"):
        quiz(20)
    with pytest.raises(ValueError, match=r"'20-a' is in .* and in another file"):
        check("20-a", 1)
