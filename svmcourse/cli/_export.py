"""The ``svmcourse export`` command."""

import argparse
import sys
from pathlib import Path
from typing import Any

from .._utils.errors import CourseError
from ..publish.platforms import CONTENTS, FORMATS
from ..publish.remarks import remark
from ._options import add_command, add_format_option, add_out_option

_VARIANTS = 10


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "export",
        _run,
        "write problems, exercises and quizzes for Moodle or Canvas",
        details="Problems come in variants, of which the platform draws one for each student. "
        "Exercises and quizzes have fixed numbers, and come once. The files hold the answers.",
        example="6 7 --only problems --variants 20",
    )
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a chapter such as 6, or a notebook, .checks.py or .toml file (default: all chapters)",
    )
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--only", choices=CONTENTS, help="take only these from the sources", **several)
    add("--kinds", metavar="KIND", help="add these kinds of problem (see sheet --list)", **several)
    add("--variants", type=_count, metavar="N", help=f"of each problem (default: {_VARIANTS})")
    add("--working", type=_count, metavar="MARKS", help="add to each problem an essay for proofs")
    add("--seed", type=int, metavar="N", help="as printed before (default: a long random one)")
    add("--generator-version", type=int, metavar="V", help="as printed (default: the latest)")
    add("--title", help="of Moodle's category or Canvas's quiz, as plain text")
    add_format_option(parser, FORMATS, default="moodle")
    add_out_option(parser, "questions")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _run(args: argparse.Namespace) -> None:
    from ..publish.course import find_course
    from ..publish.platforms.export import gather, kinds_for, sources_named, write_bank

    course, contents, out = find_course(), args.only or CONTENTS, args.out or Path("questions")
    if args.kinds and "problems" not in contents:
        raise CourseError("--kinds names problems, which --only leaves out. Drop one of the two.")
    sources = sources_named(args.sources, course)
    if not sources and not args.kinds:
        course.require()
        sources = course.chapters
    kinds = kinds_for(sources, args.generator_version) if "problems" in contents else []
    bank = gather(
        sources,
        kinds + args.kinds,
        contents,
        variants=args.variants or _VARIANTS,
        seed=args.seed,
        version=args.generator_version,
        working=args.working or 0,
    )
    written = write_bank(bank, out, args.format or ["moodle"], args.title, force=args.force)
    print(*written, sep="\n")
    print(*bank.summary(), sep="\n", file=sys.stderr)
    if not bank.sheet and (args.variants or args.working or args.seed is not None):
        remark(
            "--variants, --working and --seed apply to problems, and there are none here. "
            "Exercises and quizzes have fixed numbers, so each is written once."
        )
    if bank.sheet and bank.sheet.is_guessable:
        remark(
            "A student who has svmcourse can find a short seed by trial, and make the answers. "
            "For graded work, leave out --seed."
        )
