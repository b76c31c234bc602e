"""Forms and saved scores in Chromium, from disk, on pages that hold little else.

test_browsing.py tries them on a whole site.
"""

import json
import re
from collections.abc import Mapping, Set
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from svmcourse._utils.words import speaking
from svmcourse.exercises import ValueExercise
from svmcourse.exercises._checkers import checkers
from svmcourse.exercises._compare import is_compound
from svmcourse.exercises.answers import answer_of
from svmcourse.publish.notebook.asked import Asked
from svmcourse.publish.site._forms import _FORMS, forms_for
from svmcourse.publish.site._pictures import FRAGMENTS
from svmcourse.publish.site._scores import Scored, script
from svmcourse.widgets import Quiz

from ..sample import code, lesson_of

YES, NO = ({"text": text, "correct": text == "yes", "why": "So."} for text in ("yes", "no"))
QUESTIONS = [
    {"prompt": "One?", "options": [YES, NO]},
    {"prompt": "Which?", "options": [YES, NO], "several": True},
    {"prompt": "How much?", "options": [{**YES, "text": "2/3"}], "numeric": True},
]
EXERCISES = {
    "width": ValueExercise(0.4, hints=["Draw <b>it</b>.", "Use ‖w‖."]),
    "line": ValueExercise({"w": [1.0, 2.0], "name": "<i>"}),
}
UNUSUAL = {
    "matrix": ValueExercise(np.array([[1, 2], [3, 4]]), mistakes=[([(1, 2), (3, 5.0)], "Five.")]),
    "nested": ValueExercise(((Fraction(1, 3), 20), {"a": (0.0, 7.0), "b": -2.5}), hint="Think."),
    "truths": ValueExercise(([True, False], True), mistakes=[(([True, True], 1), "All.")]),
    "words": ValueExercise(["Gaussian", "Straße"], mistakes=[(("linear", "straße"), "Flat.")]),
    "sets": ValueExercise(({1, 4}, {"rbf", "poly"}), mistakes=[(({1}, {"rbf", "poly"}), "Four.")]),
    "no letters": ValueExercise(set()),
    "unbounded": ValueExercise(np.inf, mistakes=[(3, "One."), (3.0, "Another.")]),
    "loose": ValueExercise([0.0, 50.0], rtol=0.1, atol=0.5, remark="Well done."),
}
CELL = lesson_of(code("x = ...")).cells[0]
SUBMIT = """(attempts) => attempts.map(([name, texts]) => {
    const form = document.querySelector(`form[data-exercise="${name}"]`);
    form.querySelectorAll("input, select").forEach((field, i) => field.value = texts[i]);
    form.requestSubmit();
    return form.querySelector("[role=status]").textContent.trim();
})"""


def write_site(root, exercises=EXERCISES, questions=QUESTIONS, title="Course", statement="Solve."):
    """A chapter, a front page, and a page that has the quiz and no script, as a deck has."""
    scored, quiz = Scored("chapters/one"), Quiz(questions)._static_html()
    asked = (Asked(CELL, *pair, statement, [], []) for pair in exercises.items())
    forms = [forms_for([one], scored).html for one in asked]
    widget = FRAGMENTS.widget(quiz, "", scored.quiz(quiz))
    panel = _FORMS.scores([{"title": "1. <One>", "address": "one.html", **vars(scored)}])
    tag = "<script defer src=_static/answering.js></script>"
    (root / "_static").mkdir(parents=True, exist_ok=True)
    (root / "_static" / "answering.js").write_text(script(title), encoding="utf-8")
    for name, parts in {
        "one": [tag, *forms, widget],
        "index": [tag, panel],
        "deck": [quiz],
    }.items():
        html = "".join(["<!doctype html><meta charset=utf-8>", *parts])
        (root / f"{name}.html").write_text(html, encoding="utf-8")
    return root


class Tab:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def open(self, root, name="one"):
        self.page.goto((root / f"{name}.html").as_uri())
        self.page.wait_for_function("!document.querySelector('.svm-host:not(:has([data-ready]))')")
        return self

    def form(self, name):
        return self.page.locator(f'form.svm-answer[data-exercise="{name}"]')

    def answer(self, name, *texts):
        for field, text in zip(self.form(name).locator("input").all(), texts, strict=True):
            field.fill(text)
        field.press("Enter")
        return self.said(name)

    def said(self, name):
        return self.form(name).get_by_role("status").text_content().strip()

    def typed(self, name):
        return self.form(name).locator("input").evaluate_all("all => all.map(one => one.value)")

    def click(self, *names):
        self.page.bring_to_front()
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def score(self):
        self.page.bring_to_front()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.page.locator(".svm-status").text_content()

    def row(self, root):
        return self.open(root, "index").page.locator("tbody :is(th, td)").all_text_contents()


@pytest.fixture(scope="module")
def tabs(browser):
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(20_000)
        both = Tab(context.new_page()), Tab(context.new_page())
        yield both
    assert both[0].errors + both[1].errors == []


@pytest.fixture
def tab(tabs):
    tabs[0].page.bring_to_front()
    return tabs[0]


def rebuilt(form, values):
    """The Python answer that has the shape of `form`, and the entries that `values` yields."""
    if isinstance(form, Mapping):
        return {key: rebuilt(part, values) for key, part in form.items()}
    if is_compound(form):
        return tuple(rebuilt(part, values) for part in form)
    if isinstance(form, Set | str):
        return type(form)(next(values))
    return np.reshape([next(values) for _ in range(np.size(form))], np.shape(form)).tolist()


def attempts(answer):
    """The right answer, each mistake, each slip, the edges of the tolerance, and some guesses."""
    right, random, start = (
        [entry.right.value for entry in answer.entries],
        np.random.default_rng(0),
        0,
    )
    yield right
    yield from ([target.value for target in one.targets] for one in answer.mistakes)
    for part in answer.parts:
        own = right[start : (end := start + len(part.entries))]
        if part.near:
            v = np.array(own, dtype=float)
            with np.errstate(all="ignore"):  # These are written out, so that none can go missing.
                others = [-v, 2 * v, v / 2, v**2, v**0.5, abs(v), 1 / v, 100 * v, 1 - v, v + 1]
                others += [v - 1, v.reshape(part.shape).T.ravel(), v + 2e-6, v * 1.004, v * 1.006]
            others = [one.tolist() for one in (*others, v * 0.971, v * 1.031) if all(one == one)]
        elif part.kind == "boolean":
            others = [[not one for one in own]]
        elif part.kind == "word":
            others = [[own[0].upper()], ["other"]]
        else:
            stranger = 9 if own[0] and isinstance(own[0][0], int) else "z"
            others = [[(*own[0], stranger)], [(*own[0][2:], stranger)], [own[0][1:]]]
        yield from ([*right[:start], *other, *right[end:]] for other in others)
        start = end
    for _ in range(3):
        yield [int(random.integers(-2, 9)) if type(v) in (int, float) else v for v in right]


def as_typed(value):
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "-"
    return json.dumps(value) if isinstance(value, bool) else str(value)


def unnamed(feedback):
    """A page calls a part by its label, and a notebook by its key or place."""
    return re.sub(r"Your answer( for “.*?”)?|The entry '.*?'|Part \d+ of \d+", "It", feedback)


def test_every_exercise_gets_the_feedback_of_its_notebook(tab, tmp_path):
    exercises = {n: one for n, one in checkers().items() if isinstance(one, ValueExercise)}
    assert len(exercises) >= 64
    exercises |= UNUSUAL
    answers = {name: answer_of(one) for name, one in exercises.items()}
    assert [n for n, one in exercises.items() if len(answers[n].mistakes) < len(one.mistakes)] == []
    tried = [(name, values) for name, answer in answers.items() for values in attempts(answer)]
    typed = [(name, list(map(as_typed, values))) for name, values in tried]
    shown = tab.open(write_site(tmp_path, exercises)).page.evaluate(SUBMIT, typed)
    for (name, values), text in zip(tried, shown, strict=True):
        exercise = exercises[name]
        expected = repr(exercise.check(rebuilt(exercise.solution, iter(values))))
        assert unnamed(text) == unnamed(expected), (name, values)
    for name, exercise in checkers().items():
        texts = {text for (other, _), text in zip(tried, shown, strict=True) if other == name}
        if texts:
            assert {f"✗ Not yet. {message}" for _, message in exercise.mistakes} <= texts
            assert repr(exercise.check(exercise.solution)) in texts


def test_what_cannot_be_read_is_not_wrong_and_text_stays_text(tab, tmp_path):
    tab.open(write_site(tmp_path))
    assert tab.answer("line", "1", "", "x") == "○ Not answered yet. Fill in every field."
    assert tab.page.evaluate("document.activeElement.ariaLabel") == "w, entry 2"
    assert tab.answer("line", "1,250", "2", "x").startswith("w, entry 1: That could be 1.250 or")
    assert tab.answer("width", "<img src=x>").startswith("That cannot be read")
    assert tab.form("width").get_by_label("Your answer").last.get_attribute("aria-invalid")
    assert tab.row(tmp_path) == []

    assert tab.open(tmp_path).answer("line", "sqrt(1)", "2,0", "<I>") == "✓ Correct."
    hints = tab.page.locator(".svm-hints")
    hints.locator("summary").first.press("Enter")
    assert " ".join(hints.inner_text().split()) == "Hint 1 of 2 Draw <b>it</b>. Hint 2 of 2"
    tab.form("line").get_by_label("name").fill("other")
    assert tab.said("line") == ""
    assert tab.open(tmp_path).typed("line") == ["sqrt(1)", "2,0", "<I>"]


def test_french(tab, tmp_path):
    letters = {"which": ValueExercise({"a", "c"}), "width": EXERCISES["width"]}
    with speaking("fr"):
        tab.open(write_site(tmp_path, letters))
        assert tab.answer("width", "−0,4") == repr(letters["width"].check(-0.4))
        assert tab.answer("which", "(A) et (c)") == repr(letters["which"].check("ac"))
    assert "que des lettres" in tab.answer("which", "1, 3")


def test_two_tabs_keep_each_other_s_work_until_it_is_cleared(tabs, tmp_path):
    one, other = (tab.open(write_site(tmp_path)) for tab in tabs)
    other.form("line").get_by_label("name").fill("half typed")
    one.answer("width", "2/5")
    one.click("A yes")
    other.form("width").get_by_text("✓ Correct.").wait_for()
    other.click("Next", "Next")
    (field := other.page.locator(".svm-current input[type=text]")).fill("1/3")
    field.press("Enter")
    assert other.typed("line") == ["", "", "half typed"]
    assert one.row(tmp_path) == ["1. <One>", "1 of 2", "1 of 2; 1 to go"]
    assert one.open(tmp_path).score() == "Score: 1 of 2 right at the first try; 1 to go."
    assert "Choose an answer" in one.open(tmp_path, "deck").score()

    other.click("Start again")
    assert other.open(tmp_path).score().startswith("Choose an answer")
    one.open(tmp_path, "index").page.once("dialog", lambda dialog: dialog.dismiss())
    one.click("Clear my answers")
    assert one.row(tmp_path) == ["1. <One>", "1 of 2", "–"]
    one.page.once("dialog", lambda dialog: dialog.accept())
    one.click("Clear my answers")
    assert "are cleared" in one.page.get_by_role("status").text_content()
    other.form("width").get_by_text("✓ Correct.").wait_for(state="detached")
    assert other.typed("width") == [""]


def test_scores_belong_to_one_course_and_to_what_was_asked(tab, tmp_path):
    tab.open(root := write_site(tmp_path / "svm")).answer("width", "0.4")
    tab.click("A yes")
    assert tab.row(write_site(root / "inner")) == []
    tab.open(root / "inner").answer("width", "1")
    tab.open(root / "inner", "index").page.once("dialog", lambda dialog: dialog.accept())
    tab.click("Clear my answers")
    assert tab.row(write_site(root, title="Another")) == []

    tighter = EXERCISES | {"width": ValueExercise(0.4, rtol=1e-6)}
    assert tab.row(write_site(root, tighter, QUESTIONS[::-1]))[1:] == ["0 of 2", "1 of 1; 2 to go"]
    swapped = [{"prompt": "One?", "options": [NO, YES]}]
    assert tab.row(write_site(root, questions=swapped, statement="Solve another.")) == []
    assert (tab.open(root).typed("width"), tab.said("width")) == (["0.4"], "")


def store(tab, root, stored):
    site = f"{root.as_uri().removeprefix('file://')}/"
    pairs = [[key.replace("/courses/svm/", site), value] for key, value in stored.items()]
    tab.page.evaluate("pairs => pairs.forEach(pair => localStorage.setItem(...pair))", pairs)


def test_format_1_opens_and_damage_to_it_breaks_nothing(tab, tmp_path):
    stored = json.loads(Path(__file__).with_name("scores-format-1.json").read_text("utf-8"))
    store(tab.open(write_site(tmp_path)), tmp_path, stored)
    assert tab.row(tmp_path) == ["1. <One>", "1 of 2", "2 of 3"]
    assert tab.open(tmp_path).score() == "Score: 2 of 3 right at the first try."
    assert (tab.typed("width"), tab.said("width")) == (["2/5"], "✓ Correct.")
    assert "wrong sign" in tab.said("line")

    changes = [{"version": 2}, {"answer": [7, None]}, {"answer": {"length": 1}}, {"right": "no"}]
    damages = [lambda text, to=one: json.dumps(json.loads(text) | to) for one in changes]
    for damage in (*damages, lambda text: text[:20]):
        store(tab, tmp_path, {key: damage(text) for key, text in stored.items()})
        assert tab.open(tmp_path).score().startswith("Choose an answer")
        assert (tab.typed("width"), tab.said("width")) == ([""], "")
    assert tab.row(tmp_path) == []


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked'); } });",
        "Storage.prototype.setItem = () => { throw Error('Full'); };",
    ],
    ids=["blocked", "full"],
)
def test_a_page_works_without_storage(tab, tmp_path, fault):
    file = write_site(tmp_path) / "_static" / "answering.js"
    file.write_text(fault + file.read_text(encoding="utf-8"), encoding="utf-8")
    assert tab.open(tmp_path).answer("width", "0.4") == "✓ Correct."
    tab.click("A yes")
    assert tab.score().startswith("Score: 1 of 1")
    assert tab.row(tmp_path) == []
    assert ("does not let" in tab.page.get_by_role("status").text_content()) == ("Block" in fault)


def test_a_quiz_that_draws_its_questions_is_not_saved():
    assert Scored("review").quiz(Quiz.from_pool(QUESTIONS, 2)._static_html()) == []
    first, twin = Scored("one").quiz(Quiz(QUESTIONS[:1] * 2)._static_html())
    assert first[0] != twin[0]


@pytest.mark.parametrize(
    ("source", "exercise", "is_replaced"),
    [
        ('a = {"w": [..., ...]}\ncheck("x", a)', ValueExercise({"w": [1, 2]}), True),
        ('a, b = ..., ...\ncheck("x", (a, b))', ValueExercise((1, 2), labels=["a", "b"]), True),
        ('a = {...}  # such as {"a", "b"}\ncheck("x", a)', ValueExercise({"c"}), True),
        ('a, b = ..., ...\ncheck("x", (a, b))', ValueExercise((1, 2)), False),
        ('a = ...  # when w = (3, 4)\ncheck("x", a)', ValueExercise(1), False),
        ('w = [3, 4]\na = ...\ncheck("x", a)', ValueExercise(1), False),
        ('a = ...\ncheck("x", 2 * a)', ValueExercise(1), False),
        ('a = 2 /\ncheck("x", a)', ValueExercise(1), False),
        ('a = ...\ncheck("x", a)', ValueExercise(np.eye(9)), False),
    ],
)
def test_a_form_replaces_only_code_that_says_no_more(source, exercise, is_replaced, monkeypatch):
    monkeypatch.setattr("svmcourse.publish.remarks._remarks", remarks := {})
    stub = Asked(lesson_of(code(source)).cells[0], "x", exercise, "", [], [])
    forms = forms_for([stub], Scored(""))
    assert forms.replaces == is_replaced
    reason = "mine.ipynb, cell 1: 'x' can be answered in the notebook only: it needs 81 fields"
    assert [text.startswith(reason) for text in remarks] == ([] if forms.html else [True])
