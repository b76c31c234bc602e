"""A student's progress outlasts a restart, and is nobody else's business."""

import json
import os
import shutil
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from svmcourse._utils.content import NOTEBOOK
from svmcourse.exercises import _session, check, open_lab, progress, quiz, start_notebook

SAMPLE = Path(__file__).with_name("format-1.progress.json")
FILE = Path("six.progress.json")
NAMES = ["06-distance", "06-units"]


@pytest.fixture(autouse=True)
def restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def restart(name="six", exercises=NAMES, quiz=6):
        monkeypatch.setattr(_session, "_now", _session._Session())
        start_notebook(name, exercises=exercises, quiz=quiz)
        return _session._now

    restart()
    return restart


def statuses():
    return [verdict.status for verdict in progress().verdicts.values()]


def test_a_new_kernel_that_is_told_no_name_finds_what_was_saved():
    check("06-distance", 0.6)
    source = (
        "from svmcourse.exercises import *\nstart_notebook('six', exercises=['06-distance'])\n"
        "check('06-distance', ...)\nprogress()"
    )
    notebook = NotebookClient(new_notebook(cells=[new_code_cell(source)])).execute()
    shown = notebook.cells[0].outputs[-1].data["text/plain"]
    assert shown == "1 of 1 correct\n06-distance: correct (saved earlier)"


def test_all_is_listed_and_nothing_written_before_an_attempt():
    check("06-distance", ...)
    unanswered = [None] * len(quiz(6).questions)
    assert list(progress().verdicts) == NAMES and not os.listdir()
    assert progress().quizzes == {"06-hard-margin": unanswered}


def test_the_latest_attempt_is_kept_and_a_blank_is_none(restart):
    check("06-distance", 0.6), check("06-units", 1)
    restart()
    check("06-distance", ...), check("06-units", ...)
    assert statuses() == ["correct", "wrong"] and progress().earlier == set(NAMES)
    check("06-distance", 3)
    restart()
    assert statuses() == ["wrong", "wrong"] and os.listdir() == [FILE.name]


def test_complete_speaks_of_this_run(restart):
    check("06-distance", 0.6)
    restart(exercises=NAMES[:1])
    assert statuses() == ["correct"] and not progress().complete
    assert check("06-distance", 0.6) and progress().complete


def test_first_answers_come_back_to_the_quiz_until_it_is_started_again(restart):
    widget = quiz(6)
    blank = list(widget.answers)
    right = [[o["correct"] for o in one["options"]].index(True) for one in widget.questions[:2]]
    widget.answers = given = [right[0], (right[1] + 1) % 4, *blank[2:]]
    restart()
    assert progress().quizzes["06-hard-margin"] == [True, False, *blank[2:]]
    widget = quiz(6)
    assert widget.answers == given
    widget.answers = blank
    restart()
    assert quiz(6).answers == blank


def test_an_answer_follows_its_question_when_the_quiz_is_edited(restart):
    def write(*prompts):
        table = '[[question]]\nprompt = "{}"\nnumber = [4, "Yes."]\n'
        Path("six.quiz.toml").write_text("".join(map(table.format, prompts)))
        restart(quiz=None)
        open_lab("six")

    write("A?", "B?")
    quiz().answers = [4, 5]
    write("New?", "A?", "B, reworded?")
    assert progress().quizzes == {"six": [None, True, None]}


def test_two_kernels_of_one_notebook_add_up_and_two_notebooks_do_not(restart, monkeypatch):
    first = restart()
    restart()
    check("06-units", 1)
    monkeypatch.setattr(_session, "_now", first)
    check("06-distance", 0.6)
    restart()
    assert statuses() == ["correct", "wrong"]
    restart("other")
    assert statuses() == ["unanswered"] * 2


def test_the_file_stays_where_the_notebook_started(tmp_path, monkeypatch):
    os.mkdir("data")
    monkeypatch.chdir("data")
    start_notebook("six")
    check("06-distance", 0.6)
    assert (tmp_path / FILE).is_file() and not os.listdir()


def test_a_student_starts_afresh(restart):
    check("06-distance", 0.6)
    widget = quiz(6)
    widget.answers = [0, *widget.answers[1:]]
    assert repr(progress(reset=True)).startswith("0 of") and widget.answers[0] is None
    restart()
    assert statuses() == ["unanswered"] * 2 and quiz(6).answers[0] is None


@pytest.mark.parametrize("variable", [NOTEBOOK, "NBGRADER_EXECUTION"])
def test_a_build_or_a_grader_neither_reads_nor_writes(restart, monkeypatch, variable):
    check("06-distance", 0.6)
    before = FILE.read_bytes()
    monkeypatch.setenv(variable, "autograde")
    restart()
    check("06-units", 1)
    assert statuses() == ["unanswered", "wrong"] and FILE.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00{", b"[]", b'{"format": 1, "verdicts": {"a": "so-so"}, "answers": {}}'],
)
def test_a_damaged_file_is_set_aside_whole(restart, capsys, content):
    Path("six.progress.damaged-1.json").write_text("older")
    FILE.write_bytes(content)
    assert check("06-distance", 0.6)
    assert "now called six.progress.damaged-2.json" in capsys.readouterr().err
    assert Path("six.progress.damaged-2.json").read_bytes() == content
    assert Path("six.progress.damaged-1.json").read_text() == "older"
    restart()
    assert statuses()[0] == "correct"


def test_a_later_format_is_left_alone(capsys):
    FILE.write_text('{"format": 2}')
    assert check("06-distance", 0.6) and statuses()[0] == "correct"
    assert FILE.read_text() == '{"format": 2}'
    assert capsys.readouterr().err.count("later version") == 1


def test_a_folder_that_cannot_be_written_is_named_once(monkeypatch, capsys):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "write_text", refuse)  # No mode of a folder stops root.
    assert check("06-distance", 0.6) and not check("06-units", 1)
    assert statuses() == ["correct", "wrong"] and not os.listdir()
    assert capsys.readouterr().err.count("cannot be saved") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_as_it_always_did(restart, encoding):
    shutil.copy(SAMPLE.with_name("format-1.svmlab"), ".")
    Path(SAMPLE.name).write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    restart("format-1", (), None)
    open_lab("format-1")
    assert progress().verdicts["width"] and progress().quizzes == {"format-1": [True, False]}
    assert quiz().answers[1] == 0.5 and json.loads(Path(SAMPLE.name).read_bytes())["format"] == 1
