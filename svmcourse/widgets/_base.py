"""The base of every widget: one JavaScript module that runs with or without a kernel."""

import json
from typing import Any, ClassVar

import anywidget
import numpy as np
import traitlets

from ._bundle import JS, bundle, stylesheet
from ._traits import Points


class Widget(anywidget.AnyWidget):
    """A widget drawn by js/`_module`.js, whose state is its public synchronised traits."""

    _module: ClassVar[str]

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)

    def __init__(self, **state: Any) -> None:
        if unknown := sorted(set(state) - set(self.trait_names())):
            raise TypeError(
                f"{type(self).__name__} has no setting {unknown[0]!r}; "
                f"it has {', '.join(self._settings())}."
            )
        esm = f"export default {bundle(JS / f'{self._module}.js')}.default;"
        super().__init__(_esm=esm, _css=stylesheet(self._module), **state)

    @classmethod
    def _settings(cls) -> list[str]:
        """Name the traits that the JavaScript reads and writes."""
        inherited = anywidget.AnyWidget.class_trait_names()
        names = cls.class_trait_names(sync=True)
        return [name for name in names if name not in inherited and not name.startswith("_")]

    def _static_html(self) -> str:
        """Give the widget in its present state as HTML that needs no kernel and no network."""
        payload = {"state": self.get_state(self._settings()), "module": self._esm}
        data = json.dumps(payload, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")
        return (
            f'<div class="svm-host" data-module="{self._module}"><style>{self._css}</style>'
            f'<script type="application/json">{data}</script>'
            f"<script>{bundle(JS / 'core' / 'host.js')}.mount(document.currentScript)</script>"
            "</div>"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # On Colab, the metadata names the widget manager that can draw the view.
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._static_html()}, metadata


class PointsWidget(Widget):
    """A widget whose trait `points` holds rows (x₁, x₂, y) with y = ±1."""

    points = Points()

    @property
    def X(self) -> np.ndarray:
        """The points as they now stand, an array of shape (m, 2)."""
        return np.array([row[:2] for row in self.points], dtype=float).reshape(-1, 2)

    @property
    def y(self) -> np.ndarray:
        """Their labels, ±1."""
        return np.array([row[2] for row in self.points], dtype=int)
