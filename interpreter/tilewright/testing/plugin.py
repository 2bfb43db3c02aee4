"""A pytest plugin: it runs each record file as a test, and tells of the games that property tests drew.

pytest loads it wherever Tilewright is installed, so it imports nothing of Tilewright until it is asked to.
"""

import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

_OPTION = "tilewright_records"
_HELP = "Run each Tilewright record file as a test."
_FIRED = "tilewright rules fired"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tilewright").addoption("--tilewright-records", action="store_true", help=_HELP)
    parser.addini(_OPTION, _HELP, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if not (parent.config.getoption(_OPTION) or parent.config.getini(_OPTION)):
        return None
    from tilewright.api.internal.testing.record_files import looks_like_a_record
    from tilewright.testing.record_tests import RecordFile

    return RecordFile.from_parent(parent, path=file_path) if looks_like_a_record(file_path) else None


@pytest.hookimpl(hookwrapper=True)  # the older kind of wrapper, since a project may have any pytest
def pytest_runtest_makereport() -> Generator[None, Any, None]:
    report: pytest.TestReport = (yield).get_result()
    tally = sys.modules.get("tilewright.testing.tally")
    if tally and tally.current.games:
        if report.failed:
            # Hypothesis plays the failing example last. Its own note has a margin, and this can be copied as it is.
            report.sections.append(("The last game, for `tilewright replay`", tally.current.last_record))
        else:
            report.user_properties.append((_FIRED, tally.current.summary()))
        tally.current.clear()


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    passed = terminalreporter.stats.get("passed", [])
    lines = [f"{each.nodeid}: {value}" for each in passed for name, value in each.user_properties if name == _FIRED]
    if lines:
        terminalreporter.section("what the games tried")
        terminalreporter.line("\n".join(lines))
