"""Load checkers, and find one by its name."""

import sys
from collections.abc import Sequence
from copy import deepcopy
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import ModuleType

from .._utils.content import CHECKERS, chapter_of, content
from ._compare import is_blank
from ._kinds import Exercise, FunctionExercise
from .lab import Lab, read_source


@cache
def _load(source: str, path: Path) -> dict[str, Exercise]:
    """Run each version of a file once."""
    # Under a name of ours, its lines do not count against a student's `line_limit`.
    module = sys.modules[f"{__package__}.checks"] = ModuleType(f"{__package__}.checks")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    exercises = getattr(module, "EXERCISES", None)
    if not isinstance(exercises, dict) or not all(isinstance(name, str) for name in exercises):
        raise ValueError(f"{path} must set EXERCISES to a dict of checkers by name, in quotes.")
    for name, exercise in exercises.items():
        if not isinstance(exercise, Exercise):
            raise ValueError(f"{name!r} in {path} must be a checker, such as a ValueExercise.")
    return exercises


def own_checkers(lab: Lab | None) -> dict[str, Exercise]:
    """Return by name the checkers that lie beside a notebook."""
    if lab is None or (source := lab.source()) is None:
        return {}
    return _load(source, lab.file(CHECKERS))


def rehearse(exercise: Exercise) -> None:
    """Raise now the error of a checker that a student's answer would otherwise meet."""
    if isinstance(exercise, FunctionExercise):
        try:
            if not len(cases := exercise.cases()):
                raise TypeError("there are no cases")
            for function in (exercise.solution, *(wrong for wrong, _ in exercise.mistakes)):
                for case in cases:
                    function(*deepcopy(case))
        except TypeError as error:
            raise TypeError(
                f"{error}. The solution and each mistake are functions, and cases gives a list of "
                "their arguments, as in lambda: [(1,), (8,)]."
            ).with_traceback(error.__traceback__) from None
    elif not is_blank(right := exercise.solution) and (fault := exercise._fault(right)) is not None:
        raise ValueError(
            f"it rejects its own solution, with {fault!r}. Its first argument is a right answer, "
            "for which a judge returns None. A function takes a FunctionExercise."
        )


def checkers(
    chapter: str | None = None, files: Sequence[Path] | None = None
) -> dict[str, Exercise]:
    """Return by name the course's checkers of one chapter, such as "06", or of all.

    A name without its chapter's number is known to that chapter alone.
    """
    found: dict[str, Exercise] = {}
    for path in content(CHECKERS) if files is None else files:
        if chapter in (None, number := chapter_of(path.name)):
            loaded = _load(read_source(path), path)
            exercises = {name: one for name, one in loaded.items() if chapter_of(name) == number}
            if twice := found.keys() & exercises:
                raise ValueError(f"{min(twice)!r} is in {path} and in another file. Keep one.")
            found |= exercises
    return found


def find_checker(name: str, lab: Lab | None, files: Sequence[Path]) -> Exercise:
    """Return a lab's own checker, or else one of the course's `files`, running only its own."""
    if name in (own := own_checkers(lab)):
        return own[name]
    replaced = f"{lab.name}{CHECKERS}" if lab and own else None
    shared = checkers(chapter_of(name), [path for path in files if path.name != replaced])
    if name in shared:
        return shared[name]
    near = get_close_matches(str(name), [*own, *shared], n=1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    if lab and replaced:
        names = ", ".join(map(repr, own))
        advice = f"{replaced} has {names}. Use one of those, or add it there."
        if not lab.file(CHECKERS).is_file():  # A student has only the packed file.
            advice = f"This notebook has {names}."
    else:
        stem = lab.name if lab else "NAME"
        advice = (
            f"The course's names look like '06-distance'. Your own go in {stem}{CHECKERS}, beside "
            f'the notebook {stem}.ipynb, which first calls open_lab("{stem}").'
        )
    raise ValueError(f"There is no exercise named {name!r}.{guess} {advice}")
