"""``svmcourse slides``."""

from __future__ import annotations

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
    from ..publish.slides import build as _build
    from ..publish.slides import listing as _listing
    from ..publish.slides import sources as _sources

    course = find_course()
    if arguments.copy_plan:
        _sources.copy_plan(arguments.sources, arguments.copy_plan, course, force=arguments.force)
        return
    meetings = _sources.meetings_of(arguments.sources, course, arguments.meeting)
    if arguments.list:
        print(_listing.listing(meetings))
        return
    formats = arguments.format or ([] if arguments.template else ["html"])
    formats = list(dict.fromkeys([*formats, *(["pptx"] if arguments.template else [])]))
    out = arguments.out or build_folder() / "slides"
    _build.write_decks(meetings, out, formats, arguments.template, force=arguments.force)
