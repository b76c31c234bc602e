"""``svmcourse slides``."""

import argparse
from pathlib import Path
from typing import Any

from .._utils.errors import CourseError
from ._options import add_command, add_format_option, add_out_option

FORMATS = ("html", "pdf", "handout", "pptx", "beamer")


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "slides",
        _run,
        "write decks as HTML, PDF, a handout, PowerPoint or Beamer",
        details="Each chapter or notebook gets one, as does each meeting of a plan.",
        example="lecture-90 --format html,pdf",
    )
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a chapter (6, hard-margin), a notebook, a plan's .yml file, or a shipped plan "
        "(lecture-90, session-3h, course-12-weeks); by default every chapter",
    )
    add_format_option(parser, FORMATS, default="html")
    add_out_option(parser, "_build/slides")
    parser.add_argument(
        "--template", type=Path, metavar="FILE", help="your .pptx or .potx; implies PPTX output"
    )
    parser.add_argument(
        "--paper", choices=("a4", "letter"), type=str.lower, help="of a handout (default: a4)"
    )
    parser.add_argument(
        "--per-page", choices=("2", "3", "4", "6"), help="slides on a handout's page (default: 4)"
    )
    parser.add_argument("--meeting", type=int, metavar="N", help="only this meeting of a plan")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--list", action="store_true", help="show ids and durations; run and write nothing"
    )
    instead.add_argument(
        "--copy-plan", type=Path, metavar="FILE", help="save the plan under this name, to edit it"
    )


def _formats(arguments: argparse.Namespace) -> list[str]:
    formats = arguments.format or ([] if arguments.template else ["html"])
    for option, value in (("--paper", arguments.paper), ("--per-page", arguments.per_page)):
        if value and "handout" not in formats:
            raise CourseError(f"{option} is for a handout. Add --format handout, or leave it out.")
    return list(dict.fromkeys([*formats, *(["pptx"] if arguments.template else [])]))


def _run(arguments: argparse.Namespace) -> None:
    from ..publish.course import build_folder, find_course
    from ..publish.slides.build import write_decks
    from ..publish.slides.listing import listing
    from ..publish.slides.sources import copy_plan, meetings_of

    formats = _formats(arguments)
    course = find_course()
    if target := arguments.copy_plan:
        copy_plan(arguments.sources, target, course, force=arguments.force)
        return print(f'Wrote {target}. Edit it, then run: svmcourse slides "{target}"')
    meetings = meetings_of(arguments.sources, course, arguments.meeting)
    if arguments.list:
        return print(listing(meetings))
    decks = write_decks(
        meetings,
        arguments.out or build_folder() / "slides",
        formats,
        arguments.template,
        force=arguments.force,
        paper=arguments.paper or "a4",
        per_page=int(arguments.per_page or 4),
    )
    for deck in decks:
        print(f"{deck.slides} slides, {deck.duration}:")
        for path, length in deck.files.items():
            print(f"  {path} ({length})" if length else f"  {path}")
