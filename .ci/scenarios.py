"""Holds both engines to JCloisterZone's own tests, in a folder that is not part of the project: scenarios.py FOLDER.

Each scenario is a saved game with assertions. It is imported, and its record is replayed on each engine.
Further arguments choose the scenarios whose paths hold one of them.
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.notation import FeatureName, find_feature
from tilewright.engine.state import Decision, Piece
from tilewright.reading.problems import Report, TilewrightError
from tilewright.records.jcloisterzone.importer import SavedGame, read_save
from tilewright.records.jcloisterzone.located_json import read_json
from tilewright.records.jcloisterzone.messages import Translator
from tilewright.records.jcloisterzone.names import names
from tilewright.records.reader import reread
from tilewright.records.replay import replay
from tilewright.simulation.engine_choice import start_match
from tilewright.tileset.geometry import ROTATIONS, parse_square

ENGINES = ("reference", "native")
# Assertions about JCloisterZone's interface, and not about the game, each with the reason.
INTERFACE = {
    "abbey-and-mayor/wagon-placement-confirmation.jcz": {
        "Player can't pass": "it waits for a click to confirm one wagon's move, where we ask about the next wagon",
    },
}

DEPLOYING = {"claim", "claim-big", "deploy", "add-phantom", "move-wagon", "raise-barn"}
ACTING = {"add-floor", "move-fairy", "put-fairy", "seduce", "recall-abbot", "dig-tunnel", "bridge", *DEPLOYING}
PHASES = {
    "TilePhase": {"place"},
    "ActionPhase": ACTING,
    "PhantomPhase": {"add-phantom"},
    "CommitActionPhase": {"confirm"},
    "BazaarPhase": {"auction", "pick", "bid", "buy", "sell"},
    "CastlePhase": {"fortify"},
    "DragonMovePhase": {"move-dragon"},
    "EscapePhase": {"escape"},
    "ShepherdPhase": {"grow-flock", "gather-flock"},
    "TowerCapturePhase": {"capture"},
    "WagonPhase": {"move-wagon"},
}
KINDS = {"SmallFollower": "meeple", "BigFollower": "big_meeple"}
OWN_KIND = {"claim": "meeple", "claim-big": "big_meeple", "add-phantom": "phantom", "move-wagon": "wagon"}
RETURNS = {"PRINCESS": "seduce", "SIEGE_ESCAPE": "escape", "ABBOT_RETURN": "recall-abbot"}
AWARDS = ("fairy", "castle", "garden", "monastery", "field", "city", "road")  # the first that its reason names
FIGURE = re.compile(r"\{(?:(\d+)\.(\w+)\.\d+,)?(\w+),([\w.]+),\[(-?\d+),(-?\d+)\]\}")


class Judge:
    """What our game offers where the scenario stops, in the terms of its assertions."""

    def __init__(self, saved: SavedGame, match: Match) -> None:
        self.saved = saved
        self.match = match
        self.state = match.state
        self.choices: list[Choice] = match.choices()
        # We ask for a few moves apart that JCloisterZone offers beside the others.
        while (decision := match.state.decision) and not decision.required and is_beside_others(decision):
            match.take(DECLINE)
            self.choices += match.choices()
        self.decision = match.state.decision
        self.offered = {choice.action for choice in self.choices} - {"ransom"}

    def fault(self, assertion: str) -> str | None:
        for pattern, compare in self.forms().items():
            if found := re.fullmatch(pattern, assertion.removesuffix(".")):
                ours, theirs = compare(*found.groups())
                return None if ours == theirs else f"we have {ours}, against {theirs}"
        return "no such assertion is known"

    def forms(self):
        return {
            r"P(\d) has (-?\d+) points?": lambda seat, points: (self.state.scores[int(seat)], int(points)),
            r"P(\d) scored (\S+) for (\d+) points?": self.award,
            r"P(\d) has (\w+) token with count (\d+)": self.supply,
            r"[Pp]hase is (\w+)": self.phase,
            r"Player (can|can't) pass": lambda can: (self.can_pass(), can == "can"),
            r"Undo is (?:not )?allowed": lambda: (None, None),
            r"Bazaar noAuction: (\w+)": lambda truth: ("pick" in self.offered, truth == "true"),
            r"Available action (\w+)(?: for (\S+))?": lambda action, what: (bool(self.options(action, what)), True),
            r"TilePlacement (\S+) options: (.*)": self.placements,
            r"(Meeple|ReturnMeeple|Tunnel|CaptureFollower)(?: token)? ?(\w*) options: (.*)": self.figures,
        }

    def award(self, seat, kind, points):
        """An award of 0 points leaves no event here."""
        mine = [event for event in self.state.events if event.player == int(seat) + 1]
        amounts = [event.points for event in mine if award_kind(event.why) == kind]
        return (int(points) if int(points) in (amounts or [0]) else amounts), int(points)

    def supply(self, seat, token, count):
        pieces = self.state.held["piece"].get(("player", int(seat)), ())
        return pieces.count(Piece(int(seat), names()["words"]["token"][token])), int(count)

    def phase(self, phase):
        if self.decision is None:
            return "GameOverPhase", phase
        offered = self.offered - {"confirm"} or self.offered
        return (phase if offered <= PHASES.get(phase, set()) else offered), phase

    def can_pass(self):
        return self.decision is not None and (
            not self.decision.required or bool(self.offered & {"dig-tunnel", "bridge"})
        )

    def placements(self, id, listed):
        theirs = {
            (square, int(rotation))
            for square, rotations in re.findall(r"\[(-?\d+,-?\d+)\] - \[([\d,]+)\]", listed)
            for rotation in rotations.split(",")
        }
        return self.options("TilePlacement", id), theirs

    def figures(self, action, what, listed):
        theirs = set()
        for owner, kind, feature, location, x, y in FIGURE.findall(listed):
            piece = f"{names()['words']['figure'][kind]}:p{int(owner) + 1}" if kind else None
            spot = self.spot(self.pointed_at({"position": [int(x), int(y)], "feature": feature, "location": location}))
            theirs.add((spot[0], None) if what == "Barn" else (*spot, piece))
        return self.options(action, what), theirs

    def pointed_at(self, pointer):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "pointer.json")
            file.write_text(json.dumps(pointer), encoding="utf-8")
            return Translator(self.saved.rules, self.state).segment(read_json(file, Report()))

    def spot(self, name):
        """A tile's part of a feature, as its square and the feature's number."""
        square, part, *ordinal = name.split(":")
        return square, find_feature(self.state, FeatureName(parse_square(square), part, *map(int, ordinal)))

    def options(self, action, what):
        return {option for choice in self.choices for option in self.as_options(choice, action, what)}

    def as_options(self, choice, action, what) -> Iterator[object]:
        ours = choice.action
        words = self.match.arguments(choice)
        if action == "TilePlacement" and ours == "place" and words[0] == self.saved.rules.tile_ids[what]:
            period = self.state.setup.program.tileset.tiles[words[0]].period
            yield from ((words[1], turn) for turn in ROTATIONS if turn % period == int(words[2]) % period)
        elif action == "Meeple" and what == "Barn" and ours == "raise-barn":
            yield str(choice.move[0]), None
        elif action == "Meeple" and ours in DEPLOYING and OWN_KIND.get(ours, words[0]) == KINDS.get(what, what.lower()):
            square, feature = self.spot(words[-1])
            yield str(list(self.state.board.tiles)[-1]) if ours.startswith("claim") else square, feature, None
        elif action == "Tunnel" and ours == "dig-tunnel" and words[0] == names()["words"]["token"][what]:
            yield *self.spot(words[1]), None
        elif (action, ours) in (("CaptureFollower", "capture"), ("ReturnMeeple", RETURNS.get(what))):
            yield *self.spot(words[0]), words[1] if len(words) > 1 else f"abbot:p{self.decision.player + 1}"
        elif action == "BazaarSelectTile" and ours in ("auction", "pick"):
            yield words[0]


def is_beside_others(decision: Decision) -> bool:
    return all(offer.action in names()["actions"]["never passed"] for offer in decision.offers)


def award_kind(why: str) -> str | None:
    subject = why.partition(": it borders")[0]
    return next((kind for kind in AWARDS if kind in subject), None)


def faults_of(path: Path, name: str) -> Iterator[str]:
    assertions = json.loads(path.read_text(encoding="utf-8"))["test"]["assertions"]
    named_tile = re.search(r"TilePlacement for (\S+)", " ".join(assertions))
    try:
        saved = read_save(path, Report(), named_tile and named_tile[1])
        record = reread(saved.record(), saved.rules.program)
        for engine in ENGINES:
            notices: list[str] = []
            outcome = replay(record, Report(), partial(start_match, tell=notices.append, natively=engine == "native"))
            yield from (f"{engine}: {notice}" for notice in notices if "reference engine" in notice)
            judge = Judge(saved, outcome.match)
            if list(outcome.scores) != judge.state.scores:
                yield f"{engine}: `replay` gives {outcome.scores}, and the save stops at {judge.state.scores}"
            for assertion in assertions:
                if assertion not in INTERFACE.get(name, ()) and (fault := judge.fault(assertion)):
                    yield f"{engine}: {assertion[:60]}: {fault}"
    except TilewrightError as error:
        yield "; ".join(f"line {problem.line}: {problem.message}" for problem in error.problems)


def main(folder: Path, chosen: list[str]) -> int:
    if not folder.is_dir():
        print(f"there is no {folder}, so no scenario is replayed")
        return 0
    paths = [path for path in sorted(folder.glob("*/*.jcz")) if any(part in str(path) for part in chosen or [""])]
    failed = 0
    for path in paths:
        name = path.relative_to(folder).as_posix()
        if faults := list(faults_of(path, name)):
            failed += 1
            print(name, *faults, sep="\n  ", flush=True)
    print(f"{len(paths)} scenarios: {failed} failed")
    return bool(failed or not paths)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
