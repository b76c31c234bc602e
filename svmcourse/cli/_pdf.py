"""``svmcourse pdf``."""

import argparse
from pathlib import Path
from typing import Any

from ._options import add_chapters_argument, add_command


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "pdf",
        _run,
        "write the book as one PDF",
        details="It has contents, bookmarks and every solution.",
        example="6 7 8 --paper letter",
    )
    add_chapters_argument(parser)
    parser.add_argument(
        "--paper", choices=("a4", "letter"), type=str.lower, default="a4", help="default: a4"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="a .pdf file, or a folder for book.pdf or book-06-07.pdf (default: _build/pdf)",
    )


def _run(arguments: argparse.Namespace) -> None:
    from ..publish.course import build_folder, find_course
    from ..publish.pdf.print import write_book

    course, out = find_course(), arguments.out or build_folder() / "pdf"
    only = course.select(arguments.chapters) if arguments.chapters else []
    # A few chapters must not replace the whole book.
    name = "-".join(["book", *(path.stem.partition("-")[0] for path in sorted(only))])
    target = out if out.suffix.lower() == ".pdf" else out / f"{name}.pdf"
    pages = write_book(course, target, only, arguments.paper, force=arguments.force)
    print(f"Wrote {target} ({pages} pages)")
