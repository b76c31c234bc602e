"""What an output could not carry. It is kept until the command ends, where it will be seen."""

import sys

_remarks: dict[str, None] = {}


def remark(text: str) -> None:
    """Note something that the user must hear of, once however often it is met."""
    _remarks[text] = None


def report() -> None:
    """Print the remarks made so far, and forget them."""
    sys.stdout.flush()
    for text in _remarks:
        print(f"warning: {text}", file=sys.stderr)
    _remarks.clear()
