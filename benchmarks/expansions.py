"""Prints the figures for the expansions in docs/benchmarks.md. For `waiting`, nothing else should be running."""

import argparse
import json
import os
import re
import statistics
import tempfile
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import yaml
from run import ROOT, RUNS, Row, command, median_of, rate, simulation
from trained import simulation as trained_simulation
from trained import tally_of, wins

import tilewright
from tilewright.language.schema import PROSE_KEYS
from tilewright.records.files import open_program
from tilewright.simulation.tally import Tally

NAMES = "abbot traders dragon tower abbey bridges hills king river-2 siege phantom tunnel"
EXPANSIONS = [f"classic-{name}" for name in NAMES.split()]
EVERYTHING = [*EXPANSIONS, "classic-inns", "classic-river"]
STACK = "+".join(EVERYTHING)
GAMES_A_PAIR = 200
GAMES_TO_SEARCH = 20_000


def rule_lines(path: Path) -> int:
    """Those that hold something other than the title, the tiles, words for players and comments."""
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()

    def numbers(node: yaml.Node, left_out: frozenset[str]) -> set[int]:
        if isinstance(node, yaml.SequenceNode):
            return set().union(*(numbers(item, PROSE_KEYS) for item in node.value))
        if isinstance(node, yaml.MappingNode):
            kept = ((key, value) for key, value in node.value if key.value not in left_out)
            return set().union(*({key.start_mark.line} | numbers(value, PROSE_KEYS) for key, value in kept))
        return set(range(node.start_mark.line, node.end_mark.line + bool(node.end_mark.column)))

    found = numbers(yaml.compose(text), PROSE_KEYS | {"rulebook", "tiles"})
    return sum(not re.fullmatch(r"\s*(#.*)?", lines[number]) for number in found)


def lengths(_: argparse.Namespace) -> Iterator[Row]:
    counts = {name: rule_lines(ROOT / "rulebook" / f"{name}.yaml") for name in EXPANSIONS}
    for name, count in counts.items():
        yield f"Lines of rules in `{name}`", str(count), "100 at most"
    yield "Their median", f"{statistics.median(counts.values()):g}", "40 at most"


def speed(options: argparse.Namespace) -> Iterator[Row]:
    plain = simulation("classic")
    for name in options.rules:
        own = simulation(name)
        share = statistics.median(rate(own, 0.3) / rate(plain, 0.3) for _ in range(RUNS))
        yield f"Random `{name}` games a second, against `classic`", f"{share:.2f}", "0.25 or more"


def waiting(_: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.yaml")

        def after_an_edit(run: int) -> float:
            rule = f"rules:\n  new tip: {{when: after claim, do: player scores {run}}}"
            path.write_text(f"rulebook: Edited\nextends: {STACK}\n{rule}")
            return command(Path(folder), "simulate", path, "--games", 1)[0]

        yield "From an edit of the full stack to one game", f"{median_of(after_an_edit):.1f} s", "under 10 s"


def pairs(options: argparse.Namespace) -> Iterator[Row]:
    stacks = [*map("+".join, combinations(EVERYTHING, 2)), STACK]
    failing = [stack for stack in stacks if not plays_soundly(stack, options)]
    figure = "; ".join([f"{len(stacks) - len(failing)} of {len(stacks)}", *failing])
    yield f"Pairs, and the full stack, that `check` clean and play {GAMES_A_PAIR} games natively", figure, "all"


def plays_soundly(stack: str, options: argparse.Namespace) -> bool:
    if tilewright.check(stack).problems:
        return False
    result = tilewright.simulate(stack, games=GAMES_A_PAIR, bots="random", players=3, workers=options.workers).to_dict()
    return (result["games"], result["engine"], result["problems"]) == (GAMES_A_PAIR, "native", [])


def verifying(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name in [*options.rules, STACK] if options.rules == EXPANSIONS else options.rules:
            seconds, output = command(
                Path(folder), "verify", name, "--games", GAMES_TO_SEARCH, "--workers", options.workers, "--json"
            )
            result = json.loads(output)
            verdict = f"{len(result['failures'])} failures in {result['games']:,} games; {seconds:.0f} s"
            yield f"`verify {'the full stack' if name == STACK else name}`", verdict, "none"


def strength(options: argparse.Namespace) -> Iterator[Row]:
    known = open_program("classic").actions
    for name in options.rules:
        own = Tally()
        for seat, names in enumerate((["trained", "greedy"], ["greedy", "trained"])):
            tally = tally_of(trained_simulation(name, names, options, seat), options.games // 2, options)
            own.games += tally.games
            own.win_shares[0] += tally.win_shares[seat]
        tally = tally_of(trained_simulation(name, ["trained"] * 2, options), options.games // 2, options)
        taken = (
            f"`{action}` {tally.taken[action] / tally.games:.1f}" for action in tally.offered if action not in known
        )
        yield f"`trained` beats `greedy` at `{name}`", "; ".join([wins(own), *sorted(taken)]), "over 50%"


PARTS = {part.__name__: part for part in (lengths, speed, waiting, pairs, verifying, strength)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rules", nargs="+", default=EXPANSIONS, help="for speed, verifying and strength")
    parser.add_argument("--games", type=int, default=200, help="for each figure of strength")
    parser.add_argument("--seed", type=int, default=100, help="for those games")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    print("| Measure | Figure | Target |\n|---|---|---|")
    for row in (row for name in options.only for row in PARTS[name](options)):
        print(f"| {' | '.join(row)} |", flush=True)
