import pytest
from traitlets import TraitError

from svmcourse._utils.words import TABLES, speaking
from svmcourse.widgets import Quiz

YES = {"text": "yes", "correct": True, "why": "Because `C < 1`."}
NO = {"text": "no", "correct": False, "why": "See </script> and <b>this</b>."}
QUESTIONS = [{"prompt": "First?", "options": [YES, NO]}, {"prompt": "Next?", "options": [NO, YES]}]

ALSO = {"text": r"$\sqrt{x}$", "correct": True, "why": "Also."}
SEVERAL = {"prompt": "Which?", "options": [YES, NO, ALSO]}


def numeric(right, *wrong, **more):
    options = [{**YES, "text": right}, *({**NO, "text": text} for text in wrong)]
    return {"prompt": "How much?", "options": options, "numeric": True, **more}


def test_explains_and_scores_first_answers(show):
    view = show(Quiz(QUESTIONS))
    view.click("B no")
    assert NO["why"] in view.root.inner_text()
    assert "Because" not in view.root.inner_text()
    view.click("Explain every option")
    assert view.root.locator("code:visible").inner_text() == "C < 1"
    view.click("✓ yes")
    assert view.text() == "Score: 0 of 1 right at the first try; 1 to go."
    view.click("Next")
    view.click("B yes")
    assert view.text() == "Score: 1 of 2 right at the first try."
    view.click("Start again")
    assert "Choose an answer" in view.text()


def test_new_questions_repeat_none_until_all_are_seen(show):
    pool = [{"prompt": f"P{n}?", "options": [YES, NO], "source": f"<{n}>"} for n in range(6)]
    view, seen = show(Quiz.from_pool(pool, 2)), []
    assert view.root.locator(".svm-count:visible").inner_text() == "Question 1 of 2 · <0>"
    for _ in range(4):
        assert "Choose an answer" in view.text()
        seen.append(view.root.locator(".svm-prompt").all_text_contents())
        view.click("Next")
        view.click("A yes")
        assert view.text() == "Score: 1 of 1 right at the first try; 1 to go."
        view.click("New questions")
    assert sorted(seen[0] + seen[1] + seen[2]) == [question["prompt"] for question in pool]
    assert seen[3] == seen[0] == ["P0?", "P1?"]


def test_several_are_ticked_and_then_checked_by_keyboard(show):
    view = show(Quiz([SEVERAL, SEVERAL]))
    assert view.root.locator("msqrt:visible").count() == 1
    view.click("Check")
    assert "at least one" in view.root.inner_text() and "Score" not in view.text()
    view.press("A yes", "Space")
    view.click("Check")
    assert "there is more" in view.root.locator(".svm-unseen").text_content()
    assert view.text() == "Score: 0 of 1 right at the first try; 1 to go."
    view.click("Next")
    for box in view.root.get_by_role("checkbox").all()[::2]:
        box.press("Space")
    view.click("Check")
    assert view.text() == "Score: 1 of 2 right at the first try."


def test_a_number_is_scored_only_once_it_can_be_read(show):
    view = show(Quiz([numeric("2/3", "4/3"), numeric("-1")]))

    def said(text):
        view.root.get_by_role("textbox").fill(text)
        view.root.get_by_role("textbox").press("Enter")
        view.settle()
        return view.root.locator(".svm-current .svm-answers").inner_text()

    assert "cannot be read" in said("two")
    assert "could be 1.333 or 1333" in said("1,333")
    assert "Score" not in view.text()
    assert "Right." in said("0,667")
    assert NO["why"] in said("1.33")
    assert "Try another" in said("0.7") and "2/3" not in said("0.7")
    view.click("Next")
    assert "Right." not in said("−1.001") and "Right." in said("−1")
    assert view.text() == "Score: 1 of 2 right at the first try."


MARKED = [
    (QUESTIONS[1], 1, 0),
    (SEVERAL, [0, 2], [0, 1, 2]),
    (SEVERAL, [2, 0], [0]),
    (numeric("1/3"), 0.33, 0.34),
    (numeric("200"), 200, 201),
    (numeric("-2.0"), -2.02, -2.03),
    (numeric("1e-3"), 0.001, 0),
    (numeric("0", tolerance=0.05), -0.05, 0.051),
    (numeric("0.3", tolerance=0.1), 0.4, 0.41),
    (numeric("0.7", tolerance=0.1), 0.8, 0.59),
    (numeric("50", tolerance="10%"), 55, 56),
]


@pytest.mark.parametrize(("column", "right"), [(1, True), (2, False)])
def test_python_and_the_browser_mark_alike(js, column, right):
    quiz = Quiz([row[0] for row in MARKED])
    assert quiz.marks == [None] * len(MARKED)
    quiz.answers = [row[column] for row in MARKED]
    mark = "(m, cards, answers) => cards.map((card, q) => m.isRight(card, answers[q]))"
    assert quiz.marks == js("quiz/marking.js", mark, quiz.cards, quiz.answers)
    assert quiz.marks == [right] * len(MARKED)


def test_its_words_are_those_of_the_language(monkeypatch):
    monkeypatch.setitem(TABLES, "xx", {"Question {number} of {count}": "{count}: {number}"})
    with speaking("xx"):
        assert Quiz().words["heading"] == "{count}: {number}"


def test_prints_every_question(show):
    view = show(Quiz(QUESTIONS))
    assert view.root.locator(".svm-prompt:visible").count() == 1
    view.page.emulate_media(media="print")
    assert view.root.locator(".svm-prompt:visible").all_inner_texts() == ["First?", "Next?"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([YES], "at least two"),
        ([NO, NO], "it has 0"),
        ([YES, {**NO, "why": " "}], "option 2, needs 'why'"),
        ([YES, {**NO, "correct": "no"}], "True or False"),
    ],
)
def test_a_bad_question_is_named(options, cause):
    with pytest.raises(TraitError, match=f"Question 2.*{cause}"):
        Quiz([QUESTIONS[0], {"prompt": "Why?", "options": options}])
