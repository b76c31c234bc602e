"""The ``svmcourse sheet`` command."""

import argparse
import secrets
from pathlib import Path
from typing import Any

from .._utils.errors import CourseError
from ..publish._output import check_folder, staged
from ..publish.remarks import remark
from ._options import add_command, add_format_option, add_out_option

_FORMATS = ("html", "md", "tex", "pdf")

#: Seeds from here on are too many to try one by one.
_LONG_SEED = 10**23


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
    add("--parts", type=int, metavar="N", help="take the kinds of these parts, 1 to 4", **several)
    add("--count", type=int, metavar="N", help="how many problems (default: one of each kind)")
    add("--title", default="Problem sheet", help="the heading, as plain text")
    add_format_option(parser, _FORMATS, default="html")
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


def _list_kinds(version: int | None) -> None:
    from ..problems.sheet import GENERATORS, kinds_of

    print(f"{'Kind':<15}Part  Chapter  Problem")
    for kind in kinds_of(max(GENERATORS) if version is None else version):
        print(f"{kind.name:<15}{kind.part:>4}{kind.chapter:>9}  {kind.title}")


def _print(html: str, pdf: Path, footer: str) -> None:
    from ..publish._browser import print_pdf, printable

    numbers = '<span class="pageNumber"></span> of <span class="totalPages"></span>'
    style = "width: 100%; text-align: center; font: 8pt serif"
    with printable(html, pdf.parent) as page:
        print_pdf(
            page,
            pdf,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template=f'<div style="{style}">{footer}, page {numbers}</div>',
        )


def _run(args: argparse.Namespace) -> None:
    if args.list:
        return _list_kinds(args.generator_version)
    if args.name is not None:
        _check_spelling(args.name)
    out = args.out or Path("sheets")
    check_folder(out)

    from ..problems.sheet import make_sheet
    from ..publish.sheets.folder import check_name, ignore_key
    from ..publish.sheets.html import Html
    from ..publish.sheets.latex import Latex
    from ..publish.sheets.markdown import Markdown

    sheet = make_sheet(
        _LONG_SEED + secrets.randbelow(9 * _LONG_SEED) if args.seed is None else args.seed,
        version=args.generator_version,
        kinds=args.kinds,
        chapters=args.chapters,
        parts=args.parts,
        count=args.count,
        title=args.title,
    )
    name = args.name or f"sheet-{sheet.code}"
    paths = {(e, key): out / f"{name}{'-key' * key}.{e}" for e in _FORMATS for key in (False, True)}
    wanted = {(e, key): paths[e, key] for e in args.format or ["html"] for key in (False, True)}
    if args.name:
        check_name(paths.values(), sheet.code, replaced=wanted.values() if args.force else ())
    writers = {"html": Html(), "md": Markdown(), "tex": Latex(), "pdf": Html()}
    with staged(out, force=args.force) as stage:
        for (extension, key), path in wanted.items():
            text = writers[extension].render(sheet, key=key)
            if extension == "pdf":
                _print(text, stage / path.name, sheet.stamp(key=key))
            else:
                (stage / path.name).write_bytes(text.encode())
        ignore_key(out, args.name)
    print(*wanted.values(), sep="\n")
    if abs(sheet.seed) < _LONG_SEED:
        remark(
            "A student who has svmcourse can find a short seed by trial, and make the key. For "
            "graded work, leave out --seed."
        )
