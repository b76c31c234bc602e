"""A quiz on slides: live, it fills one; on paper, each question has its own."""

from svmcourse._utils.quiz_html import MACROS
from svmcourse.exercises import quiz
from svmcourse.publish._browser import settle
from svmcourse.publish.markdown.blocks import Picture, Prose, Widget
from svmcourse.publish.markdown.html import to_html
from svmcourse.publish.markdown.tree import find, line, paragraph, plain
from svmcourse.publish.remarks import report
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides._quiz import on_paper, question_slide
from svmcourse.publish.slides.html import deck_html, overflowing_slides
from svmcourse.widgets import Quiz

OPTIONS = [
    {"text": "<b>", "correct": False, "why": "It costs $5 and $6."},
    {"text": r"$\nu$", "correct": True, "why": "See `nu`."},
]


def test_the_answer_waits_for_a_key_and_the_other_reasons_are_notes():
    slide = question_slide({"prompt": "Which?", "options": OPTIONS})
    assert [(to_html(block.node), block.step, block.answer) for block in slide.blocks] == [
        ("<p>Which?</p>", 0, False),
        ("<p><strong>A.</strong> &lt;b&gt;</p>", 0, False),
        ('<p><strong>B.</strong> <span class="math">\\(\\nu\\)</span></p>', 0, False),
        ("<p><strong>Answer: B.</strong> See <code>nu</code>.</p>", 1, True),
    ]
    assert list(map(plain, slide.notes)) == ["Not A. It costs $5 and $6."]


def test_every_kind_goes_on_paper_and_nothing_beside_the_quiz_is_lost():
    lead, other = Prose(paragraph("Vote.")), Slide(blocks=[Widget("<div></div>")])
    live = Widget(Quiz(quiz(6).questions[5:7])._static_html())
    slides = [other, Slide(line("Quiz"), [lead, live], section="quiz")]
    same, first, several, number = on_paper(Deck(Slide(), slides)).slides
    assert (same, first.blocks, number.section) == (other, [lead], "quiz")
    assert plain(number.title) == "Question 2 of 2"
    assert isinstance(several.blocks[1], Picture) and "P (2, 5)" in several.blocks[1].alt
    assert [block.answer for block in several.blocks] == [False] * 6 + [True]
    assert plain(several.blocks[-1].node).startswith("Answer: A, B. (A) It is the nearest")
    prompt, answer = (plain(block.node) for block in number.blocks)
    assert prompt.endswith("to within 1%.") and answer.startswith("Answer: 2/5.")


def test_a_command_that_only_the_live_quiz_knows_is_spelt_out_or_reported(capsys):
    report()
    capsys.readouterr()
    prompt = " ".join(f"$\\{name}{{x}}{{y}}$" for name in MACROS) + r" $\R$ $\utilde{x}$"
    (question,) = Quiz([{"prompt": prompt, "options": OPTIONS}]).questions
    formulae = find(question_slide(question).blocks[0].node, "math_inline")
    assert formulae[-2].content == r"\mathbb{R}"
    report()
    (warning,) = capsys.readouterr().err.splitlines()
    assert r"\utilde" in warning


def test_a_live_quiz_fills_its_slide_and_fits_with_every_reason_open(browser, tmp_path):
    live = Widget(Quiz([quiz(6).questions[n] for n in (2, 5)])._static_html())
    deck = Deck(Slide(line("Deck")), [Slide(line("Quiz"), [live])])
    (file := tmp_path / "deck.html").write_text(deck_html(deck), encoding="utf-8")
    measure = """async (panel) => {
        await new Promise(requestAnimationFrame);
        return [parseInt(panel.style.fontSize), panel.scrollHeight - panel.clientHeight];
    }"""
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto(f"{file.as_uri()}#/2")
        assert overflowing_slides(page) == []
        panel = page.locator(".svm-panel")
        assert panel.bounding_box()["width"] > 1150 and panel.evaluate(measure)[0] >= 30
        for buttons in (["Explain"], ["Check", "Explain"]):
            page.locator(".svm-current label").first.click()
            for name in buttons:
                page.get_by_role("button", name=name).click()
            size, overflow = panel.evaluate(measure)
            assert page.locator(".svm-why:visible").count() == 4
            assert size >= 20 and overflow == 0
            page.get_by_role("button", name="Next").click(force=True)
            settle(page)  # The next question is drawn a frame later.
