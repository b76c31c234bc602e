"""Build the site in the edition's language, and mark the pages that are written in English."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pydata_sphinx_theme
import sphinx_book_theme
from docutils import nodes
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search.en import SearchEnglish
from sphinx.transforms import SphinxTransform

from ..._utils.words import ENGLISH, language, speaking, tr
from ..course import Course

_CATALOGUES = {
    "sphinx": Path(pydata_sphinx_theme.__file__).with_name("locale"),
    "booktheme": Path(sphinx_book_theme.get_html_theme_path(), "static", "locales"),
}
# "The", "of" and the like are a third of English prose, and a few hundredths of French.
_SHARE_OF_STOP_WORDS = 0.12


def register_language(app: Sphinx) -> None:
    """Register the edition's language with Sphinx."""
    app.connect("config-inited", _speak, priority=0)
    app.connect("html-page-context", _offer_words)
    app.add_transform(_MarkEnglish)


def _settings() -> dict[str, str]:
    """The settings and options of the theme that come to an edition with words in them."""
    return {
        "extra_footer": tr("Text and figures are under CC BY 4.0, and code under the MIT licence."),
        "search_bar_text": tr("Search this book..."),
        "togglebutton_hint": tr("Click to show"),
        "togglebutton_hint_hide": tr("Click to hide"),
    }


def _speak(app: Sphinx, config: Config) -> None:
    lang, build = Course(Path(app.srcdir)).lang, ExitStack()
    build.enter_context(speaking(lang))
    app.connect("build-finished", lambda *_: build.close(), priority=998)
    if lang != ENGLISH:
        config.language = lang
        config.html_search_language = config.html_search_language or ENGLISH  # as the chapters are
    with speaking(ENGLISH):
        english = _settings()
    for name, words in _settings().items():  # What an edition has rewritten stays.
        if name in config:
            config[name] = config[name].replace(english[name], words)
        elif text := config.html_theme_options.get(name):
            config.html_theme_options[name] = text.replace(english[name], words)
    # Sphinx and the themes chose their own words before any extension could name a language.
    for name in _CATALOGUES:
        locale.translators.pop(("general", name), None)
    app._init_i18n()
    for name, folder in _CATALOGUES.items():
        app.add_message_catalog(name, str(folder))


def _offer_words(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["tr"] = tr


class _MarkEnglish(SphinxTransform):
    """An English page keeps its quotation marks, and its accent in a screen reader."""

    default_priority = 400

    def apply(self, **_: Any) -> None:
        if language() == ENGLISH:
            return
        prose = " ".join(
            text
            for paragraph in self.document.findall(nodes.paragraph)
            for text in paragraph.children
            if isinstance(text, nodes.Text)
        )
        words = re.findall(r"\w+", prose.lower())
        common = sum(word in SearchEnglish.stopwords for word in words if len(word) > 1)
        is_english = common > _SHARE_OF_STOP_WORDS * len(words)
        self.document.settings.language_code = ENGLISH if is_english else language()
        for part in self.document.children if is_english else ():
            if isinstance(part, nodes.Element):
                part["classes"].append(f"language-{ENGLISH}")
