"""Games in the studio. The page keeps a game as its rules, seed and moves, so a worker can be stopped at any time."""

import re
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.seats import HUMAN
from tilewright.api.internal.studio.art import Art
from tilewright.api.internal.studio.scene import Scene
from tilewright.api.internal.studio.session import Session, read_recorded
from tilewright.api.internal.text import counted
from tilewright.studio.folder import RequestError
from tilewright.studio.request import Json, Request

_IDENTITY = ("rules", "set", "seats", "seed", "draws", "shows", "drafts")
# Seeds and random streams go as text, since JavaScript's numbers are too short.
_LONG_NUMBER = re.compile(r"[0-9]{1,20}")
_BEYOND_LONG = 2**64


class _Kept(NamedTuple):
    identity: str
    stamps: list[tuple[int, int]]
    session: Session


_latest: list[_Kept] = []


def _stamps(session: Session) -> list[tuple[int, int]]:
    found = (path.stat() for path in map(Path, session.files) if path.exists())
    return [(each.st_mtime_ns, each.st_size) for each in found]


def _long_number(text: object, fault: str) -> int:
    if not (_LONG_NUMBER.fullmatch(str(text)) and int(str(text)) < _BEYOND_LONG):
        raise RequestError(HTTPStatus.BAD_REQUEST, fault)
    return int(str(text))


def _session(request: Request) -> Session:
    """The latest is used again, unless its files have changed."""
    identity = repr([request.details.get(key) for key in _IDENTITY])
    if not _latest or _latest[0].identity != identity or _latest[0].stamps != _stamps(_latest[0].session):
        parameters = {name: str(value) for name, value in request.get("set", dict, {}).items()}
        session = Session(
            request.rules(request.texts("rules"), parameters),
            request.texts("seats"),
            _long_number(request.get("seed", str, "0"), f"A deal is a number from 0 to {_BEYOND_LONG - 1}."),
            request.get("draws", dict, {}),
            request.get("shows", str, ""),
        )
        _latest[:] = [_Kept(identity, _stamps(session), session)]
    fault = "This game's `chances` are damaged."
    written = request.get("chances", dict, {})
    chances = {_long_number(index, fault): _long_number(state, fault) for index, state in written.items()}
    _latest[0].session.follow(request.texts("moves"), chances)
    return _latest[0].session


def game(request: Request) -> Json:
    """The position after the moves, and with `bots` after the bots' next ones."""
    session = _session(request)
    made = session.let_bots_play(Reporter(request.progress)) if request.get("bots", bool, False) else []
    people = [] if request.details.get("watching") else session.people
    art = Art(session.setup.program.tileset, request.texts("known"))
    scene = Scene(session, people, art, request.place, request.texts("open"))
    return {
        **scene.fields(),
        "made": made,
        "chances": {index: str(state) for index, state in session.chances.items()},
        "notices": session.notices,
        "problems": request.problems(scene.problems),
        "art": art.definitions,
    }


def record(request: Request) -> Json:
    """A record's file or `text` as a game."""
    if "text" in request.details:
        found = read_recorded(request.folder.root / "record.yaml", request.get("text", str), request.library())
    else:
        found = read_recorded(Path(request.path()), None, request.library())
    ids = [f"rulebook/{file}.yaml" if isinstance(file, str) else request.folder.id_of(file) for file in found.rules]
    return {
        "title": found.title,
        "says": found.says,
        "unplayed": found.unplayed,
        "turns": found.turns,
        "problems": request.problems(found.problems),
        "game": {
            "rules": ids,
            "set": found.parameters,
            "seats": [HUMAN] * found.players,
            "seed": str(found.seed),
            "draws": found.draws,
            "moves": found.moves,
            "shows": found.shows,
        },
    }


def keep(request: Request) -> Json:
    """Saves the game, and says which files it needs."""
    session = _session(request)
    id = request.get("file", str)
    path = request.folder.path_of(id, writing=True)
    lost = max(0, len(request.texts("moves")) - session.moves_recorded) + request.get("unplayed", int, 0)
    if lost and not request.get("may_cut", bool, False):
        fault = f"{counted(lost, 'move')} of this game cannot be played under these rules, and would be left out."
        raise RequestError(HTTPStatus.PRECONDITION_FAILED, fault)
    title = request.get("title", str, "") or path.stem
    notes = {key: str(request.details[key]) for key in ("says", "shows") if request.details.get(key)}
    text = session.record(title, path.parent, notes, as_test=request.get("test", bool, False))
    request.folder.save(id, text, request.details.get("version"))
    return {"needs": list(filter(None, map(request.folder.id_of, session.files)))}
