"""Each formula of the sheet is, sign for sign, one of its chapter's. No notebook is run."""

import json
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHEET = (ROOT / "appendices" / "formulas.md").read_text(encoding="utf-8")
ENTRIES = dict(re.findall(r"(?ms)^- \*\*(.+?)\.\*\*(.*?)(?=^[-#]|\Z)", SHEET))


def bare(tex):
    """Without spaces of any kind, or the punctuation that ends a sentence."""
    return re.sub(r"(?<!\\)\\[,; ]|\s", "", tex).rstrip(".,")


def formulae(text, signs):
    found = re.findall(r"(\$\$?)(.+?)\1", text, re.S)
    return [bare(one) for mark, tex in found if mark == signs for one in tex.split(r"\qquad")]


@cache
def chapter(number):
    """The text of a chapter's page, and that of each of its numbered boxes."""
    cells = json.loads(next(ROOT.glob(f"chapters/{number:0>2}-*.ipynb")).read_bytes())["cells"]
    shown = (c for c in cells if c["cell_type"] == "markdown" and not c["metadata"].get("tags"))
    text = "\n\n".join("".join(cell["source"]) for cell in shown)
    boxes = re.findall(r"(?m)^> \*\*(\w+ \d+\.\d+[a-z]?)(.*(?:\n>.*)*)", text)
    return text.replace("\n>", "\n"), {label: box.replace("\n>", "\n") for label, box in boxes}


def is_whole(formula, text):
    """Whether it is there, and with no term missing from either end."""
    before, after = r"[$=]|quad|\\\\", r"[$,.&>]|\\q?quad"
    return re.search(f"(?:{before}){re.escape(formula)}(?:{after})", text)


def strays(label, entry):
    """A displayed formula must be in the box that the entry names, and another in its chapter."""
    text, boxes = chapter(label.split()[1].split(".")[0])
    box = text if label.startswith("Chapter") else boxes[label]
    inline = [one for one in formulae(entry, "$") if one not in bare(text)]
    return inline + [one for one in formulae(entry, "$$") if not is_whole(one, bare(box))]


def test_every_formula_is_its_chapters():
    assert len(ENTRIES) == SHEET.count("\n- ") > 90
    found = {label: stray for label, entry in ENTRIES.items() if (stray := strays(label, entry))}
    assert found == {}


def test_a_slip_is_noticed():
    assert strays("Theorem 2.4", ENTRIES["Theorem 2.4"].replace("{2m}", "{m}"))
    assert strays("Theorem 3.3", ENTRIES["Theorem 3.3"].replace("d + 1", "d + 3"))
    assert strays("Theorem 9.7", ENTRIES["Theorem 9.7"].replace(r"+ \sqrt{", "$$ {"))
    assert strays("Theorem 2.2", ENTRIES["Theorem 2.4"])
