"""Canvas's question with several blanks, which text2qti lacks. A blank compares text."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ._question import Field

BLANK = "box"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"


def spellings(field: Field) -> list[str]:
    """The ways to type the right answer: as a fraction, and as a decimal with a point or a comma.

    A value that is no simple fraction takes a calculator, so there the last of three digits may
    be off by as much as the tolerance allows.
    """
    if field.kind != "number":
        return [str(reply.value) for reply in field.replies if reply.is_right]
    value, tolerance = field.right.value, field.right.tolerance
    exact, fraction = Decimal(repr(value)), Fraction(value).limit_denominator(10_000)
    is_simple = abs(fraction - Fraction(value)) <= 1e-14 * abs(fraction)
    unit = Decimal(1).scaleb(exact.adjusted() - 2)  # of the third significant digit
    ways = ROUND_HALF_UP, ROUND_HALF_EVEN
    near = [exact.quantize(unit.scaleb(k), way) for k in range(2, -4, -1) for way in ways]
    near += [] if is_simple else [exact.quantize(unit) + step * unit for step in range(-9, 10)]
    fitting = [one for one in near if abs(one - exact) <= tolerance]
    decimals = [f"{one.normalize():f}" for one in fitting]
    decimals += [f"{one:f}" for one in fitting if len(one.as_tuple().digits) <= 4]
    if isinstance(value, int):
        decimals = [f"{value}.0", f"{value}.00", *[f"{value:+d}"] * (value == 1)]
    commas = [one.replace(".", ",") for one in decimals]
    return list(dict.fromkeys([str(fraction)] * is_simple + decimals + commas))


def with_blanks(assessment: str, blanks: Mapping[str, Sequence[Sequence[str]]]) -> str:
    """Turn the short answers of these ids into such questions, as Canvas itself exports them."""
    root = ElementTree.fromstring(assessment.replace(f' xmlns="{_QTI}"', "", 1))
    for item in root.iter("item"):
        if accepted := blanks.get(item.attrib["ident"].rpartition("_")[2]):
            _fill(item, accepted)
    root.set("xmlns", _QTI)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=False)


def _material(parent: Element, words: str) -> None:
    SubElement(SubElement(parent, "material"), "mattext", texttype="text/plain").text = words


def _fill(item: Element, accepted: Sequence[Sequence[str]]) -> None:
    (kind,) = item.findall(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")
    (presentation,), (marking,) = item.findall("presentation"), item.findall("resprocessing")
    kind.text = "fill_in_multiple_blanks_question"
    del presentation[1:]
    marking[:] = [rule for rule in marking if rule.find("setvar") is None]
    for number, texts in enumerate(accepted, 1):
        response = f"response_{BLANK}{number}"
        blank = SubElement(presentation, "response_lid", ident=response)
        _material(blank, f"{BLANK}{number}")
        choices = SubElement(blank, "render_choice")
        for at, words in enumerate(texts):
            _material(SubElement(choices, "response_label", ident=f"{number}{at:03}"), words)
        rule = SubElement(marking, "respcondition")
        condition = SubElement(rule, "conditionvar")
        SubElement(condition, "varequal", respident=response).text = f"{number}000"
        share = f"{100 / len(accepted):.2f}"
        SubElement(rule, "setvar", varname="SCORE", action="Add").text = share
