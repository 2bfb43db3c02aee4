"""The pictures of the first screen, the tiles beside the editor, and the tile painter."""

import base64
import binascii
from functools import cache
from http import HTTPStatus

from tilewright.api.internal.design import canvas, gallery
from tilewright.api.internal.design.icons import as_icon
from tilewright.api.internal.design.painting import Stroke
from tilewright.api.internal.words import Catalogue, current_language
from tilewright.studio.designing import design_of
from tilewright.studio.folder import MINE, Folder, RequestError
from tilewright.studio.request import Json, Request

_ = Catalogue("studio-design").gettext


def tiles(request: Request) -> Json:
    found = canvas.tile_list(design_of(request), request.texts("known"))
    return {**found, "companion": found["companion"] and request.folder.id_of(found["companion"])}


def paint(request: Request) -> Json:
    strokes = [
        Stroke(each.get("tool", str), each.get("word", str, ""), tuple(each.numbers("at")))
        for each in request.parts("strokes")
    ]
    start = request.get("start", str, "")
    replaces = request.get("replaces", bool, False)
    return canvas.painted(design_of(request), start, strokes, request.texts("known"), replaces=replaces)


def icons(request: Request) -> Json:
    return canvas.icons(design_of(request), request.texts("known"))


def icon(request: Request) -> Json:
    """Keeps a picture of the user's, which comes as a PNG in base 64."""
    try:
        data = base64.b64decode(request.get("picture", str), validate=True)
    except (binascii.Error, ValueError):
        raise RequestError(HTTPStatus.BAD_REQUEST, _("That picture cannot be read.")) from None
    return {"uploaded": request.folder.save_icon(request.get("name", str), as_icon(data))}


@cache
def _shipped_card(id: str, folder: Folder, _language: str) -> Json:
    return gallery.card(str(folder.path_of(id)), folder.library({}))


def cards(request: Request) -> Json:
    """The sentence of each of `files`, and the games that it is for."""
    folder = request.folder
    library = request.library()
    found = {
        id: gallery.card(str(folder.path_of(id)), library)
        if id.startswith(f"{MINE}/")
        else _shipped_card(id, folder, current_language())
        for id in request.texts("files")
    }
    return {"cards": {id: {**card, "games": list(map(folder.id_of, card["games"]))} for id, card in found.items()}}


def pictures(request: Request) -> Json:
    return gallery.pictures(request.path(), request.library(), request.get("most", int), request.texts("known"))
