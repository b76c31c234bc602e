"""What a student types is read as meant, or not at all."""

READ = {
    "2/3": 2 / 3,
    " -1 / 4 ": -0.25,
    "0.667": 0.667,
    "0,667": 0.667,
    "1,5/3": 0.5,
    "1.250": 1.25,
    "1234,567": 1234.567,
    ".5": 0.5,
    "−1": -1,
    "– 2": -2,
    "+3.": 3,
    "1e-3": 0.001,
    "2,5E−1": 0.25,
    "0": 0,
}
AMBIGUOUS = {"1,250": ["1.250", "1250"], "0,5/1,000": ["0,5/1.000", "0,5/1000"]}
UNREAD = ["", "-", "1/0", "1/2/3", "1 1/2", "1,2,3", "1.000,5", "2²", "5%", "0x10", "1e999", "e3"]


def test_reading(js):
    texts = [*READ, *AMBIGUOUS, *UNREAD]
    results = js("core/number.js", "(m, texts) => texts.map(m.readNumber)", texts)
    assert dict(zip(texts, results, strict=True)) == {
        **{text: {"value": value} for text, value in READ.items()},
        **{text: {"readings": readings} for text, readings in AMBIGUOUS.items()},
        **{text: {} for text in UNREAD},
    }
