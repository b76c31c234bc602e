"""Read and mark an exported file by the platforms' rules, which docs/platforms.md traces."""

import html
import io
import re
import zipfile
from decimal import Decimal
from typing import NamedTuple
from xml.etree import ElementTree

#: The grades that Moodle's importer accepts by default, with either sign.
GRADES = [0, 5, 90, 80, 75, 70, 60, 40, 30, 200 / 3, 250 / 3, *(100 / n for n in range(1, 11))]


class Gap(NamedTuple):
    """Each answer is a text, a tolerance, a percentage and a feedback."""

    weight: int
    kind: str
    answers: list

    def mark(self, typed):
        """The share of the marks, and the feedback as it reads, of the first answer that fits."""
        for text, tolerance, percent, feedback in self.answers:
            if self.kind == "numerical":
                fits = text == "*" or abs(float(typed) - float(text)) <= tolerance + 1e-14
            elif self.kind == "shortanswer":
                pieces = (re.escape(p.replace(r"\*", "*")) for p in re.split(r"(?<!\\)\*", text))
                fits = re.fullmatch(".*".join(pieces), typed.strip(), re.IGNORECASE)
            else:
                fits = text == typed
            if fits:
                return percent / 100, words(feedback)
        return 0, ""


class Imported(NamedTuple):
    kind: str
    category: list
    text: str
    gaps: list
    element: ElementTree.Element


def words(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def _decoded(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def _gap(weight, kind, body):
    answers = []
    for one in re.split(r"(?<!\\)~", body):
        grade, rest = re.fullmatch(r"(=|%\d+%)?(.+)", one, re.DOTALL).groups("%0%")
        value, feedback = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
        value, tolerance = value.split(":") if kind == "NUMERICAL" else (_decoded(value), 0)
        percent = 100 if grade == "=" else int(grade.strip("%"))
        answers.append((value, float(tolerance), percent, _decoded(feedback)))
    return Gap(int(weight or 1), kind.lower(), answers)


def moodle(data):
    """The questions of a file, by name."""
    found, category = {}, []
    for element in ElementTree.fromstring(data):
        if (kind := element.get("type")) == "category":
            path = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            category = [words(name.replace("//", "/").strip()) for name in path[2:]]
            continue
        text = element.findtext("questiontext/text")
        answers = [
            (
                one.findtext("text"),
                float(one.findtext("tolerance", 0)),
                float(one.get("fraction")),
                one.findtext("feedback/text"),
            )
            for one in element.findall("answer")
        ]
        assert all(min(abs(abs(one[2]) - g) for g in GRADES) < 1e-3 for one in answers)
        gaps = [Gap(int(element.findtext("defaultgrade")), kind, answers)]
        if kind == "cloze":
            pattern = re.compile(r"\{(\d*):([A-Z]+):(.+?)(?<!\\)\}", re.DOTALL)
            gaps, text = [_gap(*one) for one in pattern.findall(text)], pattern.sub("□", text)
        name = words(element.findtext("name/text"))
        assert name not in found
        found[name] = Imported(kind, category, text, gaps, element)
    return found


class Item:
    """A question in Canvas."""

    def __init__(self, element):
        self.element = element
        fields = element.iterfind(".//{*}qtimetadatafield")
        metadata = {field[0].text: field[1].text for field in fields}
        self.kind, self.points = metadata["question_type"], float(metadata["points_possible"])
        self.text = element.findtext("{*}presentation/{*}material/{*}mattext")
        self.feedback = {
            one.get("ident"): one.findtext(".//{*}mattext")
            for one in element.iterfind("{*}itemfeedback")
        }
        #: For each blank, or for the whole question, its texts by their ids.
        self.options = {
            response.get("ident").removeprefix("response_"): {
                label.get("ident"): label.findtext(".//{*}mattext")
                for label in response.iterfind(".//{*}response_label")
            }
            for response in element.iterfind(".//{*}response_lid")
        }

    @property
    def right(self):
        """What the rule that gives the marks asks to be chosen or typed."""
        (rule,) = self.element.iterfind(".//{*}respcondition[{*}setvar]/{*}conditionvar")
        return [
            one.text
            for path in ("", "{*}and/", "{*}or/")
            for one in rule.iterfind(f"{path}{{*}}varequal")
        ]

    def accepts(self, number):
        """What is typed is rounded to four decimals, and the upper end gives the margin."""
        exact = Decimal(self.right[0])
        margin = Decimal(self.element.findtext(".//{*}varlte")) - exact
        return abs(Decimal(f"{number:.4f}") - exact) <= margin

    def blanks_right(self, typed):
        assert all(self.text.count(f"[{blank}]") == 1 for blank in self.options)
        pairs = zip(typed, self.options.values(), strict=True)
        return [one.strip().lower() in texts.values() for one, texts in pairs]


class Package:
    def __init__(self, data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        manifest = ElementTree.fromstring(self.files["imsmanifest.xml"])
        listed = [one.get("href") for one in manifest.iterfind(".//{*}file")]
        assert set(listed) <= set(self.files)
        self.root, self.settings = (ElementTree.fromstring(self.files[n]) for n in listed[:2])
        elements = self.root.findall(".//{*}item")
        assert len({one.get("ident") for one in elements}) == len(elements)
        self.items = {one.get("title"): Item(one) for one in elements}
        self.groups = {
            one.get("title"): one for one in self.root.iterfind(".//{*}section/{*}section")
        }
