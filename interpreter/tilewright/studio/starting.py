"""A new file, from a game, a tile set or an example."""

import re
from http import HTTPStatus
from pathlib import PurePosixPath

from tilewright.api.internal.design import renaming
from tilewright.api.internal.design.design import name_from
from tilewright.api.internal.studio.examples import origin_of
from tilewright.api.internal.studio.files import RECORD, RULEBOOK, TILESET
from tilewright.api.internal.words import Catalogue
from tilewright.studio.folder import MINE, Folder, RequestError
from tilewright.studio.request import Json, Request

_ = Catalogue("studio-design").gettext

_LONGEST_STEM = 60


def is_example(id: str) -> bool:
    return id.startswith("examples/")


def title_of(request: Request) -> str:
    return " ".join(request.get("title", str).split())


def id_for(title: str, beside: str = f"{MINE}/file") -> str:
    if not (stem := re.sub(r"\W+", "-", title.casefold())[:_LONGEST_STEM].strip("-")):
        raise RequestError(HTTPStatus.BAD_REQUEST, _("Give it a name with some letters."))
    return str(PurePosixPath(beside).with_name(f"{stem}.yaml"))


def check_unused(id: str, request: Request) -> None:
    if request.folder.path_of(id).exists() or id in request.get("drafts", dict, {}):
        raise RequestError(
            HTTPStatus.CONFLICT, _("{file} already exists. Choose another name.", file=PurePosixPath(id).name)
        )


def copies_of(example: str, folder: Folder) -> dict[str, str]:
    """It and the files that it needs, by the id of their copies, as far as the user's folder lacks them."""
    needs = origin_of(str(folder.path_of(example)), folder.library({})).needs
    ids = [example, *filter(None, map(folder.id_of, needs))]
    return {f"{MINE}/{id}": folder.read(id)[0] for id in ids if not folder.path_of(f"{MINE}/{id}").exists()}


def new(request: Request) -> Json:
    """A game or a file of the user's is extended. An example is copied, with the files that it needs.

    With `as_rules`, a tile set starts a house rule that plays with it.
    """
    source = request.get("file", str)
    title = title_of(request)
    folder = request.folder
    id = id_for(title)
    check_unused(id, request)
    origin = origin_of(request.path(), request.library())
    if origin.kind == RECORD:
        raise RequestError(HTTPStatus.BAD_REQUEST, _("Start from a rulebook or a tile set."))
    name = name_from(folder.root, request.path())
    if request.get("as_rules", bool, False) and origin.kind == TILESET:
        text = renaming.new_text(
            RULEBOOK, title, {"extends": name_from(folder.root, request.path("game")), "tiles": name}
        )
    elif is_example(source):
        for copy, needed in copies_of(source, folder).items():
            if copy != f"{MINE}/{source}":
                folder.save(copy, needed, None)
        moves = {path: str(folder.path_of(f"{MINE}/{folder.id_of(path)}")) for path in origin.needs}
        text = renaming.with_files_moved(folder.read(source)[0], folder.path_of(source).parent, moves, folder.root)
        text = renaming.with_title(text, title)
    else:
        text = renaming.new_text(origin.kind, title, {"extends": name})
    folder.save(id, text, None)
    return {"file": id}
