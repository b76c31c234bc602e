"""Each quiz marks as right the option that a separate key names, and explains every option."""

from pathlib import Path

import pytest

from svmcourse.exercises import quiz

NAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "chapters").glob("*.ipynb"))

#: The right options, lettered as a student sees them; model-labelled. Rewording a question shuffles
#: its options anew: answer it again, and do not copy the letter from what the quiz says.
KEY = {
    "01": "AADACB",
    "02": "CBABAD",
    "03": "CABABD",
    "04": "DAACDC",
    "05": "DCBACC",
    "06": "DDDCD",
    "07": "BABDC",
    "08": "ABCDBA",
    "09": "BABAAA",
    "10": "ACCABD",
    "11": "BDCCCD",
    "12": "ADBDDD",
    "13": "CABCCA",
    "14": "ABCBDB",
    "15": "BCCAAC",
    "16": "ABCBCB",
    "17": "CABCDD",
    "18": "AACAAA",
    "19": "DCBCAC",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_right_option_is_that_of_the_key(name):
    for question, letter in zip(quiz(name).questions, KEY[name[:2]], strict=True):
        options = dict(zip("ABCD", question["options"], strict=True))
        assert options[letter]["correct"], (question["prompt"], options[letter]["text"])
        assert all(len(option["why"]) > 15 for option in options.values())
