"""Only TeX and code are marked in a quiz; all else reads as it was typed."""

from html import escape

import pytest

from svmcourse._utils.quiz_html import as_html
from svmcourse._utils.quiz_text import pieces


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "$5-$10, or $5/$6",
        "5$, 6$ or 7$",
        "10 $ + 5 $ = 15 $",
        "US$5 for C_1 and US$6",
        "cost ($) and gain ($)",
        "$5 (in US$)",
        "df$x_1 + df$y",
        "$HOME/$USER",
        "the words abc$ and bcd$",
        "$, $$ or $$$",
        r"<b>x</b> &amp; *y* _z_ C:\temp",
    ],
)
def test_plain_text_stays_as_it_is(text):
    assert as_html(text) == escape(text)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("$5 when $x$ is $-1$", [("inline", "x"), ("inline", "-1")]),
        ("the $n$th, L$_2$", [("inline", "n"), ("inline", "_2")]),
        (r"$ \nu $ or $ C = 1 $", [("inline", r" \nu "), ("inline", " C = 1 ")]),
        (r"$$a$$ \(b\) \[c\]", [("display", "a"), ("inline", "b"), ("display", "c")]),
        ("$a$$b$", [("inline", "a"), ("inline", "b")]),
        (r"`$x$` \$y\$", [("code", "$x$")]),
    ],
)
def test_formulae_and_code_are_found(text, marked):
    assert [piece for piece in pieces(text) if piece.kind != "text"] == marked


def test_a_formula_loses_nothing_to_a_percent_sign_and_holds_no_markup():
    html = as_html(r"$5% \text{<b>}$")
    assert html == "<math><mn>5</mn><mi>%</mi><mtext>&lt;b&gt;</mtext></math>"
