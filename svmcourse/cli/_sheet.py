"""The ``svmcourse sheet`` command."""

import argparse
import sys
from pathlib import Path
from typing import Any

from .._utils.errors import CourseError
from ..publish.remarks import remark
from ..publish.sheets import FORMATS
from ._options import add_command, add_format_option, add_out_option


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "sheet",
        _run,
        "write a problem sheet and its worked key",
        details="Only the key holds the seed. The same seed, generator version and choice of "
        "problems give the same numbers and answers in every release.",
        example="--chapters 6 7 --format pdf",
    )
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="as on a key (default: a long random one)")
    add("--generator-version", type=int, metavar="V", help="as on a key (default: the latest)")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--kinds", metavar="KIND", help="take these kinds of problem (see --list)", **several)
    add("--chapters", type=_chapter, metavar="N", help="take these chapters' kinds", **several)
    add("--parts", type=int, metavar="N", help="take the full course's parts, 1 to 4", **several)
    add("--count", type=int, metavar="N", help="how many problems (default: one of each kind)")
    add("--title", help="the heading, as plain text")
    add_format_option(parser, FORMATS, default="html")
    add_out_option(parser, "sheets")
    add("--name", help="the files' name, without an extension (default: sheet-CODE)")
    add("--list", action="store_true", help="list the kinds of problem, and write nothing")


def _chapter(text: str) -> int:
    number, _, name = text.partition("-")
    if not number.isdecimal() or name[:1].isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a chapter such as 7 or 07-duality")
    return int(number)


def _check_spelling(name: str) -> None:
    if not name.strip(". ") or not name.isprintable() or any(sign in name for sign in "/\\:"):
        raise CourseError(f"--name takes a file name, not {name!r}. Choose the folder with --out.")
    if name.lower().endswith("-key"):
        raise CourseError(f'--name names the students\' sheet, so {name!r} cannot end in "-key".')


def _edition_chapters() -> list[int]:
    """Those of our chapters that the course around the current folder has, unless it has all."""
    try:
        from ..publish.course import find_course
        from ..publish.scope.kept import scope_of
    except ModuleNotFoundError:  # A sheet needs no "book" extra, and an edition does.
        return []
    scope = scope_of(find_course())
    return sorted(scope.ours) if scope.lacks_chapters else []


def _list_kinds(args: argparse.Namespace, edition: list[int]) -> None:
    """An edition numbers its own parts, so ours are shown only when they are asked for."""
    from ..problems import kinds_of, select

    kinds = select(kinds_of(args.generator_version), args.kinds, args.chapters, args.parts)
    rows = [("Kind", "Part", "Chapter", "Problem")]
    rows += [(kind.name, str(kind.part), str(kind.chapter), kind.title) for kind in kinds]
    for name, part, chapter, title in rows:
        print(f"{name:<15}{'' if edition and not args.parts else part:>4}{chapter:>9}  {title}")


def _run(args: argparse.Namespace) -> None:
    edition = _edition_chapters()
    option = f"--chapters {' '.join(map(str, edition))}"
    # A key that names no options means every kind, wherever it was printed. So with a seed, the
    # folder decides nothing; without one, the edition's chapters go on the key as an option.
    if edition and args.seed is None and not (args.kinds or args.chapters or args.parts):
        args.chapters = edition
        print(
            f"Taking this edition's problems: {option}. For all: --parts 1 2 3 4", file=sys.stderr
        )
    if args.list:
        return _list_kinds(args, edition)
    if args.name is not None:
        _check_spelling(args.name)

    from ..problems import make_sheet
    from ..publish.sheets.write import write_sheet

    sheet = make_sheet(
        args.seed,
        version=args.generator_version,
        kinds=args.kinds,
        chapters=args.chapters,
        parts=args.parts,
        count=args.count,
        title=args.title,
    )
    out, formats = args.out or Path("sheets"), args.format or ["html"]
    print(*write_sheet(sheet, out, formats, args.name, force=args.force), sep="\n")
    if edition and (beyond := sorted({kind.chapter for kind, _ in sheet.problems} - {*edition})):
        remark(
            f"The sheet has problems from chapters that this edition lacks: "
            f"{', '.join(map(str, beyond))}. A seed and its options mean the same in every folder. "
            f"For this edition's problems only, choose them with {option}."
        )
    if sheet.is_guessable:
        remark(
            "A student who has svmcourse can find a short seed by trial, and make the key. For "
            "graded work, leave out --seed."
        )
