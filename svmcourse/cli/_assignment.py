"""The command assignment."""

import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from ._options import add_command


def register(subparsers: Any) -> None:
    """Add the command."""
    parser = add_command(
        subparsers,
        "assignment",
        _assignment,
        "write labs or chapters as nbgrader assignments",
        details="Each has its solutions, its points and hidden tests.",
        example="course lab1 lab2",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="nbgrader's course folder")
    parser.add_argument(
        "names",
        nargs="+",
        metavar="NOTEBOOK",
        help="a lab such as lab1, a chapter such as 6, or a file such as my-lab.ipynb",
    )
    parser.add_argument(
        "--feedback",
        action="store_true",
        help="for practice: release the checkers, which give verdicts and hints, and can be read",
    )


def _assignment(arguments: Namespace) -> None:
    from ..publish.assignments.folder import write_assignments

    folder, feedback = arguments.folder, arguments.feedback
    made = write_assignments(folder, arguments.names, feedback=feedback, force=arguments.force)
    for one in made:
        points = f"{one.tested:g} points by hidden tests, {one.by_hand:g} by hand"
        print(f"Wrote {folder / 'source' / one.name}: {points}")
    if public := [one.name for one in made if one.is_public]:
        print(f"The site shows the solutions of {', '.join(public)}: set it for practice only.")
    if feedback:
        print("Students get the checkers. One who knows Python can recover the answers from them.")
    print(
        f"The source folder holds solutions. For the students' copy, run in {folder}: "
        f"nbgrader generate_assignment --force {shlex.quote(made[0].name)}"
    )
