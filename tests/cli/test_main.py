"""What holds for every command."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from svmcourse import __version__
from svmcourse.cli import _parser

from ..publish.sample import ROOT, write_course


@pytest.mark.parametrize("page", ["appendices/lecturers.md", "docs/lectures.md"])
def test_the_documented_commands_parse(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    commands = re.findall(r"^svmcourse (.*)", text, re.MULTILINE)
    assert commands
    for command in commands:
        assert _parser().parse_args(shlex.split(command, comments=True)).run


WITHOUT_THE_EXTRA = """
import contextlib, io, json, sys

sys.modules.update(dict.fromkeys(["yaml", "nbformat", "playwright", "jinja2", "pypdf"]))
from svmcourse.cli import main

for command in sys.argv[1:]:
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
    print(json.dumps([status, said.getvalue()]))
"""


def test_without_the_book_extra_a_command_works_or_says_to_install_it(tmp_path):
    needing = ("build", "notebooks out", "slides 6", "figures 6", "pdf", "sheet --format pdf")
    expected = {
        "--help": (0, "write the book as one PDF"),
        "--version": (0, f"svmcourse {__version__}"),
        "sheet --kinds cover --format md,tex --name exam": (0, "exam-key.tex"),
        **dict.fromkeys(needing, (1, 'pip install ".[book]"')),
    }
    script = [sys.executable, "-c", WITHOUT_THE_EXTRA, *expected]
    lines = subprocess.check_output(script, cwd=write_course(tmp_path)).splitlines()
    for (command, (status, words)), line in zip(expected.items(), lines, strict=True):
        ending, said = json.loads(line)
        assert ending == status and words in said, command
