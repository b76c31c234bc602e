"""Every page in Chromium. Loading is slow, so each is loaded once and all its faults listed."""

import pytest

from svmcourse.exercises import ValueExercise
from svmcourse.exercises._checkers import checkers

from . import audit


def test_page(source, browser, site, address):
    with audit.opened(browser, address(source), within=site.as_uri()) as (page, faults):
        forms = page.locator(".svm-stub ~ form.svm-answer:visible").evaluate_all(
            "forms => forms.map(form => form.dataset.exercise)"
        )
        own = checkers(source.name[:2]) if source.parent.name == "chapters" else {}
        if set(forms) != {name for name, one in own.items() if isinstance(one, ValueExercise)}:
            faults.append(f"the exercises whose form stands in for their stub are {forms}")
        if not own and page.locator(".svm-answer, .svm-hints").count():
            faults.append("it is no chapter, but has a form or hints")
        audit.unfold(page)
        faults += audit.unrendered_formulas(page)
        faults += audit.dead_widgets(page, page)
        faults += audit.accessibility_faults(page) if audit.AXE.exists() else []
        faults += audit.sideways_scroll(page)
        faults += audit.illegible_on_a_phone(page)
    assert not faults, "\n".join(faults)
    if not audit.AXE.exists():
        pytest.skip("All but accessibility passed. For axe-core, install Node and run 'npm ci'.")
