"""What pip is asked for on each platform. The facts about wheels are those of the packages' own releases."""

import tomllib

import pytest
from packaging.requirements import Requirement

from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def allowed(name, versions, system="linux", machine="x86_64", python="3.13"):
    """Those of the versions that pip could install; none if it is not asked for the package."""
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    named = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == name]
    applying = [each for each in named if each.marker is None or each.marker.evaluate(platform)]
    return [version for version in versions if applying and all(version in each.specifier for each in applying)]


@pytest.mark.parametrize(
    ("system", "machine", "python", "expected"),
    [
        ("darwin", "x86_64", "3.11", ["0.45.1"]),
        ("darwin", "x86_64", "3.13", ["0.45.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", ["0.45.1", "0.46.0"]),
        ("win32", "AMD64", "3.13", ["0.45.1", "0.46.0"]),
        ("linux", "x86_64", "3.11", ["0.45.1", "0.46.0"]),
    ],
)
def test_an_intel_mac_is_asked_only_for_an_llvmlite_that_has_a_wheel(system, machine, python, expected):
    assert allowed("llvmlite", ["0.44.0", "0.45.1", "0.46.0"], system, machine, python) == expected


def test_no_resvg_that_crashes_on_pdfs_is_allowed():
    assert allowed("resvg-py", ["0.3.0", "0.3.2", "0.3.3"]) == ["0.3.3"]
