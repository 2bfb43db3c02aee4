"""The files that the studio can reach. The page knows each by an id, such as `my/rules/mine.yaml`."""

import hashlib
import os
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from tilewright import TilewrightError
from tilewright.api.internal.studio import files
from tilewright.api.internal.studio.files import LARGEST_FILE, SHIPPED, YAML_ENDINGS, Library
from tilewright.api.internal.words import N_, Catalogue, current_language

_ = Catalogue("studio-design").gettext

MINE = "my"
_MOST_FILES = 2_000
_MOST_FOLDERS = 2_000
_ICONS = "icons"
_BIN = ".deleted"
_IN_THE_BIN = r"[\w-]+\.yaml"
_LONGEST_STEM = 40
_KIND_LINE = re.compile(r"(?im)^(rulebook|tile[ _-]?set|record|translation) *: *(.*?)(?: +#.*)?\r?$")
_writing = threading.Lock()


class RequestError(Exception):
    """A request that cannot be met, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message


@dataclass(frozen=True)
class Folder:
    """`root` is a real path, and need not exist yet. What comes with Tilewright can be read too."""

    root: Path

    @property
    def roots(self) -> dict[str, Path]:
        return {MINE: self.root, **SHIPPED}

    def path_of(self, id: str, *, writing: bool = False) -> Path:
        home, _slash, rest = id.partition("/")
        parts = PurePosixPath(rest).parts
        is_plain = all(part.isprintable() and not re.search(r"^[./]|[\\:]", part) for part in parts)
        path = Path(os.path.realpath(self.roots[home].joinpath(*parts))) if home in self.roots and is_plain else None
        if path is None or not path.is_relative_to(self.roots[home]) or path.suffix.lower() not in YAML_ENDINGS:
            raise RequestError(403, _("The studio reaches only YAML files inside its folder."))
        if writing and home != MINE:
            raise RequestError(403, _("This file comes with Tilewright. Make a house rule from it."))
        return path

    def id_of(self, file: str | Path) -> str | None:
        path = Path(os.path.realpath(file))
        homes = ((home, root) for home, root in self.roots.items() if path.is_relative_to(root))
        found = (f"{home}/{path.relative_to(root).as_posix()}" for home, root in homes)
        return next(found, None) if path.suffix.lower() in YAML_ENDINGS else None

    def library(self, drafts: Mapping[str, str]) -> Library:
        """`drafts` are unsaved texts, by id."""
        return files.fenced_library(self.root, {str(self.path_of(id)): text for id, text in drafts.items()})

    def listing(self) -> list[dict[str, object]]:
        """A file `is_copy` if it is an example that was copied in for another file to name, and not changed since."""
        found: list[dict[str, object]] = []
        versions: dict[str, str] = {}
        for home in self.roots:
            for id, path in self._files_in(home):
                try:
                    text, versions[id] = self.read(id)
                except RequestError:
                    continue
                line = _KIND_LINE.search(text)
                kind = re.sub(r"[^a-z]", "", line[1].lower()) if line else ""
                title = line[2].strip("\"'") if line else ""
                if home != MINE and kind == files.RULEBOOK:
                    title = files.shipped_title(path, title, current_language())
                found.append({"id": id, "kind": kind, "title": title or path.stem})
        copies = {f"{MINE}/{id}" for id, version in versions.items() if versions.get(f"{MINE}/{id}") == version}
        return [{**file, "is_copy": file["id"] in copies} for file in found]

    def _files_in(self, home: str) -> Iterator[tuple[str, Path]]:
        root = self.roots[home]
        for path in islice(_yaml_files(root), _MOST_FILES):
            yield f"{home}/{path.relative_to(root).as_posix()}", path

    def stamp(self) -> str:
        """It changes when one of the user's files does. No file is read, so the page can ask often."""
        found = []
        for id, path in self._files_in(MINE):
            with suppress(OSError, RequestError):
                status = self.path_of(id).stat() if path.is_symlink() else path.stat()
                found.append((id, status.st_mtime_ns, status.st_size))
        return _digest(ascii((self.root, found)).encode())

    def digests(self, drafts: Mapping[str, object]) -> dict[str, str]:
        """Of the text of each of the user's files, by id. Saving a draft does not change its digest."""
        texts = {}
        for id, _ in self._files_in(MINE):
            with suppress(RequestError):
                texts[id] = self.read(id)[0]
        texts |= {id: str(text) for id, text in drafts.items()}
        return {id: _digest(ascii(text.splitlines()).encode()) for id, text in texts.items()}

    def read(self, id: str) -> tuple[str, str]:
        """Its text, and its version."""
        path = self.path_of(id)
        try:
            if version := _version(path):
                return files.read_text(path), version
        except TilewrightError as error:
            raise RequestError(422, f"{path.name}: {error.problems[0].message}") from None
        except OSError as error:
            raise RequestError(
                422, _("{file} cannot be read: {reason}", file=path.name, reason=error.strerror)
            ) from None
        raise RequestError(404, _("There is no file {file}.", file=path.name))

    def save(self, id: str, text: str, version: str | None) -> str:
        """`version` is that which was read, or None for a new file. Gives the new one.

        Where nothing would be lost there is no conflict: the file is gone, or already has this text.
        """
        path = self.path_of(id, writing=True)
        with _writing, _telling_faults(path):
            if "\r" not in text and b"\r\n" in (_content(path) or b""):  # the editor has only one kind of line ending
                text = text.replace("\n", "\r\n")
            new_version = _digest(text.encode(errors="replace"))
            if _version(path) not in (None, version, new_version):
                fault = N_("{file} already exists.") if version is None else N_("{file} has changed on disk.")
                raise RequestError(409, _(fault, file=path.name))
            files.replace_file(path, text)
        return new_version

    def _own_place(self, folder: str, name: str, pattern: str) -> Path:
        """In a folder that the studio keeps for itself, which may not be a link to elsewhere."""
        path = self.root / folder / name
        if not re.fullmatch(pattern, name) or Path(os.path.realpath(path)) != path:
            raise RequestError(403, _("The studio reaches only files inside its folder."))
        return path

    def icon_path(self, name: str) -> Path:
        return self._own_place(_ICONS, name, r"[\w-]+\.png")

    def save_icon(self, word: str, png: bytes) -> str:
        """Gives its name, which comes from its content, so that it replaces no other."""
        stem = "-".join(re.findall(r"\w+", word.casefold()))[:_LONGEST_STEM]
        path = self.icon_path(f"{stem or 'icon'}-{_digest(png)[:8]}.png")
        with _telling_faults(path):
            files.replace_file(path, png)
        return path.name

    def _entry(self, id: str) -> Path:
        """Where the file is a link, the link itself."""
        self.path_of(id, writing=True)
        path = self.root / id.partition("/")[2]
        if not Path(os.path.realpath(path.parent)).is_relative_to(self.root):
            raise RequestError(403, _("The studio reaches only files inside its folder."))
        return path

    def discard(self, id: str) -> str:
        """Moves the file into the bin, and gives its name there."""
        path = self._entry(id)
        stem = "-".join(re.findall(r"\w+", path.stem))[:_LONGEST_STEM]
        kept = self._own_place(_BIN, f"{stem}-{secrets.token_hex(4)}.yaml", _IN_THE_BIN)
        if not path.is_file():
            raise RequestError(404, _("There is no file {file}.", file=path.name))
        with _telling_faults(path):
            kept.parent.mkdir(exist_ok=True)
            path.rename(kept)
        return kept.name

    def restore(self, id: str, kept_as: str) -> None:
        path = self._entry(id)
        if not re.fullmatch(_IN_THE_BIN, kept_as):
            raise RequestError(403, _("The studio reaches only files inside its folder."))
        if os.path.lexists(path):
            raise RequestError(
                409, _("There is a new {file}. The deleted one is in the folder {bin}.", file=path.name, bin=_BIN)
            )
        with _telling_faults(path):
            self._own_place(_BIN, "any.yaml", _IN_THE_BIN).with_name(kept_as).rename(path)


@contextmanager
def _telling_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except TilewrightError as error:
        raise RequestError(422, error.problems[0].message.replace(str(path), path.name)) from None
    except OSError as error:
        raise RequestError(
            422, _("{file} cannot be written: {reason}", file=path.name, reason=error.strerror)
        ) from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _content(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return stream.read(LARGEST_FILE + 1)


def _version(path: Path) -> str | None:
    content = _content(path)
    return None if content is None else _digest(content)


def _yaml_files(root: Path) -> Iterator[Path]:
    for folder, inner, names in islice(os.walk(root), _MOST_FOLDERS):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(YAML_ENDINGS))
