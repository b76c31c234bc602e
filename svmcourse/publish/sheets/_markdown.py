"""Sheets as Markdown with ``$`` maths. Pictures are left out."""

import re
from collections.abc import Sequence

from ...problems import Picture
from ._format import Format


class Markdown(Format):
    display = "$$\n%s\n$$"

    def escape(self, plain: str) -> str:
        return re.sub(r"([\\`*_{}\[\]<>&$#|~^@])", r"\\\1", plain)

    def prose(self, text: str) -> str:
        return self.escape(text).replace("--", r"\-\-")

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        ruled = [rows[0], [":-:"] * len(rows[0]), *rows[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in ruled)

    def picture(self, picture: Picture) -> str:
        return ""

    def step(self, letter: str, question: str, marks: str, answer: str) -> str:
        quoted = "".join(f"\n> {line}".rstrip() for line in answer.splitlines())
        return f"**({letter})** {question} *({marks})*" + (f"\n{quoted}" if quoted else "")

    def problem(self, heading: str, source: str, setting: str, steps: Sequence[str]) -> str:
        return "\n\n".join([f"## {heading} ({source})", setting, *steps])

    def document(self, title: str, stamp: str, body: str) -> str:
        return f"# {title}\n\n{stamp}\n\n{body}\n"
