"""The ``svmcourse sheet`` command."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._utils.errors import CourseError
from ..publish.remarks import remark
from ..publish.sheets import FORMATS
from ._options import add_command, add_format_option, add_out_option

if TYPE_CHECKING:
    from ..problems import Sheet

#: The options that a homework keeps with its keys, and that --update takes from there.
_KEPT = (
    *("seed", "generator_version", "kinds", "chapters", "parts", "count"),
    *("title", "due", "format", "name_column", "id_column"),
)


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "sheet",
        _run,
        "write a problem sheet and its worked key, or one for each student",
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
    add("--due", metavar="TEXT", help='when it is due, as plain text such as "Friday 5 March"')
    add_format_option(parser, FORMATS, default="html")
    add_out_option(parser, "sheets, or homework with --roster")
    add("--name", help="the files' name, without an extension (default: sheet-CODE)")
    add("--list", action="store_true", help="list the kinds of problem, and write nothing")
    add = parser.add_argument_group("a homework for a class").add_argument
    add("--roster", type=Path, metavar="FILE", help="a CSV file or a list of the students")
    add("--name-column", metavar="COLUMN", help="the roster's columns of names", **several)
    add("--id-column", metavar="COLUMN", help="the roster's column of identifiers")
    add("--encoding", metavar="NAME", help="the roster's, such as windows-1252, if not Unicode")
    add("--update", action="store_true", help="keep the seed and options of the homework in --out")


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


def _check_class_options(args: argparse.Namespace) -> None:
    for option in ("name_column", "id_column", "encoding", "update"):
        if getattr(args, option) and not args.roster:
            raise CourseError(f"--{option.replace('_', '-')} needs --roster FILE.")
    if args.roster and args.name is not None:
        raise CourseError("With --roster, files are named after the students. Leave out --name.")


def _recall(args: argparse.Namespace) -> None:
    """Fill in the options that were not given from the homework in --out."""
    from ..publish.sheets.homework import RECORD, read_record

    if (record := read_record(args.out)) is None:
        raise CourseError(
            f"There is no homework to update: {args.out / RECORD} is missing. Name its folder with "
            "--out."
        )
    for option in _KEPT:
        if getattr(args, option) in (None, []):
            setattr(args, option, record.options.get(option, getattr(args, option)))


def _write_homework(args: argparse.Namespace, model: "Sheet") -> list[str]:
    from ..publish.sheets.homework import write_homework
    from ..publish.sheets.roster import read_roster

    columns = {"name_columns": args.name_column, "id_column": args.id_column}
    roster = read_roster(args.roster, **columns, encoding=args.encoding)
    print(roster.account, flush=True)
    options = {option: getattr(args, option) for option in _KEPT}
    return write_homework(model, roster, args.out, options, force=args.force)


def _run(args: argparse.Namespace) -> None:
    _check_class_options(args)
    args.out = args.out or Path("homework" if args.roster else "sheets")
    if args.update:
        _recall(args)
    args.format = args.format or ["html"]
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
        due=args.due or "",
    )
    if args.roster:
        print(*_write_homework(args, sheet), sep="\n")
    else:
        print(*write_sheet(sheet, args.out, args.format, args.name, force=args.force), sep="\n")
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
