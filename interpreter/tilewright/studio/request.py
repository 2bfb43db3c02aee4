"""What comes with each question from the page."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tilewright import Problem, Progress, Rules
from tilewright.api.internal.studio.files import Library, underlined_length
from tilewright.api.internal.studio.opening import open_rules
from tilewright.api.internal.words import Catalogue
from tilewright.studio.folder import Folder, RequestError

_ = Catalogue("studio-design").gettext

T = TypeVar("T")
Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    details: Json
    folder: Folder
    progress: Callable[[Progress], None]
    _libraries: list[Library] = field(default_factory=list)

    def get(self, key: str, type: type[T], default: T | None = None) -> T:
        value = default if self.details.get(key) is None else self.details[key]
        if not isinstance(value, type):
            raise RequestError(400, f"This needs `{key}`.")
        return value

    def texts(self, key: str) -> list[str]:
        return list(map(str, self.get(key, list, [])))

    def numbers(self, key: str) -> list[int]:
        found = self.get(key, list, [])
        if not all(isinstance(each, int) for each in found):
            raise RequestError(400, f"This needs whole numbers in `{key}`.")
        return found

    def part(self, key: str) -> "Request":
        """An object within the details."""
        return replace(self, details=self.get(key, dict))

    def parts(self, key: str) -> list["Request"]:
        return [replace(self, details={key: each}).part(key) for each in self.get(key, list, [])]

    def path(self, key: str = "file") -> str:
        return str(self.folder.path_of(self.get(key, str)))

    def library(self) -> Library:
        """It reads the page's unsaved texts in place of their files."""
        drafts = {id: str(text) for id, text in self.get("drafts", dict, {}).items()}
        self._libraries.append(self.folder.library(drafts))
        return self._libraries[-1]

    def files_read(self) -> list[str]:
        """The ids of the files that the answer rests on, so that the page can tell when it is out of date."""
        opened = (file for library in self._libraries for file in library.opened)
        return sorted({id for file in opened if (id := self.folder.id_of(file))})

    def rules(self, ids: Iterable[str], parameters: Mapping[str, str] | None = None) -> Rules:
        paths = [str(self.folder.path_of(id)) for id in ids]
        if not paths:
            raise RequestError(400, _("Choose some rules."))
        return open_rules(paths, parameters or {}, self.library())

    def place(self, file: str, line: int) -> Json:
        return {"file": self.folder.id_of(file), "line": line}

    def problems(self, found: Iterable[Problem]) -> list[Json]:
        return [
            {
                **self.place(each.file, each.line),
                **{key: getattr(each, key) for key in ("severity", "code", "column", "message")},
                "length": underlined_length(each),
            }
            for each in found
        ]
