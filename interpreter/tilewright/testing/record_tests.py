"""A record file as a pytest test."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tilewright import TilewrightError, replay


class RecordFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield RecordTest.from_parent(self, name="replay")


class RecordTest(pytest.Item):
    def runtest(self) -> None:
        replay(self.path)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, TilewrightError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"record {self.path.name}"
