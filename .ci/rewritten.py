"""Holds the rules in .ci/rewritten to the games of those that they rewrite, and compares lengths: rewritten.py FOLDER.

The originals were written for the first release. The rewritten rules name some moves more simply, so for each move
this looks for one of theirs that leaves the same tiles, pieces and scores.
"""

import re
import sys
from collections import Counter
from operator import eq
from pathlib import Path

import tilewright
from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.state import Setup, State
from tilewright.records.files import open_program

sys.path.append(str(Path(__file__).resolve().parent.parent / "benchmarks"))
from expansions import rule_lines

REWRITTEN = Path(__file__).with_suffix("")
RENAMED = dict.fromkeys(("claim-abbot", "place-builder", "guard", "place-barn"), "deploy") | {
    "capture-guard": "capture"
}
TILE_SETS = {"08-abbot": "08-tiles", "13-dragon": "13-tiles", "14-tower": "14-tiles"}


def position(state: State) -> object:
    board = state.board
    pieces = Counter()
    for place, there in state.held["piece"].items():
        if place[0] == "feature":
            feature = board.features[place[1]]
            is_tower = feature.terrain == "foundation"  # the original stands its guards on the square
            place = ("square", feature.squares[0]) if is_tower else (feature.terrain, feature.squares)
        pieces.update((place, piece) for piece in there)
    return pieces, list(board.tiles), {square: set(needs) for square, needs in board.needs.items()}, state.scores


def squares_of(match: Match, choice: Choice, type: str) -> list[object]:
    arguments = match.machine.program.actions[choice.action].moves.arguments if choice.action else ()
    values = [value for value, argument in zip(choice.move, arguments, strict=True) if argument.type.name == type]
    return [match.state.board.spots[value].square for value in values] if type == "segment" else values


def follow(new: Match, old: Match, move: Choice) -> Match | None:
    """`old` has just made the move."""
    offered = [each for each in new.choices() if each.action == RENAMED.get(move.action, move.action)]
    offered.sort(key=lambda each: -sum(map(eq, each.move, move.move)))
    for choice in [move] if move in offered or move == DECLINE else offered:
        squares = squares_of(old, move, "square")[-1:]
        if squares and squares_of(new, choice, "segment") not in ([], squares):
            continue
        trial = new.copy()
        trial.take(choice)
        if position(trial.state) == position(old.state):
            return trial
    return None


def fault_in(game: Path) -> str | None:
    name = re.search(r"rules: \.\./(\S+)\.yaml", game.read_text(encoding="utf-8"))[1]
    tiles = f"+{game.parent.parent / TILE_SETS[name]}.yaml" if name in TILE_SETS else ""
    program = open_program(f"{REWRITTEN / name}.yaml{tiles}")
    played = tilewright.replay(game)._match
    setup = played.state.setup
    draws = {bag: listed for bag, listed in setup.dictated_draws.items() if bag in program.bags}
    old = Match(played.machine, Setup(setup.program, setup.players, setup.seed, setup.dictated_draws))
    new = Match(Machine(program), Setup(program, setup.players, setup.seed, draws))
    for answer in played.answers:
        move = next((each for each in old.choices() if each.action and old.text(each) == answer.text), DECLINE)
        old.take(move)
        new = follow(new, old, move)
        if new is None:
            return f"no move does what `{answer.text}` does"
    return None if old.ended(old.state).scores == new.ended(new.state).scores else "the final scores differ"


def main(released: Path) -> int:
    faults = {game: fault_in(game) for game in sorted(released.glob("games/*.yaml"))}
    for game, fault in faults.items():
        if fault:
            print(f"{game}: {fault}")
    originals = [path for path in released.glob("*.yaml") if not path.stem.endswith("tiles")]
    before, after = (sum(map(rule_lines, paths)) for paths in (originals, REWRITTEN.glob("*.yaml")))
    failed = sum(map(bool, faults.values()))
    print(f"{before} lines of rules rewritten in {after}; {len(faults)} games: {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
