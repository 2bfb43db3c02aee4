"""A pytest plugin that runs each record file as a test.

pytest loads it wherever Tilewright is installed, so it imports nothing of Tilewright until it is asked to.
"""

from pathlib import Path

import pytest

_OPTION = "tilewright_records"
_HELP = "Run each Tilewright record file as a test."


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tilewright").addoption("--tilewright-records", action="store_true", help=_HELP)
    parser.addini(_OPTION, _HELP, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if not (parent.config.getoption(_OPTION) or parent.config.getini(_OPTION)):
        return None
    from tilewright.records.files import looks_like_a_record
    from tilewright.testing.record_tests import RecordFile

    return RecordFile.from_parent(parent, path=file_path) if looks_like_a_record(file_path) else None
