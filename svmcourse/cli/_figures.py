"""``svmcourse figures``."""

import argparse
from typing import Any

from ._options import add_command, add_format_option, add_out_option

FORMATS = ("svg", "pdf", "png")


def register(subparsers: Any) -> None:
    """Add the command to the command line."""
    parser = add_command(
        subparsers,
        "figures",
        _run,
        "write the figures as SVG, PDF and PNG",
        details="Each has a stable name, a Beamer frame and a place in a gallery.",
        example="6 7 --style projector",
    )
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a chapter, a notebook, or a plan for the chapters in it; by default the whole book",
    )
    parser.add_argument(
        "--style",
        choices=("book", "projector"),
        default="book",
        help="projector has larger text and heavier lines (default: book)",
    )
    add_format_option(parser, FORMATS, default="all")
    add_out_option(parser, "_build/figures/STYLE")


def _run(arguments: argparse.Namespace) -> None:
    from ..publish.course import build_folder, find_course
    from ..publish.figures.export import export
    from ..publish.slides.sources import notebooks_of

    paths = notebooks_of(arguments.sources, find_course())
    out = arguments.out or build_folder() / "figures" / arguments.style
    formats = list(dict.fromkeys(arguments.format or FORMATS))
    count = export(paths, out, formats, arguments.style, force=arguments.force)
    gallery = (out / "index.html").resolve().as_uri()
    print(f"Wrote {count} figure{'s' * (count != 1)}. The gallery is {gallery}")
