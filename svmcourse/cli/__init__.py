"""The ``svmcourse`` command."""

import argparse
import gc
import sys
from collections.abc import Sequence

from .. import __version__
from .._utils.errors import CourseError
from .._utils.words import ENGLISH, speaking
from ..publish.notebook.shared_runs import sharing_runs
from ..publish.remarks import report
from . import _assignment, _export, _figures, _pdf, _sheet, _site, _slides

#: Each has ``register(subparsers)``, and imports what its command needs only when that runs.
_COMMANDS = (_site, _slides, _figures, _pdf, _sheet, _export, _assignment)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmcourse",
        description="Publish the course in the current folder, or else the one in the package.",
    )
    parser.add_argument("--version", action="version", version=f"svmcourse {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(subparsers)
    return parser


def _language() -> str:
    """That of the course around the current folder."""
    try:
        from ..publish.course import find_course
    except ModuleNotFoundError:  # A sheet needs no "book" extra, and an edition does.
        return ENGLISH
    return find_course().lang


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A Windows pipe cannot encode Greek letters.
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(50_000)  # Sphinx spends a fifth of its time collecting at the default.
    try:
        arguments = _parser().parse_args(argv)
        with sharing_runs(), speaking(_language()):
            return arguments.run(arguments) or 0
    except CourseError as error:
        message = str(error)
    except ModuleNotFoundError as error:
        if (error.name or "svmcourse").startswith("svmcourse"):
            raise
        message = (
            f'This command needs the "book" extra ({error.name} is missing). In the folder that '
            'holds svmcourse\'s source, run: pip install ".[book]"'
        )
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except KeyboardInterrupt as interrupt:
        notes = getattr(interrupt, "__notes__", ())
        print("svmcourse: interrupted", *notes, sep="\n  ", file=sys.stderr)
        return 130
    finally:
        report()
    print(f"svmcourse: {message}", file=sys.stderr)
    return 1
