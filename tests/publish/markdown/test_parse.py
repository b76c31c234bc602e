"""What the reader makes of a cell's text: formulae, prices, HTML and macros."""

import ast
from pathlib import Path

import pytest

from svmcourse import publish
from svmcourse.publish.markdown.html import to_html
from svmcourse.publish.markdown.tree import MATHS, find, line, plain

from ..sample import lesson_of, markdown


def tree(*texts):
    return line(*(node for cell in lesson_of(*map(markdown, texts)).cells for node in cell.prose))


def formulae(*texts):
    return [" ".join(node.content.split()) for node in find(tree(*texts), *MATHS)]


def test_the_reader_has_no_regular_expression():
    folder = Path(publish.__file__).parent
    of_cells = ("lesson", "_files", "_outputs", "_secrets")
    for path in (*folder.glob("markdown/*.py"), *(folder / f"notebook/{n}.py" for n in of_cells)):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imported = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
        assert "re" not in imported | {n.module for n in nodes if isinstance(n, ast.ImportFrom)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So\n$$a = b\n+ c$$\nthen.", ["a = b + c"]),
        ("$$x$$ is one, and $$y$$", ["x", "y"]),
        ("> So $$a\n> - b$$ holds.", ["a - b"]),
        ("$$a\n> b$$", ["a > b"]),
        ("> $$\n> a\n>\n> > b\n> $$", ["a > b"]),
        ("$$\na\n=\n    b\n\n+ c\n$$", ["a = b + c"]),
        ("- So\n\n  $$\n  a * b * c\n  $$", ["a * b * c"]),
        ("$$\na % why\n+ b\n$$", ["a + b"]),
        (r"$95%$, $\text{error (%)} = 3$", [r"95\%", r"\text{error (\%)} = 3"]),
        (r"\(100\), \(0.001\), \(2xy\), \(log(n)\)", ["100", "0.001", "2xy", "log(n)"]),
        (r"$2 \text{ if } x $ or $ | w | $", [r"2 \text{ if } x", "| w |"]),
        ("10$^{-3}$, $2$ and $3$, $ x $, $a$$b$", ["^{-3}", "2", "3", "x", "a", "b"]),
        (r"$5$-$10$, $3\times$3, $2^*$ and $]0, 1[$", ["5", "10", r"3\times", "2^*", "]0, 1["]),
        ("Take $2 (x + 1)$ or $2 x $, then $y$", ["2 (x + 1)", "2 x", "y"]),
        (r"$f = \text{if $x$}$", [r"f = \text{if $x$}"]),
        ('<div class="alert">Mind $a<b$ and $b>a$</div>', ["a<b", "b>a"]),
        (r"So \\(x^2\\) and \\[y\\]", ["x^2", "y"]),
        (r"\(2/\|w\|\), \(n\) and \[ \min_w \|w\|^2 \]", [r"2/\|w\|", "n", r"\min_w \|w\|^2"]),
        ("\\[\nx\n\\]", ["x"]),
        ("| a | b |\n|--|--|\n| $\\|w\\|$ | $|b|$ |", [r"\|w\|", "|b|"]),
        (r"$$a &= b \\ c &= d$$", [r"\begin{aligned}a &= b \\ c &= d\end{aligned}"]),
        (r"So \begin{cases} 1 \\ 2 \end{cases}.", [r"\begin{cases} 1 \\ 2 \end{cases}"]),
        ("`$a` and $x$ and `b$`", ["x"]),
        ("```\n$a\n```\n$x$\n\n    b$ $c$", ["x"]),
        ("<code>$a</code> $x$ <!-- $ --> $y$", ["x", "y"]),
        ("[a](http://a.example/?$top=1), http://a.example/$1 and $x$", ["x"]),
        ("A lone $ sign.\n\nThen $x$.", ["x"]),
    ],
)
def test_formulae(text, expected):
    assert formulae(text) == expected


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("$3 and $12", "$3 and $12", []),
        (r"\\$3 and \\$12", "$3 and $12", []),
        (r"\$3 and \$x", "$3 and $x", []),
        (r"<p>\$3 or $5-$10</p>", "$3 or $5-$10", []),
        ("From 5$ to 10$, or `$$a$$`", "From 5$ to 10$, or $$a$$", []),
        ("It costs $5, so $C = 10$ and $x$.", "It costs $5, so", ["C = 10", "x"]),
        (r"From $50 to $5 ($\gamma$)", "From $50 to $5", [r"\gamma"]),
        ("Both $5 and $10\n$x$", "Both $5 and $10", ["x"]),
        ("US$ 5 and US$ 10", "US$ 5 and US$ 10", []),
        ("Pay $10 when $(x, y)$, $50 or $-3$", "Pay $10 when", ["(x, y)", "-3"]),
        (r"A $50 fee, and \(x^2\), and **$60**", "A $50 fee", ["x^2"]),
        ("| Price $ | Cost $ |\n|--|--|\n| 1 | 2 |", "Price $Cost $12", []),
        ("- cost in $\n- and $x$", "cost in $", ["x"]),
        (r"Vapnik \(1995\)", "Vapnik (1995)", []),
        ("**$5** or **$x$**", "$5 or", ["x"]),
        ("| cost ($) | gain ($) |\n|--|--|\n|$5|$6|", "cost ($)gain ($)$5$6", []),
        (r"See \[1\] and \[a, b\] \(or below\)", "See [1] and [a, b] (or below)", []),
        ("For <SVM> and a <b> c", "For <SVM> and a <b> c", []),
        ("% of cases\n\n+++", "% of cases+++", []),
    ],
)
def test_prices_and_brackets_stay_text(text, words, expected):
    assert words in plain(tree(text)) and formulae(text) == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([r"$\bm{w} \mathds{1} \bm x$"], [r"\boldsymbol{w} \mathbb{1} \boldsymbol{x}"]),
        ([r"$\R^d$", r"$$\newcommand{\R}{\mathbb{R}}$$"], [r"\mathbb{R}^d"]),
        ([r"$\def\n#1{\lVert#1\rVert}\n{w}x$"], [r"\lVert w\rVert x"]),
        ([r"$\newcommand\f[2][a]{#1_#2} \f{b} \f[c]d$"], ["a_b c_d"]),
        ([r"$\DeclareMathOperator*{\am}{am} \am_w$"], [r"\operatorname*{am}_w"]),
        ([r"$\def\x{a}\x$", r"$\renewcommand{\x}{b}\x$"], ["a", "b"]),
        ([r"$\let\old\phi \def\phi{\old_1} \phi$"], [r"\phi_1"]),
        ([r"$\def\c#1{\color{#f00}#1}\c x$"], [r"\color{#f00}x"]),
        ([r"$\def\x{\x}\x$"], [r"\def\x{\x}\x"]),
        (
            [
                r"By \eqref{b} and $\ref{a}$",
                r"$$x \label{a} \tag{1}$$ $$y \label{b}$$ $z\label{c}$",
            ],
            [r"\text{(2)}", r"\text{1}", r"x \tag{1}", r"y \tag{2}", "z"],
        ),
        (
            [r"\begin{align} a \label{a} \\ b \label{b} \end{align} \eqref{a}\eqref{b}"],
            [r"\begin{align} a \tag{1} \\ b \tag{2} \end{align}", r"\text{(1)}", r"\text{(2)}"],
        ),
    ],
)
def test_each_formula_stands_alone(texts, expected):
    assert formulae(*texts) == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (r"$\nosuch{x} + \alpha$", r"\nosuch"),
        (r"\begin{itemize} a \end{itemize}", r"\begin{itemize}"),
        (r"\eqref{gone}", r"\eqref{gone}"),
    ],
)
def test_what_cannot_be_typeset_is_named_with_its_cell(text, name):
    cell = lesson_of(markdown("Fine: $x$."), markdown(text)).cells[1]
    (remark,) = cell.named(cell.remarks)
    assert remark.startswith(f"mine.ipynb, cell 2: {name} is not defined")


def test_html_and_markdown_give_the_same_nodes():
    written = ("- **a**\n- *b*", "<ul><li><b>a</b></li><li><i>b</i></li></ul>")
    kinds = [[n.type for n in tree(text).walk() if n.type != "paragraph"] for text in written]
    assert kinds[0] == kinds[1]


@pytest.mark.parametrize("text", ["<div class=a>open", "closed</div>", "<font color=red>a\n\nb"])
def test_loose_tags_are_closed(text):
    html = to_html(tree(text))
    assert html.count("</") * 2 == html.count("<") > 0


def test_comments_scripts_and_styles_are_left_out():
    (cell,) = lesson_of(markdown("a <!-- 42 -->\n\n<script>b()</script>\n<style>c{}</style>")).cells
    assert [to_html(node) for node in cell.prose] == ["<p>a </p>"]
    assert ["<script>" in cell.remarks[0], "<style>" in cell.remarks[1]] == [True, True]
