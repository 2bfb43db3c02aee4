"""Prints the figures for the trained bot in docs/benchmarks.md. For `waiting`, nothing else should be running."""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import combinations, islice
from pathlib import Path

from run import HOUSE_RULES, WEIGHING, Row, command, rate

from tilewright.bots.builtin import built_in
from tilewright.experiments import comparison
from tilewright.experiments.experiment import Experiment
from tilewright.experiments.measures import measures_for
from tilewright.native.instance import NativeRules
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.records.files import open_program
from tilewright.records.subject import Subject
from tilewright.simulation.job import Simulation
from tilewright.simulation.tally import Tally
from tilewright.simulation.workers import WorkerPool
from tilewright.training.trainer import Trainer, with_model

RULES = Path(__file__).with_name("rules")
SEARCHER = "trained:30"
SEARCH_GAMES = 400
REPEATS = 20
SEEDS = 7  # which make 21 pairs


def simulation(rules: object, names: Sequence[str], options: argparse.Namespace, seed: int = 0) -> Simulation:
    """The model plays even if it would lose its contest with greedy."""
    program = open_program(str(rules))
    bots = list(map(built_in, names))
    if any(name.startswith("trained") for name in names):
        (model,) = Trainer(options.workers).models(program, len(bots), [0])
        bots = [with_model(bot, model) for bot in bots]
    return Simulation(program, bots, options.seed + seed, NativeRules(program))


def tally_of(games: Simulation, count: int, options: argparse.Namespace) -> Tally:
    tally = Tally()
    with closing(WorkerPool(options.workers)) as pool:
        for batch in pool.batches(games, range(count)):
            tally.add(batch)
    return tally


def challenge(
    rules: object, one: str, others: str, options: argparse.Namespace, games: int = 0, players: int = 2
) -> Tally:
    """One bot in each seat in turn. Its results are given as the first seat's."""
    own = Tally()
    for seat in range(players):
        names = [one if each == seat else others for each in range(players)]
        tally = tally_of(simulation(rules, names, options, seat), (games or options.games) // players, options)
        own.games += tally.games
        own.win_shares[0] += tally.win_shares[seat]
        own.points[0] += tally.points[seat]
    return own


def wins(tally: Tally, seat: int = 0) -> str:
    low, high = tally.win_interval(seat)
    return f"{tally.win_rate(seat):.1%} ({low:.0%} to {high:.0%})"


def strength(options: argparse.Namespace) -> Iterator[Row]:
    results = {rules: challenge(rules, "trained", "greedy", options) for rules in ("safari", "classic")}
    for rules, target in (("safari", 85), ("classic", 62)):
        yield f"`trained` beats `greedy` at `{rules}`", wins(results[rules]), f"{target}% or more"
    hinted, plain = (
        tally_of(simulation(rules, ["trained"] * 2, options), options.games, options)
        for rules in ("safari", RULES / "no-hint.yaml")
    )
    yield (
        "Its score without the `hint`, against with it",
        f"{sum(plain.points) / sum(hinted.points):.3f}",
        "0.97 or more",
    )
    five = challenge("safari", "trained", "greedy", options, players=5)
    yield "`trained` wins among four `greedy` bots at `safari`", wins(five), "20% or more"
    speed = rate(simulation("safari", ["trained"] * 2, options), 5)
    yield "`safari` games a second between `trained` bots", f"{speed:.0f}", "15 or more"


def house_rules(options: argparse.Namespace) -> Iterator[Row]:
    paths = [path for path in sorted(HOUSE_RULES.glob("*.yaml")) if path.stem != "cooperative"]
    results = {path.stem: challenge(path, "trained", "greedy", options) for path in paths}
    worst = min(results, key=lambda name: results[name].win_rate(0))
    what = f"`trained` beats `greedy` at the worst of {len(paths)} house rules (`{worst}`)"
    yield what, wins(results[worst]), "50% or more"


def search(options: argparse.Namespace) -> Iterator[Row]:
    for rules in ("classic", "safari"):
        own, other = (rate(simulation(rules, [name] * 2, options), 5) for name in (SEARCHER, "mcts:1000"))
        figure = (
            f"{wins(challenge(rules, SEARCHER, 'mcts:1000', options, SEARCH_GAMES))}, in {other / own:.2f} of the time"
        )
        yield f"`{SEARCHER}` beats `mcts:1000` at `{rules}`, in {SEARCH_GAMES} games", figure, "60% or more"


def traps(options: argparse.Namespace) -> Iterator[Row]:
    deals = tally_of(simulation(RULES / "sow-and-borrow.yaml", ["trained"] * 2, options), options.games, options)
    for action, what, target in (("sow", "pays later", "most"), ("borrow", "costs later", "few")):
        yield f"A deal that {what}: taken when on offer", f"{deals.taken[action] / deals.offered[action]:.0%}", target
    lowest = challenge(RULES / "lowest-wins.yaml", "trained", "random", options)
    yield "`trained` beats `random` where the lowest score wins", wins(lowest), "90% or more"
    with tempfile.TemporaryDirectory() as folder:
        hard = Path(folder, "hard.yaml")
        hard.write_text(f"rulebook: Hard\nextends: {HOUSE_RULES / 'cooperative.yaml'}\nparameters: {{target: 160}}")
        for rules, target in ((HOUSE_RULES / "cooperative.yaml", 60), (hard, 160)):
            tallies = [
                tally_of(simulation(rules, [name] * 2, options), options.games, options)
                for name in ("trained", "greedy")
            ]
            figure = " and ".join(f"{2 * tally.win_rate(0):.1%}" for tally in tallies)
            yield f"`cooperative` with a target of {target}: won by `trained`, and by `greedy`", figure, "more"
    named = (
        ("safari", "as it is"),
        (RULES / "park.yaml", "made to park"),
        (RULES / "value-tokens.yaml", "hinted to value tokens"),
    )
    for rules, what in named:
        tally = tally_of(simulation(rules, ["trained"] * 2, options), options.games, options)
        yield f"The first `trained` seat wins at `safari`, {what}", wins(tally), "alike"


def noise(options: argparse.Namespace) -> Iterator[Row]:
    """Each seed trains from nothing, so this also tries the noise of the first stages, which no interval counts."""
    subject = Subject.open(["safari"], [], Library(Report()))
    sides = []
    with closing(WorkerPool(options.workers)) as pool:
        for seed in range(SEEDS):
            trainer = Trainer(options.workers, seed=seed)
            experiment = Experiment([built_in("trained")], options.games, options.seed, pool=pool, trainer=trainer)
            sides.append(experiment.simulate(subject, None, 2))
    measures = measures_for([subject.program], [2], experiment)
    found = [comparison.compare_sides(pair, measures, measures, {}) for pair in islice(combinations(sides, 2), REPEATS)]
    for what, counts in (("a primary measure", lambda each: each.measure.is_primary), ("any measure", lambda _: True)):
        alarms = sum(any(each.significant and counts(each) for each in metrics.values()) for metrics in found)
        yield f"Two trainings of `safari` are said to differ in {what}", f"{alarms} of {REPEATS} times", "3 at most"


def waiting(_: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        one_game = "--bots", "trained", "--games", 1
        command(scratch, "simulate", "classic", "--games", 1, cache="bytecode only")
        started = time.perf_counter()
        peak = float(command(scratch, "simulate", "safari", *one_game, through=WEIGHING)[1])
        yield (
            "Training for `safari`, with nothing cached",
            f"{time.perf_counter() - started:.0f} s; {peak:.0f} MB",
            "under 60 s; 1 GB",
        )
        hand = HOUSE_RULES / "hand-of-three.yaml"
        yield (
            "Training for `hand-of-three` after that",
            f"{command(scratch, 'simulate', hand, *one_game)[0]:.0f} s",
            "under 20 s",
        )
        seconds = command(scratch, "compare", "safari", hand, cache="unused")[0]
        yield "`compare safari hand-of-three.yaml`, with nothing cached", f"{seconds:.0f} s", "under 150 s"


PARTS = {part.__name__: part for part in (strength, traps, noise, search, house_rules, waiting)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=100, help="for those games")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    chosen = parser.parse_args()
    print("| Measure | Figure | Target |\n|---|---|---|")
    for row in (row for name in chosen.only for row in PARTS[name](chosen)):
        print(f"| {' | '.join(row)} |", flush=True)
