"""PowerPoint's Appear effect, which python-pptx does not offer."""

from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

_TIMING = """<p:timing {namespace}><p:tnLst><p:par>
<p:cTn dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
  <p:seq concurrent="1" nextAc="seek">
    <p:cTn dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par>
      <p:cTn fill="hold"><p:stCondLst><p:cond delay="indefinite"/></p:stCondLst>
        <p:childTnLst><p:par>
          <p:cTn fill="hold"><p:stCondLst><p:cond delay="0"/></p:stCondLst>
            <p:childTnLst>{effects}</p:childTnLst>
          </p:cTn>
        </p:par></p:childTnLst>
      </p:cTn>
    </p:par></p:childTnLst></p:cTn>
    <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
    </p:prevCondLst>
    <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
    </p:nextCondLst>
  </p:seq>
</p:childTnLst></p:cTn>
</p:par></p:tnLst></p:timing>"""
_APPEAR = """<p:par>
<p:cTn presetID="1" presetClass="entr" presetSubtype="0" fill="hold" nodeType="{start}">
  <p:stCondLst><p:cond delay="0"/></p:stCondLst>
  <p:childTnLst><p:set>
    <p:cBhvr>
      <p:cTn dur="1" fill="hold"><p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn>
      <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
      <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
    </p:cBhvr>
    <p:to><p:strVal val="visible"/></p:to>
  </p:set></p:childTnLst>
</p:cTn></p:par>"""


def appear_on_click(slide: Any, shapes: list[Any]) -> None:
    """In the slide show, keep these shapes hidden until one click shows them all."""
    effects = "".join(
        _APPEAR.format(shape=shape.shape_id, start="withEffect" if index else "clickEffect")
        for index, shape in enumerate(shapes)
    )
    timing = parse_xml(_TIMING.format(namespace=nsdecls("p"), effects=effects))
    for number, node in enumerate(timing.iter(qn("p:cTn")), 1):
        node.set("id", str(number))
    slide.element.append(timing)
