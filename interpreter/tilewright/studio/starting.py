"""A new file, from a game or an example."""

import json
import re
from importlib.resources import files

from tilewright.api.internal.studio.examples import Origin, origin_of
from tilewright.api.internal.studio.files import RECORD, TILESET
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
    if folder.path_of(id).exists():
        raise RequestError(409, f"{stem}.yaml already exists. Choose another name.")
    origin = origin_of(request.path(), folder.library({}))
    if origin.kind == RECORD:
        raise RequestError(400, "Start from a rulebook or a tile set.")
    heading = f"{origin.kind}: {_quoted(title)}"
    if source.startswith("examples/"):
        text = re.sub(rf"^{origin.kind}:.*", lambda _: heading, _copied(origin, request), count=1, flags=re.M)
    else:
        base = origin.builtin_name or f"./{source.partition('/')[2]}"
        starter = files(__package__).joinpath("new-tiles.txt" if origin.kind == TILESET else "new-rule.txt")
        text = f"{heading}\nextends: {_quoted(base)}\n{starter.read_text(encoding='utf-8')}"
    folder.save(id, text, None)
    return {"file": id}


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"[\w./][\w ./-]*", text) else json.dumps(text, ensure_ascii=False)


def _copied(example: Origin, request: Request) -> str:
    """Copies the files that it needs, and gives its text with their new names."""
    folder = request.folder
    for id in filter(None, map(folder.id_of, example.needs)):
        if not folder.path_of(f"{MINE}/{id}").exists():
            folder.save(f"{MINE}/{id}", folder.read(id)[0], None)
    text = folder.read(request.get("file", str))[0]
    for name, path in example.names.items():
        text = text.replace(name, f"./{folder.id_of(path)}")
    return text
