"""Controls over any Python estimator, refitted by the running kernel."""

import base64
import html
import io
import warnings
from collections.abc import Iterable
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.figure import Figure
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.pipeline import Pipeline

from ..models import SVC
from ..plotting import plot_decision
from ._parameters import configured, is_read, parameters, suggestions

# ipywidgets takes the value None to mean that nothing is selected.
_NONE = object()
# ipywidgets 7, which Colab has, has no _repr_mimebundle_ to extend.
_VIEW = "application/vnd.jupyter.widget-view+json"


def _control(name: str, value: Any, values: list[Any], longest: int) -> ipywidgets.ValueWidget:
    options = [
        (f"{item:.4g}" if isinstance(item, float) else str(item), _NONE if item is None else item)
        for item in values
    ]
    shared = {
        "options": options,
        "value": _NONE if value is None else value,
        "description": name,
        # A name such as svc__kernel__k1__gamma must widen the control, and not squeeze its track.
        "style": {"description_width": f"{longest + 1}ch"},
        "layout": {"width": f"calc({longest + 1}ch + 230px)", "max_width": "95%"},
    }
    if all(item is None or isinstance(item, int | float) for item in values):
        return ipywidgets.SelectionSlider(**shared, continuous_update=False)
    return ipywidgets.Dropdown(**shared)


class _Explorer(ipywidgets.VBox):
    def __init__(self, model: Any, X: Any, y: Any, controls: dict[str, Any]) -> None:
        self._template, self._X, self._y = model, X, y
        self.controls = controls
        self.error: Exception | None = None
        self._picture = ipywidgets.Image(format="png", layout={"max_width": "min(100%, 560px)"})
        self._message = ipywidgets.HTML()
        # Menus come first, as they make sliders come and go and would otherwise move.
        ordered = sorted(controls.values(), key=lambda c: not isinstance(c, ipywidgets.Dropdown))
        row = ipywidgets.HBox(ordered, layout={"flex_flow": "row wrap"})
        super().__init__([row, self._picture, self._message])
        self._refit()
        for control in controls.values():
            control.observe(self._on_change, "value")

    def _refit(self) -> None:
        values = {
            name: None if control.value is _NONE else control.value
            for name, control in self.controls.items()
        }
        settings = parameters(self._template) | values
        for name, control in self.controls.items():
            if not is_read(name, settings):
                del values[name]
            control.layout.display = None if name in values else "none"

        figure, picture = Figure(figsize=(5.6, 4.4), layout="constrained"), io.BytesIO()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            model = configured(self._template, values).fit(self._X, self._y)
            plot_decision(model, self._X, self._y, figure.subplots())
        figure.savefig(picture, format="png", dpi=130)
        notes = dict.fromkeys(f"{note.category.__name__}: {note.message}" for note in caught)
        self._say(self._summary(model), *notes)
        self.model, self.error = model, None
        self._picture.value, self._picture.layout.display = picture.getvalue(), None

    def _summary(self, model: Any) -> str:
        facts = []
        if self._y is not None and (is_classifier(model) or is_regressor(model)):
            measure = "accuracy" if is_classifier(model) else "R²"
            facts.append(f"Training {measure}: {model.score(self._X, self._y):.3f}.")
        last = model[-1] if isinstance(model, Pipeline) else model
        if hasattr(last, "support_") and hasattr(last, "dual_coef_"):
            facts.append(f"Support vectors: {len(last.support_)} of {len(self._X)}.")
        return " ".join(facts) or "Fitted."

    def _say(self, *lines: str) -> None:
        self._message.value = f'<div role="status">{"<br>".join(map(html.escape, lines))}</div>'

    def _on_change(self, change: Any) -> None:
        try:
            self._refit()
        except Exception as error:  # Jupyter would only log it, out of the reader's sight.
            self.error = error
            self._picture.layout.display = "none"
            self._say(f"These settings failed. {type(error).__name__}: {error}")

    def __repr__(self) -> str:
        return "<explore widget>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = base64.b64encode(self._picture.value).decode()
        name, summary = type(self.model).__name__, self._summary(self.model)
        alt = f"The training points, with the curve that {name} fits to them. {summary}"
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        bundle = {"text/plain": repr(self), _VIEW: view, "image/png": still}
        return bundle, {"image/png": {"alt": alt}}


def explore(model: Any, X: Any, y: Any = None, **controls: Any) -> ipywidgets.VBox:
    """Refit and redraw f whenever a control over one of the model's parameters moves.

    Controls are made for C, γ and their like, for the numbers in a kernel object, and for the
    default arguments of a kernel function. They need a running notebook; on the site the first
    fit stands as a picture. A first fit that fails raises; a later one shows its error.

    Parameters
    ----------
    model : estimator, Kernel or callable
        Any estimator or pipeline, which is left unchanged; or a kernel for `SVC`, be it an object
        or a function from (X, Z) to a matrix.
    X : array-like of shape (m, 2) or (m, 1)
    y : array-like of shape (m,), optional
    **controls : list, ipywidgets control or None
        By parameter name, as in `set_params`: the values to offer, a control of your own, or None
        for no control.

    Returns
    -------
    ipywidgets.VBox
        Its `controls` maps names to controls, `model` is the last good fit, and `error` is what
        the present settings raised, or None.

    Examples
    --------
    >>> from scipy.spatial.distance import cdist
    >>> def cauchy(X, Z, width=1.0):
    ...     return 1 / (1 + cdist(X, Z, "sqeuclidean") / width**2)
    >>> view = explore(cauchy, [[0, 0], [1, 1], [2, 0]], [-1, 1, -1], C=[1, 10, 100])
    >>> list(view.controls)
    ['C', 'kernel__width']
    """
    if isinstance(model, type) or not (hasattr(model, "fit") or callable(model)):
        raise TypeError(f"model must be an estimator, such as SVC(), or a kernel; got {model!r}.")
    if not hasattr(model, "fit"):
        model = SVC(kernel=model)
    present = parameters(model)
    if unknown := sorted(set(controls) - set(present)):
        raise ValueError(f"The model has no parameter {unknown[0]!r}; it has {', '.join(present)}.")

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The fit that is shown reports them.
        offered = suggestions(clone(model).fit(X, y))
    longest = max(map(len, offered | controls), default=0)
    made = {
        name: _control(name, *offer, longest)
        for name, offer in offered.items()
        if name not in controls
    }
    for name, given in controls.items():
        if isinstance(given, ipywidgets.ValueWidget):
            made[name] = given
            if getattr(given, "description", None) == "":
                given.description = name
        elif given is not None:
            values = (
                list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
            )
            if not values:
                raise ValueError(
                    f"{name} must be a list of values, a control or None; got {given!r}."
                )
            values = [item.item() if isinstance(item, np.generic) else item for item in values]
            start = next((item for item in values if item == present[name]), values[0])
            made[name] = _control(name, start, values, longest)
    return _Explorer(model, X, y, dict(sorted(made.items())))
