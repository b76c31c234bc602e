"""The commands build, serve, notebooks and init."""

from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from .._utils.content import PACKED_LAB
from .._utils.words import TABLES, known_language
from ..publish.remarks import report
from ._options import add_chapters_argument, add_command, add_out_option


def register(subparsers: Any) -> None:
    """Add the four commands."""
    add = partial(add_command, subparsers)
    build = add("build", _build, "build the site, with decks and student notebooks")
    serve = add("serve", _serve, "build the site and serve it on this computer")
    for parser in (build, serve):
        add_chapters_argument(parser)
        add_out_option(parser, "_build/html, or _build/preview if chapters are named")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    notebooks = add("notebooks", _notebooks, "write the student notebooks")
    notebooks.add_argument("folder", type=Path, metavar="DIR")
    notebooks.add_argument(
        "names",
        nargs="*",
        metavar="NOTEBOOK",
        help="a file such as my-lab.ipynb, or 6 or lab1 (default: all chapters and labs)",
    )
    notebooks.add_argument(
        "--solutions",
        action=BooleanOptionalAction,
        help="add the solutions of labs and edited chapters; or leave out even the public ones",
    )
    notebooks.add_argument(
        "--lang",
        type=_language,
        metavar="CODE",
        help=f"the language of the checkers' verdicts: {', '.join(TABLES)} (default: the course's)",
    )
    init = add("init", _init, "copy the course, to make an edition of your own")
    init.add_argument("folder", type=Path, metavar="DIR")
    add_chapters_argument(init)


def _language(name: str) -> str:
    try:
        return known_language(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _site_folder(arguments: Namespace) -> Path:
    from ..publish.course import build_folder

    return arguments.out or build_folder() / ("preview" if arguments.chapters else "html")


def _build(arguments: Namespace) -> None:
    from ..publish.course import find_course
    from ..publish.site.build import build_site

    course, out = find_course(), _site_folder(arguments)
    only = course.select(arguments.chapters) if arguments.chapters else []
    build_site(course, out, only=only, force=arguments.force)
    what = "A preview of only the chapters named" if only else "The site"
    print(f"{what} is ready: {(out / 'index.html').resolve().as_uri()}")


def _serve(arguments: Namespace) -> None:
    from ..publish.site.serve import server_for

    with server_for(_site_folder(arguments), arguments.port) as server:
        _build(arguments)
        report()
        print(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl+C", flush=True)
        server.serve_forever()


def _notebooks(arguments: Namespace) -> None:
    from ..publish.notebook.hand_out import WORKED, hand_out
    from ..publish.notebook.worked import SOLUTIONS

    folder = arguments.folder
    written = hand_out(
        folder,
        arguments.names,
        force=arguments.force,
        lang=arguments.lang,
        solutions=arguments.solutions,
    )
    if private := [name for name in written if arguments.solutions and name.endswith(WORKED)]:
        print(f"For you alone, and ignored by git: {', '.join(private)}")
    solved = [n for n in written if n.startswith(f"{SOLUTIONS}/") and n.endswith(".ipynb")]
    copies = [
        name for name in written if name.lower().endswith(".ipynb") and name not in solved + private
    ]
    notebooks = [written[name] for name in copies]
    print(f"Wrote {sum(notebooks)} of {len(notebooks)} notebooks to {folder}")
    if solved:
        print(f"The worked solutions, which the site shows too, are in {folder / SOLUTIONS}")
    if others := [name for name in written if not name.lower().endswith(".ipynb")]:
        print(f"With them go the files that they use: {', '.join(others)}")
    if labs := [name for name in written if name.endswith(PACKED_LAB)]:
        print(
            f"Your checkers and quizzes are in {', '.join(labs)}, encoded but not encrypted. A "
            "student who knows Python can recover their solutions, so do not grade with them."
        )
    if kept := [name for name, is_new in written.items() if not is_new]:
        print(f"Kept your work in {', '.join(kept)}. Rename a file to get a fresh copy of it.")


def _init(arguments: Namespace) -> None:
    from ..publish.edition import copy_course

    copy_course(arguments.folder, arguments.chapters, force=arguments.force)
    print(f"Your edition is in {arguments.folder}. Edit it, and run 'svmcourse build' there.")
