"""Notice when an answer calls the library code that the student was asked to write."""

import sys
import traceback
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any


class OffLimits(BaseException):
    """The answer used the named code. It is no `Exception`, so no judge takes it for a crash."""


class Watched:
    """A function that raises `OffLimits` on entering a named module, class or function.

    A name is matched word by word, so the public path finds what a private module defines.
    """

    def __init__(self, function: Callable[..., Any], names: Sequence[str]) -> None:
        self._function = function
        self._paths = [name.split(".") for name in names]
        self._packages = {path[0] for path in self._paths}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        previous = sys.getprofile()
        sys.setprofile(self._notice)
        try:
            return self._function(*args, **kwargs)
        finally:
            sys.setprofile(previous if callable(previous) else None)  # cProfile's is not callable

    def _notice(self, frame: FrameType, event: str, _: Any) -> None:
        if event != "call":
            return
        module = str(frame.f_globals.get("__name__")).split(".")
        if module[0] not in self._packages:
            return
        owner = type(frame.f_locals.get("self")).__name__  # a method may be inherited
        words = {*module, *frame.f_code.co_qualname.split("."), owner}
        for path in self._paths:
            if path[0] == module[0] and words.issuperset(path) and not _is_importing(frame):
                raise OffLimits(".".join(path))


def _is_importing(frame: FrameType) -> bool:
    """Tell whether the frame runs for an import inside the answer, which is not yet a use."""
    for caller, _ in traceback.walk_stack(frame):
        if caller.f_code is Watched.__call__.__code__:
            break
        if caller.f_code.co_name == "<module>":
            return True
    return False
