"""On each computer and Python, the lock has wheels or a refusal names the Pythons that work."""

import re
import subprocess
import sys
import tomllib
from urllib.parse import unquote

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from .project import PYPROJECT, ROOT, requirements, uv

PINS = [
    line
    for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    if not line.startswith(("#", "-e"))
]
PYTHONS = SpecifierSet(PYPROJECT["project"]["requires-python"])

# The system, the processor, the version of macOS, and the newest Python that works there.
COMPUTERS = [
    ("Linux", "x86_64", "", 14),
    ("Linux", "aarch64", "", 14),
    ("Windows", "AMD64", "", 14),
    ("Darwin", "arm64", "15.0", 14),
    ("Darwin", "arm64", "14.0", 12),
    ("Darwin", "x86_64", "15.0", 13),
    ("Darwin", "x86_64", "13.0", 12),
]
each_computer = pytest.mark.parametrize(("system", "cpu", "macos", "newest"), COMPUTERS)


def applying(python, **environment):
    environment |= {"python_version": python, "python_full_version": f"{python}.9"}
    return [pin for pin in map(Requirement, PINS) if pin.marker.evaluate(environment)]


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """The tags of the published wheels of each pin."""
    pins = tmp_path_factory.mktemp("lock") / "pins.txt"
    pins.write_text("\n".join(PINS))
    options = ("--universal", "--python-version", "3.11", "--no-deps", "--format", "pylock.toml")
    return {
        f"{package['name']}=={package['version']}": {
            tag
            for wheel in package.get("wheels", ())
            for tag in parse_wheel_filename(unquote(wheel["url"]).rpartition("/")[2])[3]
        }
        for package in tomllib.loads(uv("pip", "compile", *options, pins))["packages"]
    }


@pytest.mark.network
@each_computer
def test_every_locked_package_has_a_wheel(wheels, system, cpu, macos, newest):
    name, platforms = "win32", ["win_amd64"]
    if system == "Darwin":
        name, platforms = "darwin", list(tags.mac_platforms((int(float(macos)), 0), cpu))
    elif system == "Linux":
        glibcs = ["1", "2014", *(f"_2_{minor}" for minor in range(5, 29))]
        name, platforms = "linux", [f"manylinux{glibc}_{cpu}" for glibc in glibcs]
    os_name = "nt" if system == "Windows" else "posix"
    for minor in range(11, newest + 1):
        usable = {
            *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
            *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
        }
        pins = applying(f"3.{minor}", sys_platform=name, platform_machine=cpu, os_name=os_name)
        assert {"cvxopt", "numba", "jupyterlab"} <= {pin.name for pin in pins}
        assert not [pin for pin in pins if usable.isdisjoint(wheels[f"{pin.name}{pin.specifier}"])]


@each_computer
def test_make_refuses_the_other_pythons(system, cpu, macos, newest):
    makefile = (ROOT / "Makefile").read_text("utf-8")
    check = re.search(r"define CHECK_PYTHON\n(.*?)endef", makefile, re.DOTALL)[1]
    for minor in (10, 11, newest, newest + 1):
        pretend = (
            f"import platform, sys; sys.version_info = (3, {minor}, 1); "
            f"platform.system = lambda: {system!r}; platform.machine = lambda: {cpu!r}; "
            f"platform.mac_ver = lambda: [{macos!r}]\n"
        )
        command = [sys.executable, "-S", "-c", pretend + check]
        result = subprocess.run(command, capture_output=True, text=True)
        refused = result.returncode != 0
        assert refused == (f"Python 3.11 to 3.{newest}." in result.stderr)
        assert refused == (minor in (10, newest + 1))


@pytest.mark.parametrize("python", ["3.10", "3.15"])
def test_without_make_pip_comes_straight_to_the_range_of_pythons(python):
    """pip fetches and builds every pin that applies before it reads requires-python."""
    assert python not in PYTHONS
    assert applying(python) == []


def test_the_lock_meets_what_is_declared():
    pins = [pin for pin in map(Requirement, PINS) if pin.marker.evaluate()]
    locked = {pin.name: next(iter(pin.specifier)).version for pin in pins}
    for requirement in requirements("book", "lab", "test"):
        if requirement.marker is None or requirement.marker.evaluate():
            assert locked[canonicalize_name(requirement.name)] in requirement.specifier
