"""TwoWords agrees with the package's string kernels."""

import pytest
from traitlets import TraitError

from svmcourse.kernels import Spectrum, Subsequence
from svmcourse.widgets import TwoWords

WORDS = [
    ("CHAT", "CARTON"),
    ("banana", "ananas"),
    ("a" * 12, "a a"),
    ("", "ab"),
    ("🐈é🐈", "é🐈🐈"),
]


@pytest.mark.parametrize("gaps", [True, False])
@pytest.mark.parametrize("n", [1, 2, 3, 5])
def test_two_words_list_and_table_give_the_kernel(js, n, gaps):
    both = """(m, s, t, settings) => [m.stringKernel([...s], [...t], settings),
        m.sharedFeatures([...s], [...t], settings).reduce((sum, f) => sum + f.product, 0)]"""
    kernel = Subsequence(n, 0.7) if gaps else Spectrum(n)
    for s, t in WORDS:
        values = js("math/strings.js", both, s, t, {"n": n, "decay": 0.7, "gaps": gaps})
        assert values == pytest.approx([kernel([s], [t]).item()] * 2)


def test_two_words_follow_the_typing(show):
    view = show(TwoWords())
    assert view.stats()["k(s, t)"] == pytest.approx(2 / 2**5 + 1 / 2**8, rel=5e-3)
    assert view.root.locator("td:first-child").all_inner_texts() == ["CA", "AT", "CT", "sum"]
    view.root.get_by_label("String t").fill("CHAT")
    assert view.stats()["Normalised"] == 1
    view.root.get_by_label("String s").fill("")
    assert view.stats()["Normalised"] == 0 and "no features" in view.text()


def test_two_words_refuse_a_long_word():
    with pytest.raises(TraitError, match="second holds at most 12 letters; got 13"):
        TwoWords(second="a" * 13)


def test_a_long_word_is_kept_whole_and_gets_no_kernel_value(show):
    view = show(TwoWords(first="internationa"))
    field = view.root.get_by_label("String t")
    field.clear()
    field.press_sequentially("internationalise")
    assert view.stats() == {} and "String t has 16 letters" in view.text()
    view.press("Length n", "End")
    assert field.input_value() == "internationalise" and "at most 12" in view.text()
    view.press("String t", "End", *["Backspace"] * 4)
    assert view.stats()["Normalised"] == 1


def test_letters_are_counted_as_in_python(show):
    composed, decomposed = "\xe9t\xe9" * 4, "e\u0301te\u0301" * 4
    view = show(TwoWords(first=composed, second=decomposed))
    assert view.stats()["Normalised"] == 1
    field = view.root.get_by_label("String t")
    field.clear()
    view.page.keyboard.insert_text("🐈" * 12)
    assert view.stats()["k(t, t)"] == pytest.approx(Subsequence(2, 0.5)(["🐈" * 12]).item(), 5e-3)
    view.page.keyboard.insert_text("🐈")
    assert "String t has 13 letters" in view.text()


def test_two_words_explains_a_mismatch_of_case(show):
    assert "capital" in show(TwoWords(first="CHAT", second="tahc")).text()
    assert "capital" not in show(TwoWords(first="Chat", second="hat")).text()
