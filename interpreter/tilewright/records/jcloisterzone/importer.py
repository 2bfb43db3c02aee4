"""A saved game as a record. A save lists moves and no draws, so much of the work is to find what was drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import State
from tilewright.engine.transcript import Line
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted
from tilewright.records.jcloisterzone.located_json import Json, read_json
from tilewright.records.jcloisterzone.messages import COMMIT, PLACE, read_messages
from tilewright.records.jcloisterzone.names import names
from tilewright.records.jcloisterzone.playback import Playback, still_to_come
from tilewright.records.jcloisterzone.setup import GameSetup, Rules
from tilewright.records.names import can_be_written
from tilewright.records.writer import record_text

_MOST_LOST_TILES = 3  # that fitted nowhere, in one game
_MOST_TILES_NEVER_DRAWN = 20  # in a game that is over: some rules put tiles aside unseen
_MOST_EXCHANGES = 200


@dataclass(frozen=True)
class SavedGame:
    """`match` is the game where the save stops."""

    match: Match
    rules: Rules
    names: tuple[str, ...]

    def record(self) -> str:
        transcript = self.match.transcript()
        lines = transcript.lines
        scores = tuple(self.match.state.scores)
        if not self.match.finished and lines and lines[-1].scores not in (None, scores):
            lines = (*lines, Line((), None))  # the next turn has begun, and has brought points
        has_names = can_be_written(self.names, self.rules.program.actions)
        return record_text(replace(transcript, lines=lines, names=self.names if has_names else ()))


def read_save(path: Path, report: Report, next_tile: str | None = None) -> SavedGame:
    """`next_tile` is the one to draw after the last move, by the save's own id. Raises TilewrightError."""
    try:
        return _Importer(read_json(path, report), report, next_tile).saved_game()
    except TilewrightError as error:
        raise TilewrightError(dict.fromkeys([*report.problems, *error.problems])) from None


class _Importer:
    def __init__(self, save: Json, report: Report, next_tile: str | None) -> None:
        _check_is_a_game(save)
        self.report = report
        self.next_tile = next_tile
        self.names = _player_names(save.need("players"))
        self.players = len(self.names)
        self.setup = GameSetup(save.need("setup"), self.players, report)
        self.messages = read_messages(save.need("replay"))
        self.notes = notes.fields() if (notes := save.get("gameAnnotations")) else {}
        self.exchanges = 0

    def saved_game(self) -> SavedGame:
        playback = self._play_by({})
        for settings in self.setup.alternatives():
            if playback.fault:
                playback = max(playback, self._play_by(settings), key=_progress)
        if playback.lacks_a_draw and all(message.type != COMMIT for message in self.messages[playback.played :]):
            return self._without_last_move(playback)
        if playback.fault:
            raise playback.fault
        playback = self._with_lost_tiles(playback)
        return SavedGame(playback.match, playback.rules, self.names)

    def _without_last_move(self, playback: Playback) -> SavedGame:
        fault = "the save stops before the draw that this leads to, so the record stops before this"
        self.report.add(Code.NOT_IMPORTED, self.messages[playback.played].json.span, fault)
        self.messages = self.messages[: playback.played]
        return self.saved_game()

    def _play_by(self, settings: dict[str, str]) -> Playback:
        rules = self.setup.rules(settings | self._ending())
        order = self._order(rules)
        playback = Playback(rules, Machine(rules.program), self.players, self.messages, order).play()
        while playback.fault and (better := self._with_tiles_exchanged(playback)):
            playback = better
        return playback

    def _ending(self) -> dict[str, str]:
        """The adapter's settings for a game that is cut short, or that stops before a turn is confirmed."""
        settings = {}
        if "endTurn" in self.notes:
            settings["draw_limit"] = str(self.notes["endTurn"].number(0))
        landmarks = [message.type for message in self.messages if message.type in (PLACE, COMMIT)]
        if landmarks[-1:] == [PLACE]:
            settings["unconfirmed_tile"] = str(landmarks.count(PLACE))
        return settings

    def _order(self, rules: Rules) -> list[str]:
        forced = [rules.tile(id) for id in self.notes["drawOrder"].items()] if "drawOrder" in self.notes else []
        placed = [
            rules.tile(each.payload.need(each.meaning["tile"])) for each in self.messages if "tile" in each.meaning
        ]
        last = [rules.tile_ids[self.next_tile]] if self.next_tile else []
        return [*forced, *still_to_come([*placed, *last], forced)]

    def _again(self, playback: Playback, order: list[str]) -> Playback:
        return Playback(playback.rules, playback.match.machine, self.players, self.messages, order).play()

    def _with_tiles_exchanged(self, playback: Playback) -> Playback | None:
        """Where tiles are drawn together and shared out, they are not placed in the order drawn.

        A player then holds another tile than the one that the save places. So the wanted tile changes places, in the
        order of dealing, with each that is out, until the game gets further.
        """
        state = playback.match.state
        message = self.messages[min(playback.played, len(self.messages) - 1)]
        drawn = state.draws[names()["bag"]]
        out = len(drawn) - len(state.discards) - len(playback.before_tiles)
        if "tile" not in message.meaning or out < 2:
            return None
        wanted = playback.rules.tile(message.payload.need(message.meaning["tile"]))
        order = [*drawn, *still_to_come(playback.order, drawn)]
        recent = range(max(0, len(drawn) - 2 * self.players), len(drawn))
        nearby = range(recent.start, min(len(order), recent.stop + self.players))
        held = {id for place, ids in state.held["tile"].items() if _is_a_hand_of(state, place) for id in ids}
        for one, other in product(reversed(recent), nearby):
            if order[one] in held and order[one] != wanted == order[other] and self.exchanges < _MOST_EXCHANGES:
                self.exchanges += 1
                exchanged = order.copy()
                exchanged[one] = order[other]
                exchanged[other] = order[one]
                attempt = self._again(playback, exchanged)
                if _progress(attempt) > _progress(playback):
                    return attempt
        return None

    def _with_lost_tiles(self, playback: Playback) -> Playback:
        """A save does not list a tile that fitted nowhere. So a game that is over can seem to have tiles left.

        If each of those did fit nowhere at some turn, and the game is over without them, that is what happened.
        """
        drawn = playback.match.state.draws[names()["bag"]]
        placed = drawn[: len(playback.before_tiles) + len(playback.match.state.discards)]
        left = Counter(playback.match.state.setup.bag_contents[names()["bag"]]) - Counter(placed)
        if playback.match.finished or self.notes or left.total() > _MOST_TILES_NEVER_DRAWN:
            return playback
        order = list(placed)
        lost = list(islice(_misfits(playback.before_tiles, list(left.elements())), _MOST_LOST_TILES))
        for count, (position, id) in enumerate(lost, 1):
            order.insert(position, id)
            attempt = self._again(playback, order.copy())
            if attempt.fault is None and attempt.match.finished:
                fault = f"the game is taken to be over: the {counted(count, 'tile')} left once fitted nowhere"
                self.report.add(Code.NOT_IMPORTED, self.messages[-1].json.span, fault, "a save does not list discards")
                return attempt
        return playback


def _progress(playback: Playback) -> tuple[bool, int]:
    return playback.fault is None, playback.played


def _is_a_hand_of(state: State, place: tuple[object, ...]) -> bool:
    return state.decision is not None and place[-1] == state.decision.player


def _misfits(states: Sequence[State], ids: list[str]) -> Iterator[tuple[int, str]]:
    """Those of the tiles that once fitted nowhere, each with a draw at which that was so. The latest comes first."""
    for state in reversed(states):
        tiles = state.setup.program.tileset.tiles
        for id in ids.copy():
            places = product(tiles[id].faces.values(), state.board.frontier)
            if not any(state.board.fits(face, square) for face, square in places):
                ids.remove(id)
                yield len(state.draws[names()["bag"]]) - 1, id


def _check_is_a_game(save: Json) -> None:
    setup = save.get("setup") if isinstance(save.value, dict) else None
    if setup is None or setup.get("sets") is None:
        mend = "Tilewright reads the saved games of JCloisterZone 5 and later"
        save.refuse("this is not a saved game: it has no `setup` with `sets`", mend, Code.NOT_A_SAVE)
    if save.get("replay") is None:
        save.refuse("this is a saved set-up, with no game in it", "save a game that has begun", Code.NOT_A_SAVE)


def _player_names(players: Json) -> tuple[str, ...]:
    count = len(players.items())
    if count > limits.PLAYERS:
        players.refuse(f"{count} players is more than the limit of {limits.PLAYERS}", code=Code.LIMIT)
    if not count:
        players.refuse("this game has no players")
    return tuple(str(name.value) if (name := player.get("name")) else "" for player in players.items())
