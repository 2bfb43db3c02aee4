"""A pytest plugin that runs each record file as a test. It does nothing unless it is asked to."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tilewright.api import replay
from tilewright.reading.problems import TilewrightError
from tilewright.records.files import looks_like_a_record

_OPTION, _HELP = "tilewright_records", "Run each Tilewright record file as a test."


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tilewright").addoption("--tilewright-records", action="store_true", help=_HELP)
    parser.addini(_OPTION, _HELP, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    is_asked = parent.config.getoption(_OPTION) or parent.config.getini(_OPTION)
    return RecordFile.from_parent(parent, path=file_path) if is_asked and looks_like_a_record(file_path) else None


class RecordFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield RecordTest.from_parent(self, name="replay")


class RecordTest(pytest.Item):
    def runtest(self) -> None:
        replay(self.path)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return (
            str(excinfo.value) if isinstance(excinfo.value, TilewrightError) else super().repr_failure(excinfo, style)
        )

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"record {self.path.name}"
