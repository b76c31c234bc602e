"""Fixtures for the whole suite, and the rule that nothing is skipped in CI."""

import os

import pytest

from svmcourse._utils.errors import CourseError


@pytest.fixture(scope="session")
def browser():
    """A headless Chromium, as a Playwright ``Browser``."""
    from svmcourse.publish._browser import find_browser, launch

    try:
        find_browser()
    except CourseError as error:
        pytest.skip(str(error))
    with launch() as running:
        yield running


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


class NoSkips:
    """A plugin, so that it also covers doctests and notebooks, which lie outside this folder."""

    @staticmethod
    def _refuse(report):
        if report.skipped and not hasattr(report, "wasxfail"):
            report.outcome = "failed"
            report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[-1]}"
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return self._refuse((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self._refuse((yield))


def pytest_configure(config):
    if os.environ.get("CI") == "true":
        config.pluginmanager.register(NoSkips())
