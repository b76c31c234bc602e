"""A figure's Beamer frame."""

from svmcourse.publish.figures._beamer import frame

from ..sample import lesson_of, markdown


def frame_of(title, caption):
    first, second = lesson_of(markdown(title), markdown(caption)).cells
    return frame("a.pdf", *first.prose, *second.prose)


def test_a_frame_spells_the_greek_letters_of_a_formula():
    assert r"$2\gamma x \le 1$" in frame_of("Title", "So $2γx ≤1$.")


def test_a_frame_spells_the_signs_that_pdflatex_would_refuse_or_drop():
    written = frame_of("«\u202fe\u0301te\u0301\u202f»", "∇ϕ  \nat $2 × x² ± 1$")
    assert r"\guillemotleft}\,été\," in written
    assert r"\ensuremath{\nabla}\ensuremath{\phi} at $2 \times  x{}^2  \pm  1$" in written
