"""``svmcourse slides``."""

import argparse
from pathlib import Path
from typing import Any

from ._options import add_command, add_format_option, add_out_option

FORMATS = ("html", "pdf", "pptx")


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "slides",
        _run,
        "write decks as HTML, PDF or PowerPoint",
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
    parser.add_argument("--meeting", type=int, metavar="N", help="only this meeting of a plan")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--list", action="store_true", help="show section ids and durations; run and write nothing"
    )
    instead.add_argument(
        "--copy-plan", type=Path, metavar="FILE", help="save the plan under this name, to edit it"
    )


def _run(arguments: argparse.Namespace) -> None:
    from ..publish.course import build_folder, find_course
    from ..publish.slides.build import write_decks
    from ..publish.slides.listing import listing
    from ..publish.slides.sources import copy_plan, meetings_of

    course = find_course()
    if target := arguments.copy_plan:
        copy_plan(arguments.sources, target, course, force=arguments.force)
        return print(f'Wrote {target}. Edit it, then run: svmcourse slides "{target}"')
    meetings = meetings_of(arguments.sources, course, arguments.meeting)
    if arguments.list:
        return print(listing(meetings))
    formats = arguments.format or ([] if arguments.template else ["html"])
    formats = list(dict.fromkeys([*formats, *(["pptx"] if arguments.template else [])]))
    out = arguments.out or build_folder() / "slides"
    for deck in write_decks(meetings, out, formats, arguments.template, force=arguments.force):
        print(f"{deck.slides} slides, {deck.duration}:", *deck.files, sep="\n  ")
