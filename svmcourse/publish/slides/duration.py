"""How long a deck takes to teach: a rule of thumb, worked out from the notebook's source."""

from ..markdown.blocks import Block, Code, Picture, Prose, Widget
from ..markdown.tree import DISPLAY_MATHS, Node
from ._deck import Deck, Slide

SLIDE_MINUTES = 0.75
WORDS_A_MINUTE = 100
FORMULA_MINUTES = 0.75
FIGURE_MINUTES = 0.75
CODE_LINES_A_MINUTE = 5
WIDGET_MINUTES = 3

METHOD = (
    f"{SLIDE_MINUTES} min a slide, plus its text and notes at {WORDS_A_MINUTE} words a minute, "
    f"{FORMULA_MINUTES} min a displayed formula, {FIGURE_MINUTES} min a figure, "
    f"1 min for {CODE_LINES_A_MINUTE} lines of code and {WIDGET_MINUTES} min a widget"
)


def _spoken(text: Node) -> float:
    total = 0.0
    for node in text.walk():
        if node.type in DISPLAY_MATHS:
            total += FORMULA_MINUTES
        elif node.type in ("math_inline", "code_inline"):
            total += 1 / WORDS_A_MINUTE
        elif node.type == "text":
            words = (word for word in node.content.split() if any(map(str.isalnum, word)))
            total += len(list(words)) / WORDS_A_MINUTE
        elif node.type == "image":
            total += FIGURE_MINUTES
    return total


def _block_minutes(block: Block) -> float:
    match block:
        case Prose():
            return _spoken(block.node)
        case Code():
            return sum(bool(line.strip()) for line in block.text.split("\n")) / CODE_LINES_A_MINUTE
        case Picture():
            return FIGURE_MINUTES
        case Widget():
            return WIDGET_MINUTES
    return 0


def slide_minutes(slide: Slide) -> float:
    """The time for one slide of a notebook that has not been run."""
    if slide.minutes:
        return slide.minutes
    shown = sum(map(_block_minutes, slide.blocks))
    return SLIDE_MINUTES + _spoken(slide.title) + shown + sum(map(_spoken, slide.notes))


def deck_minutes(deck: Deck) -> float:
    """The time for a deck, title slide included."""
    return sum(map(slide_minutes, [deck.front, *deck.slides]))
