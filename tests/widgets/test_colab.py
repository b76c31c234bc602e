"""Colab draws a custom widget only if its output names the manager that can."""

import sys
from types import SimpleNamespace

from svmcourse.widgets import SoftMargin

VIEW = "application/vnd.jupyter.widget-view+json"


def test_a_widget_keeps_the_metadata_that_names_colabs_manager(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    widget = SoftMargin()
    data, metadata = widget._repr_mimebundle_()
    assert metadata == {VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
    assert data[VIEW]["model_id"] == widget.model_id
    assert data["text/plain"] == "<SoftMargin widget>"
    assert "svm-host" in data["text/html"]
