"""A lecturer's quiz file opens as written, or the error names the file and the question."""

import pytest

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
        ('["1", "oui"]', '[["x", "e"], ["y", "e"]]', "2 right answers"),
        ('["1", "oui"]', '[["x", "e"], ["y", "e"], ["z", "e"]]', "3 right answers"),
        ('["1", "oui"]', '[["x", "y"], "both"]', "an option must be one text"),
        ('["1", "oui"]', '"1"', r"right is \[text, explanation\]"),
        ('[["2", "non"]]', '["2", "non"]', "wrong a list of such pairs"),
        ('[["2", "non"]]', "[]", "wrong a list of such pairs"),
        ('[["2", "non"]]', '[[["2", "non"], ["3", "non"]]]', "an option must be one text"),
        ('"2"', '"1"', "'1' as both right and wrong"),
        ('"2"', '{text = "2"}', "an option must be one text"),
        ('"non"', '" "', "the explanation of '2' is empty"),
        ('"ρ?"', '""', "the prompt is empty"),
        ('"ρ?"', '["ρ", "?"]', "the prompt must be one text"),
        ('"ρ?"', r'"\rho?"', "control character"),
        ("wrong", "wrongs", "exactly the keys"),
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
