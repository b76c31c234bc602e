"""The one Jinja2 environment. Each template lies beside its module, and escapes its values."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .._utils.words import language, tr
from ._assets import mathjax_settings

_ROOT = Path(__file__).parent


def _source(name: str | Path) -> Markup:
    """A file of ours or of a package, as it stands."""
    return Markup((_ROOT / name).read_text(encoding="utf-8"))


def _script(code: str) -> Markup:
    """JavaScript that cannot end the element that holds it, and names no source map."""
    code = re.sub(r"^//# sourceMappingURL=.*", "", str(code), flags=re.MULTILINE)
    return Markup(re.sub(r"<(?=/?script|!--)", r"\\x3C", code, flags=re.IGNORECASE))


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_ROOT),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.globals.update(
    source=_source, mathjax_settings=mathjax_settings, tr=tr, language=language
)
_ENVIRONMENT.filters.update(script=_script, kind=lambda value: type(value).__name__)


def render(template: str, /, **values: object) -> str:
    """Fill a template, which is named by its path within this package."""
    return _ENVIRONMENT.get_template(template).render(values)


def macros(template: str) -> Any:
    """A template's macros, as the methods of an object."""
    return _ENVIRONMENT.get_template(template).module
