"""Finding a file by built-in name or path, and telling what kind it is."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tilewright.reading.catalogue import Code
from tilewright.reading.composer import compose
from tilewright.reading.nodes import Node, Pairs, Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.shapes import as_number
from tilewright.reading.source import Source, make_source, mend, read_source, tidy
from tilewright.reading.stacks import split_alternatives, split_stack
from tilewright.reading.words import did_you_mean, fold, listed, nearest
from tilewright.reading.yaml_faults import check_number_sign

FORMAT = 1
RULEBOOK = "rulebook"
TILESET = "tileset"
RECORD = "record"
STYLE = "style"
TRANSLATION = "translation"
KINDS = (RULEBOOK, TILESET, RECORD)  # those that hold a game, or a part of one
_FOLDERS = {RULEBOOK: "rulebook", TILESET: "tiles"}
_NOUNS = {RULEBOOK: "rulebook", TILESET: "tile set", RECORD: "record", STYLE: "style", TRANSLATION: "translation"}

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the built-in files inside the package; a checkout has them at its top level.
_BUILTIN_ROOT = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent.parent
SHIPPED = {name: _BUILTIN_ROOT / name for name in (*_FOLDERS.values(), "examples")}
YAML_ENDINGS = (".yaml", ".yml")
_DEEPEST_PATH = 100  # to look for in another letter case


@dataclass(frozen=True, eq=False)
class Document:
    kind: str
    path: Path
    root: Pairs
    title: str
    span: Span

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.root.pairs if fold(name.value) == key), None)

    @property
    def builtin_name(self) -> str | None:
        return self.path.stem if self.path.parent.parent == _BUILTIN_ROOT and self._is_in_own_folder else None

    @property
    def _is_in_own_folder(self) -> bool:
        return self.path.parent.name == _FOLDERS.get(self.kind)


def common_keys(kind: str) -> dict[str, str]:
    """The keys that every kind of file has, with what they mean."""
    return {
        kind: f"The {_NOUNS[kind]}'s title.",
        "format": f"The version of the file format: {FORMAT}.",
        "says": "A description.",
    }


def builtin_files(kind: str) -> dict[str, Path]:
    folder = _FOLDERS.get(kind)
    paths = sorted((_BUILTIN_ROOT / folder).glob("*.yaml")) if folder else []
    return {path.stem: path for path in paths if "." not in path.stem}  # `NAME.ru.yaml` is a translation


def is_builtin_file(file: str) -> bool:
    return Path(file).parent in (_BUILTIN_ROOT / folder for folder in _FOLDERS.values())


class Library:
    """Opens each file once, so that one reached by two routes is one document.

    `drafts` are texts to read in place of what is on disk, by real path. With a `fence`, it opens only YAML that
    is inside that folder or comes with Tilewright.
    """

    def __init__(self, report: Report, drafts: Mapping[str, str] | None = None, fence: Path | None = None) -> None:
        self.report = report
        self.drafts = drafts or {}
        self.fence = fence
        self.opened: dict[str, Document] = {}
        self.named_at: dict[Document, Span] = {}

    def afresh(self, drafts: Mapping[str, str] | None = None) -> "Library":
        """One with a report of its own, which reads the same texts but for any further drafts."""
        return Library(Report(), {**self.drafts, **(drafts or {})}, self.fence)

    def reaches(self, path: Path) -> bool:
        """Whether it lies inside the fence, after every link is followed."""
        if self.fence is None:
            return True
        real = Path(os.path.realpath(str(path).replace("\0", "")))
        return any(real.is_relative_to(root) for root in (self.fence, _PACKAGE, *SHIPPED.values()))

    def may_read(self, path: Path) -> bool:
        return self.fence is None or (self.reaches(path) and os.path.realpath(path).lower().endswith(YAML_ENDINGS))

    def open(self, name: Text, folder: Path, kinds: tuple[str, ...]) -> Document:
        """Stops the report where the file is absent, unreadable or not of one of `kinds`."""
        path = _find(name.value, folder, kinds) or self._draft_without_file(folder / name.value)
        named = [folder / spelling for spelling in (name.value.strip(), name.value.strip().replace("\\", "/"))]
        if not (self.may_read(path) if path else all(self.reaches(each.parent) for each in named)):
            self.report.stop(Code.OUTSIDE_FOLDER, name.span, "the studio reads only YAML files inside its folder")
        if path is None:
            self.report.stop(Code.FILE_NOT_FOUND, name.span, *_not_found(name.value.strip(), folder, kinds))
        identity = os.path.realpath(path)
        if identity not in self.opened:
            try:
                draft = self.drafts.get(identity)
                source = read_source(path, self.report) if draft is None else make_source(str(path), draft, self.report)
            except OSError as error:
                self.report.stop(Code.FILE_NOT_FOUND, name.span, f"`{path}` cannot be read: {error.strerror}")
            self.opened[identity] = parse_document(source, path, self.report)
        document = self.opened[identity]
        self.named_at.setdefault(document, name.span)
        if document.kind not in kinds:
            fault = f"`{name.value}` is a {_NOUNS[document.kind]}, and a {_NOUNS[kinds[0]]} is needed here"
            self.report.stop(Code.WRONG_KIND, name.span, fault)
        return document

    def _draft_without_file(self, path: Path) -> Path | None:
        """A file can be deleted while its text is being edited."""
        return path if self.drafts and "\0" not in str(path) and os.path.realpath(path) in self.drafts else None

    def open_stack(self, names: Text, folder: Path, kinds: tuple[str, ...]) -> list[Document]:
        """The files of `a+b+c`."""
        layers = split_stack(names, folder, lambda name: _find(name, folder, kinds) is not None)
        return [self.open(layer, folder, kinds) for layer in layers]

    def open_alternatives(self, names: Text, folder: Path, kinds: tuple[str, ...]) -> list[list[Document]]:
        """The stacks of `a or b+c`."""
        stacks = split_alternatives(names, lambda name: _find(name, folder, kinds) is not None)
        return [self.open_stack(stack, folder, kinds) for stack in stacks]


def _find(name: str, folder: Path, kinds: tuple[str, ...]) -> Path | None:
    name = name.strip()
    for kind in kinds:
        for builtin, path in builtin_files(kind).items():
            if fold(builtin) == fold(name):
                return path
    return find_file(name, folder)


def find_file(name: str, folder: Path) -> Path | None:
    if not name:
        return None
    for spelling in (name, name.replace("\\", "/"), name + ".yaml"):
        try:
            path = _as_on_disk(folder / spelling)
            if path.exists() and not path.is_dir():
                return path
        except (OSError, ValueError):  # a name that no file could have
            return None
    return None


def _as_on_disk(path: Path) -> Path:
    """Dashes and spaces in the name were mended, and it may come from a system that ignores case."""
    if path.exists() or path.parent == path or len(path.parts) > _DEEPEST_PATH:
        return path
    parent = _as_on_disk(path.parent)
    if (parent / path.name).exists() or not parent.is_dir():
        return parent / path.name
    alike = [entry for entry in parent.iterdir() if mend(tidy(entry.name)).casefold() == path.name.casefold()]
    return alike[0] if len(alike) == 1 else parent / path.name


def _not_found(name: str, folder: Path, kinds: tuple[str, ...]) -> tuple[str, str]:
    builtins = list(dict.fromkeys(builtin for kind in kinds for builtin in builtin_files(kind)))
    try:
        if name and (folder / name).is_dir():
            return f"`{name}` is a folder", "name the files in it"
        nearby = [str(Path(name).parent / path.name) for path in sorted((folder / name).parent.glob("*.y*ml"))]
    except (OSError, ValueError):
        nearby = []
    otherwise = f"the built-in names are {listed(f'`{builtin}`' for builtin in builtins)}" if builtins else ""
    fault = f"there is no file {'or built-in ' if builtins else ''}called `{name}`"
    return fault, did_you_mean(name, builtins + nearby, otherwise)


def parse_document(source: Source, path: Path, report: Report) -> Document:
    root = compose(source, report)
    pairs = root.pairs if isinstance(root, Pairs) else []
    for key, value in pairs:
        if fold(key.value) == "format":
            _check_format(value, report)
    named = {fold(key.value).replace("_", ""): (key, value) for key, value in pairs}
    kinds = [kind for kind in named if kind in KINDS] or [kind for kind in named if kind in (STYLE, TRANSLATION)][:1]
    if len(kinds) > 1:
        fault = f"a file is one thing, and this says both `{kinds[0]}` and `{kinds[1]}`"
        report.stop(Code.UNKNOWN_KIND, named[kinds[1]][0].span, fault, "name other files with `rules:` or `tiles:`")
    if not kinds or not isinstance(root, Pairs):
        span = source.span(0, 0)
        advice = "start it with `rulebook: NAME`, `tileset: NAME`, `record: NAME` or `style: NAME`"
        for key, _ in pairs:
            if fold(key.value) not in ("rules", "tiles") and nearest(key.value, KINDS):
                span = key.span
                advice = did_you_mean(key.value, KINDS)
        fault = "this file does not say what it is" if root else "this file is empty"
        report.stop(Code.UNKNOWN_KIND, span, fault, advice)
    key, title = named[kinds[0]]
    if isinstance(title, Text):
        check_number_sign(title, report)
    key.value = kinds[0]  # `Tile set` is `tileset`
    return Document(kinds[0], path, root, title.value.strip() if isinstance(title, Text) else "", key.span)


def _check_format(node: Node, report: Report) -> None:
    version = as_number(node, "`format`", report)
    if version is not None and version > FORMAT:
        fault = f"this file has format {version}, and this version of Tilewright reads format {FORMAT}"
        report.stop(Code.NEWER_FORMAT, node.span, fault, "upgrade Tilewright to open it")
    if version is not None and version < 1:
        report.add(Code.BAD_VALUE, node.span, f"there is no format {version}", f"write `format: {FORMAT}`")
