"""Games in the studio. The page keeps a game as its rules, seed and moves, so a worker can be stopped at any time."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from tilewright import Rules, rule_sheet
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.seats import HUMAN, player_count
from tilewright.api.internal.studio.art import Art
from tilewright.api.internal.studio.files import TILESET, Library
from tilewright.api.internal.studio.layers import suitable_layers
from tilewright.api.internal.studio.recorded import read_recorded, record_document
from tilewright.api.internal.studio.scene import Scene
from tilewright.api.internal.studio.session import Session, player_names
from tilewright.api.internal.words import Catalogue, current_language
from tilewright.studio.folder import MINE, RequestError
from tilewright.studio.request import Json, Request

ngettext = Catalogue("studio-play").ngettext

_IDENTITY = ("rules", "set", "seats", "names", "seed", "from_table", "shows", "drafts")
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


def _rules(request: Request) -> Rules:
    parameters = {name: str(value) for name, value in request.get("set", dict, {}).items()}
    return request.rules(request.texts("rules"), parameters)


def _session(request: Request) -> Session:
    """The latest is used again, unless its files have changed."""
    is_from_table = request.get("from_table", bool, False)
    draws = request.get("draws", dict, {})
    if not all(isinstance(drawn, list) for drawn in draws.values()):
        raise RequestError(HTTPStatus.BAD_REQUEST, "This game's `draws` are damaged.")
    # From the table, the draws grow with the game.
    identity = repr([current_language(), is_from_table or draws, *map(request.details.get, _IDENTITY)])
    if not _latest or _latest[0].identity != identity or _latest[0].stamps != _stamps(_latest[0].session):
        session = Session(
            _rules(request),
            request.texts("seats"),
            request.texts("names"),
            _long_number(request.get("seed", str, "0"), f"A deal is a number from 0 to {_BEYOND_LONG - 1}."),
            draws,
            request.get("shows", str, ""),
            is_from_table=is_from_table,
        )
        _latest[:] = [_Kept(identity, _stamps(session), session)]
    fault = "This game's `chances` are damaged."
    written = request.get("chances", dict, {})
    chances = {_long_number(index, fault): _long_number(state, fault) for index, state in written.items()}
    kept = _latest.pop()  # and dropped, if it fails half way
    kept.session.redraw(draws)
    kept.session.follow(request.texts("moves"), chances)
    _latest.append(kept)
    return kept.session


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
        "draws": scene.state.draws if request.details.get("watching") else None,
        "chances": {index: str(state) for index, state in session.chances.items()},
        "notices": session.notices,
        "problems": request.problems(scene.problems),
        "art": art.definitions,
    }


def seating(request: Request) -> Json:
    """For how many these rules are. It also checks the players' names."""
    names = request.texts("names")
    rules = _rules(request)
    if names:
        player_names(names, player_count([rules._subject.program], len(names)))
    return {"players": list(rules.players)}


def layers(request: Request) -> Json:
    """The rulebooks, and the user's tile sets, that can be stacked on this file."""
    kinds = {str(file["id"]): file["kind"] for file in request.folder.listing()}
    ids = [id for id, kind in kinds.items() if kind == "rulebook" or (kind == TILESET and id.startswith(f"{MINE}/"))]
    id_of = {str(request.folder.path_of(id)): id for id in ids}
    return {"layers": [id_of[path] for path in suitable_layers(request.path(), id_of, request.library())]}


def card(request: Request) -> Json:
    """The rules in words: for a house rule what it changes, unless they are to be `full`."""
    players = len(request.texts("seats"))
    sheet = rule_sheet(_rules(request), full=request.get("full", bool, False), format="html", players=players)
    return {"page": sheet.text, "base": sheet.base}


def _source(request: Request) -> tuple[Path, str | None, Library]:
    """A record's file, or its `text`."""
    if "text" in request.details:
        return request.folder.root / "record.yaml", request.get("text", str), request.library()
    return Path(request.path()), None, request.library()


def _rule_ids(request: Request, files: Sequence[str | Path]) -> list[str]:
    """Each is a built-in's name, or a path."""
    return [f"rulebook/{file}.yaml" if isinstance(file, str) else request.folder.id_of(file) or "" for file in files]


def review(request: Request) -> Json:
    from tilewright.api.internal.studio.review import reviewed

    path, text, library = _source(request)
    reporter = Reporter(request.progress)
    found = reviewed(record_document(path, text, library), library, reporter)
    request.rules(_rule_ids(request, found.pop("rules")))  # so that their files count as read
    return {**found, "notices": reporter.notices, "read": request.files_read()}


def transcript(request: Request) -> Json:
    """The game as the `text` of a record."""
    session = _session(request)
    return {"text": session.record(session.rules.title, request.folder.root, {}, as_test=False)}


def record(request: Request) -> Json:
    """A record as a game."""
    path, text, library = _source(request)
    found = read_recorded(record_document(path, text, library), library)
    return {
        "title": found.title,
        "says": found.says,
        "unplayed": found.unplayed,
        "turns": found.turns,
        "problems": request.problems(found.problems),
        "game": {
            "rules": _rule_ids(request, found.rules),
            "set": found.parameters,
            "seats": [HUMAN] * found.players,
            "names": found.names,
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
        fault = ngettext(
            "{n} move of this game cannot be played under these rules, and would be left out.",
            "{n} moves of this game cannot be played under these rules, and would be left out.",
            lost,
        )
        raise RequestError(HTTPStatus.PRECONDITION_FAILED, fault)
    title = request.get("title", str, "") or path.stem
    notes = {key: str(request.details[key]) for key in ("says", "shows") if request.details.get(key)}
    text = session.record(title, path.parent, notes, as_test=request.get("test", bool, False))
    request.folder.save(id, text, request.details.get("version"))
    return {"needs": list(filter(None, map(request.folder.id_of, session.files)))}
