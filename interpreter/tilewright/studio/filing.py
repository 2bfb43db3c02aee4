"""Renaming, duplicating and deleting the user's files. A house rule takes its own tiles along."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tilewright import TilewrightError
from tilewright.api.internal.design import renaming
from tilewright.api.internal.design.design import is_companion
from tilewright.api.internal.design.tiles import unused_companion
from tilewright.studio.folder import MINE, Folder
from tilewright.studio.request import Json, Request
from tilewright.studio.starting import check_unused, id_for, title_of


def _own_files(folder: Folder) -> list[str]:
    return [str(file["id"]) for file in folder.listing() if str(file["id"]).startswith(f"{MINE}/")]


def _drafts(request: Request) -> dict[str, str]:
    return {id: str(text) for id, text in request.get("drafts", dict, {}).items()}


def _moved(text: str, id: str, moves: dict[str, str], folder: Folder) -> str:
    """A text that is no YAML stays as it is."""
    paths = {str(folder.path_of(old)): str(folder.path_of(new)) for old, new in moves.items()}
    with suppress(TilewrightError):
        return renaming.with_files_moved(text, folder.path_of(id).parent, paths)
    return text


def _titled(text: str, title: str) -> str:
    with suppress(TilewrightError):
        return renaming.with_title(text, title)
    return text


def _names(text: str, id: str, other: str, folder: Folder) -> bool:
    return Path(other).stem in text and _moved(text, id, {other: f"{other}.yaml"}, folder) != text


def _family(request: Request, new_id: str) -> Iterator[tuple[str, str, str]]:
    """The file and any companion: the id of each, its new id, and its new title."""
    id = request.get("file", str)
    folder = request.folder
    title = title_of(request)
    yield id, new_id, title
    drafts = _drafts(request)
    text = drafts[id] if id in drafts else folder.read(id)[0]
    for other in dict.fromkeys([*_own_files(folder), *drafts]):
        if is_companion(folder.path_of(other), folder.path_of(id)) and _names(text, id, other, folder):
            new = other if new_id == id else folder.id_of(unused_companion(folder.path_of(new_id)))
            yield other, str(new), f"{title} tiles"


def duplicate(request: Request) -> Json:
    """The copy has the text as it stands, saved or not."""
    folder = request.folder
    folder.path_of(request.get("file", str), writing=True)
    new_id = id_for(title_of(request), request.get("file", str))
    check_unused(new_id, request)
    family = list(_family(request, new_id))
    moves = {old: new for old, new, _ in family}
    drafts = _drafts(request)
    for old, new, title in reversed(family):
        text = drafts[old] if old in drafts else folder.read(old)[0]
        folder.save(new, _titled(_moved(text, old, moves, folder), title), None)
    return {"file": new_id}


def rename(request: Request) -> Json:
    """It changes the title and the file's name, and every file that names it, on disk and in the page's `drafts`.

    `to` gives the new id, where that does not follow from the title. The old files go last, so a stop loses nothing.
    """
    folder = request.folder
    id = request.get("file", str)
    folder.path_of(id, writing=True)
    new_id = request.get("to", str, "") or id_for(title_of(request), id)
    if folder.path_of(new_id, writing=True).exists() and folder.path_of(new_id).samefile(folder.path_of(id)):
        new_id = id
    if new_id != id:
        check_unused(new_id, request)
    family = list(_family(request, new_id))
    moves = {old: new for old, new, _ in family if new != old}
    titles = {old: title for old, _, title in family}

    def rewritten(file: str, text: str) -> str:
        text = _moved(text, file, moves, folder) if any(Path(old).stem in text for old in moves) else text
        return _titled(text, titles[file]) if file in titles else text

    drafts = {file: rewritten(file, text) for file, text in _drafts(request).items()}
    on_disk = {file: folder.read(file) for file in _own_files(folder)}
    versions = {}
    for file, (text, version) in on_disk.items():
        if (new_text := rewritten(file, text)) != text or file in moves:
            versions[version] = folder.save(moves.get(file, file), new_text, None if file in moves else version)
    for old in moves.keys() & on_disk.keys():
        folder.discard(old)
    return {"file": new_id, "moves": moves, "versions": versions, "drafts": drafts}


def users(request: Request) -> Json:
    """The user's files that name this one."""
    folder = request.folder
    texts = {id: folder.read(id)[0] for id in _own_files(folder)} | _drafts(request)
    return {"files": [id for id, text in texts.items() if _names(text, id, request.get("file", str), folder)]}


def delete(request: Request) -> Json:
    return {"kept_as": request.folder.discard(request.get("file", str))}


def restore(request: Request) -> Json:
    request.folder.restore(request.get("file", str), request.get("kept_as", str))
    return {}
