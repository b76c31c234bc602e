"""What the commands have in common on the command line."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any


def add_command(
    subparsers: Any,
    name: str,
    run: Callable[[argparse.Namespace], None],
    summary: str,
    *,
    details: str = "",
    example: str = "",
) -> argparse.ArgumentParser:
    """Add a command. All of them write files, so all have ``--force``."""
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}. {details}",
        epilog=example and f"example: svmcourse {name} {example}",
    )
    parser.add_argument(
        "--force", action="store_true", help="replace files that you made or edited"
    )
    parser.set_defaults(run=run)
    return parser


def add_chapters_argument(parser: argparse.ArgumentParser) -> None:
    """Accept any number of chapters."""
    parser.add_argument(
        "chapters",
        nargs="*",
        metavar="CHAPTER",
        help="a number or a name, such as 6, 06-hard-margin or lab1 (default: all)",
    )


def add_out_option(parser: argparse.ArgumentParser, default: str) -> None:
    """Accept a folder. The value is None if the option is not given."""
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help=f"where to write (default: {default})"
    )


def add_format_option(
    parser: argparse.ArgumentParser, formats: tuple[str, ...], *, default: str
) -> None:
    """Accept "a,b", "all" and repeats. The value is a list, or None if the option is not given."""

    def split(text: str) -> list[str]:
        names = list(formats) if text.lower() == "all" else text.lower().replace(",", " ").split()
        if not names or set(names) - set(formats):
            raise argparse.ArgumentTypeError(f'"{text}" is not among {", ".join(formats)} or all')
        return names

    parser.add_argument(
        "--format",
        type=split,
        action="extend",
        metavar="LIST",
        help=f"any of {','.join(formats)}, or all (default: {default})",
    )
