"""A lecturer's quiz file opens as written, or the error names the file and the question."""

import base64
from pathlib import Path

import pytest

from svmcourse._utils.quiz_pictures import quiz_pictures
from svmcourse.exercises import quiz

GOOD = '[[question]]\nprompt = "ρ?"\nright = ["1", "oui"]\nwrong = [["2", "non"]]\n'


def opened(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return quiz(path).questions


def test_own_quiz_saved_on_windows(tmp_path):
    path = tmp_path / "mon contrôle.toml"
    path.write_text(GOOD, encoding="utf-8-sig", newline="\r\n")
    (question,) = quiz(path).questions
    assert {o["text"]: o["correct"] for o in question["options"]} == {"1": True, "2": False}


def test_numbers_vectors_and_a_title_are_allowed_and_the_shuffle_is_fixed(tmp_path):
    text = 'title = "Week 1"\n[[question]]\nprompt = "w?"\nright = [[1, 2], "a"]\n'
    (question,) = opened(tmp_path, text + 'wrong = [[0.5, "b"], [true, "c"], [0, "d"]]')
    assert [option["text"] for option in question["options"]] == ["[1, 2]", "0", "0.5", "True"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["1", "oui"]', '[["x", "e"], ["2", "e"]]', "'2' as both right and wrong"),
        ('["1", "oui"]', "[]", r"right is \[text, explanation\]"),
        ('["1", "oui"]', '[["x", "y"], "both"]', "an option must be one text"),
        ('["1", "oui"]', '"1"', r"right is \[text, explanation\]"),
        ('[["2", "non"]]', '["2", "non"]', "wrong a list of such pairs"),
        ('[["2", "non"]]', "[]", "one option. Add wrong"),
        ('[["2", "non"]]', '[[["2", "non"], ["3", "non"]]]', "an option must be one text"),
        ('"2"', '"1"', "'1' as both right and wrong"),
        ('"2"', '{text = "2"}', "an option must be one text"),
        ('"non"', '" "', "the explanation of '2' is empty"),
        ('"ρ?"', '""', "the prompt is empty"),
        ('"ρ?"', '["ρ", "?"]', "the prompt must be one text"),
        ("wrong", "wrongs", "the key wrongs. Use only prompt"),
        ('prompt = "ρ?"', "", "needs a prompt"),
        ("right", 'number = [1, "a"]\nright', "either right or number"),
        ("right", "tolerance = 1\nright", "write number in place of right"),
        ('right = ["1"', 'number = ["√2"', '"√2" is not a number'),
        ('right = ["1"', 'number = ["1/0"', "not a number"),
        ('right = ["1"', "number = [nan", "not a number"),
        ('right = ["1"', 'number = ["1,250"', "could be 1.250 or 1250"),
        ('right = ["1"', "number = [2/3", "fraction in straight quotes"),
        ("right", "tolerance = -1\nnumber", "the tolerance is -1"),
        ("right", 'tolerance = "tight"\nnumber', "the tolerance is tight"),
        ("right", "tolerance = 1\nnumber", "2 would count as 1. Give a smaller"),
        ("right", 'picture = "p.png"\nright', "needs both picture"),
        ("right", 'picture = "p.png"\nalt = " "\nright', "needs 'alt'"),
        ("right", 'picture = "p.png"\nalt = "a"\nright', r"no picture .*p\.png. Put it there"),
        ("right", 'picture = "mine.toml"\nalt = "a"\nright', "Save it as PNG"),
        ("right", 'picture = "../p.png"\nalt = "a"\nright', "in the quiz's folder"),
        ('"ρ?"', r"'$\frac{1}{$'", r'the prompt has a formula .* Expected closing token "}"'),
        ('"non"', r"'$\alhpa$'", r'explanation of "2" .* Unknown command "\\alhpa"'),
        ('"2"', r"'$\alpha = 1'", "an option has a lone dollar sign"),
        (" = ", " =\xa0", "line 6.*prompt =<no-break space>"),
        ('"ρ?"', "'What's ρ?'", "line 6.*if it has an apostrophe"),
    ],
)
def test_a_malformed_question_is_named(tmp_path, old, new, cause):
    with pytest.raises(ValueError, match=rf"Question 2 of .*mine\.toml.*{cause}"):
        opened(tmp_path, GOOD + GOOD.replace(old, new))


@pytest.mark.parametrize("heading", ["[[questions]]", "[[Question]]", "[first]", ""])
def test_a_question_under_another_heading_is_not_dropped(tmp_path, heading):
    stray = GOOD.replace("[[question]]", heading).replace("ρ?", "Lost?")
    with pytest.raises(ValueError, match=r"'Lost\?' of .*mine\.toml needs the heading"):
        opened(tmp_path, stray + GOOD)


def test_a_second_right_key_is_located(tmp_path):
    with pytest.raises(ValueError, match=r"mine\.toml.*line 5"):
        opened(tmp_path, GOOD + 'right = ["3", "aussi"]\n')


@pytest.mark.parametrize("form", ['"${}$"', '"Is {} big?"', '"""a\n$x + {}$"""'])
@pytest.mark.parametrize("name", ["alpha", "beta", "frac", "nu", "rho", "theta", "underline"])
def test_tex_in_double_quotes_is_caught(tmp_path, form, name):
    cause = rf"Question 2 of .*mine\.toml, line 6.*backslash of \\{name}.*single quotes"
    with pytest.raises(ValueError, match=cause):
        opened(tmp_path, GOOD + GOOD.replace('"ρ?"', form.format(f"\\{name}")))


@pytest.mark.parametrize(
    ("written", "prompt"),
    [
        (r'"$\\nu \\theta$"', r"$\nu \theta$"),
        (r"""'$\nu$ "\beta"' # not "\alpha" """, r'$\nu$ "\beta"'),
        (r'"One\nthen\ttwo, \"\u03b1\"\r\n"', 'One\nthen\ttwo, "α"\r\n'),
        ('"""a \\\n  b"""', "a b"),
    ],
)
def test_backslashes_that_are_meant_are_kept(tmp_path, written, prompt):
    assert opened(tmp_path, GOOD.replace('"ρ?"', written))[0]["prompt"] == prompt


@pytest.mark.parametrize("right", [["x"], ["x", "y"]])
def test_a_list_of_right_answers_is_ticked(tmp_path, right):
    pairs = str([[text, "e"] for text in right])
    (question,) = opened(tmp_path, GOOD.replace('["1", "oui"]', pairs))
    assert question["several"]
    assert sorted(option["text"] for option in question["options"] if option["correct"]) == right


def test_a_picture_is_found_from_its_quiz_and_embedded(tmp_path):
    (tmp_path / "img").mkdir()
    (picture := tmp_path / "img" / "é 1.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"/>'
    )
    (question,) = opened(tmp_path, GOOD + "picture = 'img\\é 1.svg'\nalt = 'Nothing'")
    kind, data = question["picture"].split(",")
    assert (kind, base64.b64decode(data)) == ("data:image/svg+xml;base64", picture.read_bytes())
    assert quiz_pictures(tmp_path / "mine.toml") == [picture]


def test_the_example_of_the_docs_has_a_question_of_each_kind(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
    example = page.partition("## Quizzes")[2].partition("```toml")[2].partition("```")[0]
    one, several, number = opened(tmp_path, example)
    assert set(one) == {"prompt", "options"} and several["several"]
    assert (number["numeric"], number["tolerance"]) == (True, "0.01")
