"""What a code cell's outputs show."""

import pytest

from svmcourse.publish.notebook._outputs import printed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("ab\bc", "ac"),
        ("10%\r100%\n", "100%"),
        ("abc\rX", "Xbc"),
        ("\x1b[31mred\x1b[0m\x07\r\n\ta", "red\n\ta"),
    ],
)
def test_printed_text_is_what_jupyter_is_left_showing(text, shown):
    assert printed(text) == shown
