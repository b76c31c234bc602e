"""The site, decks, figures, sheets and student notebooks, made from the chapters.

The interface is the ``svmcourse`` command. This package is also the Sphinx extension that
``_config.yml`` names, so that ``jupyter-book build .`` gives the same site.
"""

from typing import Any


def setup(app: Any) -> dict[str, Any]:
    """Sphinx's entry point."""
    from .site.contents import register_contents
    from .site.extension import register

    register_contents(app)
    return register(app)
