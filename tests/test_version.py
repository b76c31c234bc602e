"""The version is written once, in svmcourse/__init__.py; the build and CITATION.cff follow it."""

from pathlib import Path

import yaml
from hatchling.builders.wheel import WheelBuilder

from svmcourse import __version__

ROOT = Path(__file__).parents[1]


def test_a_wheel_gets_the_packages_version():
    assert WheelBuilder(str(ROOT)).metadata.version == __version__


def test_the_citation_has_the_packages_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == __version__
