"""Games in the studio. The page keeps a game as its rules, seed and moves, so a worker can be stopped at any time."""

from dataclasses import dataclass, field, replace
from http import HTTPStatus
from itertools import takewhile
from pathlib import Path

from tilewright.bots.builtin import Bot, any_thinks, built_in, native_seats
from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match, check_players
from tilewright.engine.randomness import Stream, stream
from tilewright.engine.state import Setup, State
from tilewright.engine.transcript import GameStopped
from tilewright.engine.typed_moves import choice_from
from tilewright.reading import limits
from tilewright.reading.documents import KINDS, RECORD, parse_document
from tilewright.reading.problems import Problem, Span, TilewrightError
from tilewright.reading.source import make_source
from tilewright.reading.words import counted
from tilewright.records.files import given_name
from tilewright.records.reader import BREAKS, read_record
from tilewright.records.replay import replay
from tilewright.records.subject import Subject
from tilewright.records.writer import record_text
from tilewright.simulation.engine_choice import compile_natively
from tilewright.studio.art import Art
from tilewright.studio.folder import RequestError
from tilewright.studio.request import Json, Request
from tilewright.studio.scene import Scene

HUMAN = "human"
_IDENTITY = ("rules", "set", "seats", "seed", "draws", "shows", "drafts")


@dataclass
class _OpenGame:
    """`moves` are the match's answers as the page wrote them. `stop` is a move that could not be made, and why."""

    identity: str
    subject: Subject
    stamps: list[object]
    bots: list[Bot | None]
    match: Match
    moves: list[str] = field(default_factory=list)
    stop: tuple[TilewrightError, State] | None = None

    def follow(self, moves: list[str]) -> None:
        shared = sum(takewhile(bool, map(str.__eq__, self.moves, moves)))
        self.stop = None
        if shared < len(self.moves):
            self.match.undo(len(self.moves) - shared)
            del self.moves[shared:]
        for text in moves[shared:]:
            try:
                choice = choice_from(text, self.match)
            except TilewrightError as error:
                self.stop = error, self.match.state
                return
            if not self.take(choice, text):
                return

    def take(self, choice: Choice, text: str) -> bool:
        state = self.match.state  # a fault leaves this as it found it, and the match goes back
        try:
            self.match.take(choice)
        except GameStopped as stopped:
            self.stop = stopped, state
            return False
        self.moves.append(text)
        return True

    def let_bots_play(self) -> list[str]:
        """To the end of this turn at most. Gives their moves."""
        match = self.match
        line = self.match.state.line
        made = []
        while (decision := match.state.decision) and (bot := self.bots[decision.player]) and match.state.line == line:
            try:
                choice = bot.choose(match, Stream(stream(match.state.setup.seed, f"move {len(self.moves)}")))
            except GameStopped as stopped:
                self.stop = stopped, match.state
                break
            made.append(match.text(choice))
            if not self.take(choice, made[-1]):
                break
        return made


_latest: list[_OpenGame] = []


def _stamps(subject: Subject) -> list[object]:
    found = (path.stat() for path in map(Path, subject.library.opened) if path.exists())
    return [(each.st_mtime_ns, each.st_size) for each in found]


def _open_game(request: Request) -> _OpenGame:
    """The latest is used again, unless its files have changed."""
    identity = repr([request.details.get(key) for key in _IDENTITY])
    if not _latest or _latest[0].identity != identity or _latest[0].stamps != _stamps(_latest[0].subject):
        subject = request.subject(request.texts("rules"), request.settings())
        try:
            bots: list[Bot | None] = [None if name == HUMAN else built_in(name) for name in request.texts("seats")]
        except ValueError as error:
            raise RequestError(400, str(error)) from None
        _latest[:] = [_OpenGame(identity, subject, _stamps(subject), bots, _started(request, subject, bots))]
    _latest[0].follow(request.texts("moves"))
    return _latest[0]


def _started(request: Request, subject: Subject, bots: list[Bot | None]) -> Match:
    program = subject.program
    seed = request.get("seed", str, "0")  # as text, since JavaScript's numbers are too short
    check_players(program, len(bots), Span("players"))
    if not (seed.isascii() and seed.isdecimal() and len(seed) <= 20 and int(seed) <= limits.LARGEST_SEED):
        raise RequestError(400, f"A deal is a number from 0 to {limits.LARGEST_SEED}.")
    draws = {
        bag: tuple((str(each), Span("draws")) for each in drawn)
        for bag, drawn in request.get("draws", dict, {}).items()
    }
    setup = Setup(
        program, len(bots), int(seed), draws, asks_every_claim=request.get("shows", str, "").startswith(BREAKS)
    )
    if any_thinks(bots) and (rules := compile_natively(program, len(bots), lambda _: None)):
        from tilewright.native.lockstep import Lockstep

        match = Lockstep(rules, setup, native_seats(bots), compares=False)
        match.checks_invariants = True
        match.check()
        return match
    return Match(Machine(program), setup)


def game(request: Request) -> Json:
    """The position after the moves, and with `bots` after the bots' next ones."""
    opened = _open_game(request)
    made = opened.let_bots_play() if request.get("bots", bool, False) and not opened.stop else []
    match = opened.match
    problems = list[Problem](opened.stop[0].problems if opened.stop else ())
    people = [seat for seat, bot in enumerate(opened.bots) if bot is None and not request.details.get("watching")]
    art = Art(match.machine.program.tileset, request.texts("known"))
    scene = Scene(match, opened.stop[1] if opened.stop else match.state, people, art, request, problems)
    return {
        **scene.fields(has_stopped=bool(opened.stop)),
        "made": made,
        "next": match.state.decision and match.state.decision.player,
        "deciders": [answer.decision.player for answer in match.answers],
        "problems": request.problems(problems),
        "art": art.definitions,
    }


def record(request: Request) -> Json:
    """A record's file or `text` as a game, with each of its decisions written out, as far as it can be played."""
    library = request.library()
    steps = list[tuple[str, int]]()
    if "text" in request.details:
        source = make_source("record", request.get("text", str), library.report)
        document = parse_document(source, request.folder.root / "record.yaml", library.report)
    else:
        document = library.open(given_name(request.path()), Path(), KINDS)
    if document.kind != RECORD:
        raise RequestError(400, "That is not a record.")
    read = read_record(document, library)

    moves_played = 0

    class NotingMatch(Match):
        def take(self, choice: Choice) -> None:
            nonlocal moves_played
            moves_played += choice.action is not None
            steps.append((self.text(choice), self.state.line))
            super().take(choice)

    try:
        replay(read, library.report, lambda setup: NotingMatch(Machine(setup.program), setup))
        problems = library.report.problems
    except TilewrightError as error:
        problems = error.problems
    files = (
        f"rulebook/{file}.yaml" if isinstance(file, str) else request.folder.id_of(file)
        for file in read.program.origin.files
    )
    moves_written = sum(move.action is not None for turn in read.turns for move in turn.moves)
    notes = {key: getattr(document.get(key), "value", None) for key in ("says", "shows")}
    return {
        "title": document.title,
        "says": notes["says"],
        "unplayed": moves_written - moves_played,
        "turns": [turn for _, turn in steps],
        "problems": request.problems(problems),
        "game": {
            "rules": list(files),
            "set": dict(read.program.origin.settings),
            "seats": [HUMAN] * read.players,
            "seed": str(read.seed),
            "draws": {bag: [thing for thing, _ in drawn] for bag, drawn in read.draws.items()},
            "moves": [text for text, _ in steps],
            "shows": notes["shows"],
        },
    }


def keep(request: Request) -> Json:
    """Saves the game, and says which files it needs. A `test` also expects the scores and winners as they stand."""
    opened = _open_game(request)
    path = request.folder.path_of(request.get("file", str), writing=True)
    match = opened.match
    stopped = opened.stop and opened.stop[0]
    # The move at which a rule fails is written, since it shows the failure.
    written = len(opened.moves) + isinstance(stopped, GameStopped)
    lost = max(0, len(request.texts("moves")) - written) + request.get("unplayed", int, 0)
    if lost and not request.get("may_cut", bool, False):
        fault = f"{counted(lost, 'move')} of this game cannot be played under these rules, and would be left out."
        raise RequestError(HTTPStatus.PRECONDITION_FAILED, fault)
    transcript = stopped.transcript if isinstance(stopped, GameStopped) else match.transcript()
    if request.get("test", bool, False) and not isinstance(stopped, GameStopped):
        is_mid_turn = bool(transcript.lines) and transcript.lines[-1].scores is None
        ending = match.ended(match.state if is_mid_turn or match.finished else match.state.at_last_line or match.state)
        transcript = replace(transcript, final=tuple(ending.scores), winners=tuple(seat + 1 for seat in ending.winners))
    transcript = replace(
        transcript, origin=replace(transcript.origin, title=request.get("title", str, "") or path.stem)
    )
    notes = {key: str(request.details[key]) for key in ("says", "shows") if request.details.get(key)}
    request.folder.save(
        request.get("file", str), record_text(transcript, path.parent, notes), request.details.get("version")
    )
    return {"needs": [id for file in opened.subject.library.opened if (id := request.folder.id_of(file))]}
