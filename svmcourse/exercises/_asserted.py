"""Tell whether an attribute is read for a bare ``assert``, which could not say what failed."""

import ast
import linecache
from types import FrameType


def is_asserted(attribute: str, frame: FrameType) -> bool:
    """Whether the frame is in an ``assert`` with no message that fails if `attribute` is false."""
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and node.msg is None:
            test = node.test
            is_and = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
            for term in ast.iter_child_nodes(test) if is_and else [test]:
                is_it = isinstance(term, ast.Attribute) and term.attr == attribute
                if is_it and getattr(term, "end_lineno", None) == frame.f_lineno:
                    return True
    return False
