"""A new file, from a game or an example."""

import json
import os
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from tilewright.reading.documents import KINDS, RECORD, TILESET, Document, Library
from tilewright.reading.problems import TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.records.checking import check_file
from tilewright.records.files import given_name
from tilewright.studio.folder import MINE, RequestError
from tilewright.studio.request import Json, Request

_LONGEST_STEM = 60


def new(request: Request) -> Json:
    """A game or a file of the user's is extended. An example is copied, with the files that it needs."""
    source = request.get("file", str)
    title = " ".join(request.get("title", str).split())
    folder = request.folder
    if not (stem := re.sub(r"\W+", "-", title.casefold())[:_LONGEST_STEM].strip("-")):
        raise RequestError(400, "Give it a name with some letters.")
    id = f"{MINE}/{stem}.yaml"
    library = folder.library({})
    if folder.path_of(id).exists():
        raise RequestError(409, f"{stem}.yaml already exists. Choose another name.")
    document = library.open(given_name(request.path()), Path(), KINDS)
    if document.kind == RECORD:
        raise RequestError(400, "Start from a rulebook or a tile set.")
    heading = f"{document.kind}: {_quoted(title)}"
    if source.startswith("examples/"):
        text = re.sub(
            rf"^{document.kind}:.*", lambda _: heading, _copied(document, library, request), count=1, flags=re.M
        )
    else:
        base = document.builtin_name or f"./{source.partition('/')[2]}"
        starter = files(__package__).joinpath("new-tiles.txt" if document.kind == TILESET else "new-rule.txt")
        text = f"{heading}\nextends: {_quoted(base)}\n{starter.read_text(encoding='utf-8')}"
    folder.save(id, text, None)
    return {"file": id}


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"[\w./][\w ./-]*", text) else json.dumps(text, ensure_ascii=False)


def _copied(example: Document, library: Library, request: Request) -> str:
    folder = request.folder
    with suppress(TilewrightError):
        check_file(str(example.path), None, [], library)
    for path, needed in library.opened.items():
        id = folder.id_of(path) or ""
        if needed is not example and not needed.builtin_name and not folder.path_of(f"{MINE}/{id}").exists():
            folder.save(f"{MINE}/{id}", folder.read(id)[0], None)
    text = folder.read(request.get("file", str))[0]
    nodes = (node for key in ("extends", "tiles") if (node := example.get(key)))
    for name in (name.value for node in nodes for name in as_texts(node, "", library.afresh().report)):
        if (path := os.path.realpath(example.path.parent / name)) in library.opened:
            text = text.replace(name, f"./{folder.id_of(path)}")
    return text
