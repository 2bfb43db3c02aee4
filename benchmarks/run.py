"""Prints the figures of docs/benchmarks.md. Nothing else should be running."""

import argparse
import json
import os
import platform
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

from tilewright.bots.builtin import built_in
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.memory import OVER, GameMemory
from tilewright.native.search.explorer import Effort, Explorer, Style
from tilewright.reading.documents import RULEBOOK, builtin_files
from tilewright.records.files import open_program
from tilewright.simulation.job import Simulation
from tilewright.simulation.tally import Tally
from tilewright.simulation.workers import WorkerPool
from tilewright.verification.failure_search import failure_probes

ROOT = Path(__file__).resolve().parent.parent
HOUSE_RULES = ROOT / "examples" / "house-rules"
PARK = ROOT / "benchmarks" / "rules" / "park.yaml"
FLAWED = ROOT / "examples" / "flawed"
PLANTED = {
    "unfair-seat": "seat",
    "deciding-tile": "tile",
    "useless-action": "useless",
    "dominant-action": "dominant",
    "runaway-leader": "runaway",
    "pure-luck": "luck",
}
FAIR_RUNS = 20
RUNS = 5
# No single game shows these to a player.
UNSEEN_IN_PLAY = ("grand-slam", "round-the-camp")
Row = tuple[str, str, str]
# A child inherits its parent's peak memory, so it needs a small parent.
WEIGHING = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""
WATCHING = """([type, selector]) => {
  window.watched = new Promise((done) => addEventListener(type, ({ timeStamp }) => {
    const afterPaint = () => setTimeout(() => done(performance.now() - timeStamp));
    const look = () => (document.querySelector(selector) ? afterPaint() : requestAnimationFrame(look));
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def command(scratch: Path, *arguments: object, cache: str = "cache", through: str = "") -> tuple[float, str]:
    """A whole process, with bytecode as an install has it: its seconds and its output."""
    folders = {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode"), "TILEWRIGHT_CACHE": str(scratch / cache)}
    call = [
        *([sys.executable, "-c", through] if through else []),
        sys.executable,
        "-m",
        "tilewright",
        *map(str, arguments),
    ]
    environment, started = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **folders}, time.perf_counter()
    done = subprocess.run(call, capture_output=True, text=True, check=arguments[0] != "verify", env=environment)
    return time.perf_counter() - started, done.stdout


def median_of(measure: Callable[[int], float]) -> float:
    return statistics.median([measure(run) for run in range(RUNS + 1)][1:])


def simulation(rules: object, bots: str = "random,random", *, natively: bool = True, seed: int = 0) -> Simulation:
    program = open_program(str(rules))
    return Simulation(program, list(map(built_in, bots.split(","))), seed, NativeRules(program) if natively else None)


def rate(games: Simulation, seconds: float) -> float:
    """Games a second of this thread's processor time."""
    games.play(range(1))
    played, size, started = 0, 1, time.thread_time()
    while (spent := time.thread_time() - started) < seconds:
        played += games.play(range(played, played + size)).games
        size = max(1, played // 4)
    return played / spent


def large_set(scratch: Path) -> Path:
    """2,000 tiles in twenty shapes; 100 of them repeat another when turned."""
    species = ("elephant", "giraffe", "lion", "monkey", "zebra")
    trails = ("S", "W", "S-W", "S; trail W", "W to junction; trail S to junction")
    faces = product(("N", "N-E", "E", "N; bush E"), trails, species, species, range(1, 5))
    lines = (
        f"  t{number}: bush {bush} with {one}, {birds} birds; trail {trail} with {other}\n"
        for number, (bush, trail, one, other, birds) in enumerate(faces)
    )
    head = "tileset: Large\nterrains: {savanna: ground, bush: area, trail: path}\nstart:\n  0,0: bush N\n"
    path = scratch / "large.yaml"
    path.write_text(f"{head}symbols: [bird, {', '.join(species)}]\ntiles:\n{''.join(lines)}")
    return path


def checking(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    cases = ("`check safari`", "safari", 1), ("`check` on 2,000 tiles", large_set(scratch), 3)
    for what, name, target in cases:
        seconds = median_of(lambda _, name=name: command(scratch, "check", name)[0])
        yield what, f"{seconds:.2f} s", f"under {target} s"


def reference(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    tenfold = scratch / "tenfold.yaml"
    tenfold.write_text("rulebook: Tenfold\nextends: safari\nbags:\n  tiles: copies(10, inherited)\n")
    safari, classic, large = (rate(simulation(rules, natively=False), 5) for rules in ("safari", "classic", tenfold))
    yield "Reference engine, random `safari` games a second", f"{safari:.0f}", "10 or more"
    yield "Reference engine, random `classic` games a second", f"{classic:.0f}", ""
    yield (
        "Reference engine, a turn with ten Safari decks, against one",
        f"{safari / large / 10:.1f} times",
        "15 at most",
    )


def baseline_rate(baseline: str) -> float:
    output = subprocess.run(shlex.split(baseline), capture_output=True, text=True, check=True).stdout
    return float(re.search(r"[0-9.]+", output)[0])


def native(_: Path, options: argparse.Namespace) -> Iterator[Row]:
    games = {name: simulation(name) for name in ("classic", "safari")}
    rounds = [
        {name: rate(each, 1) for name, each in games.items()}
        | {"": options.baseline and baseline_rate(options.baseline)}
        for _ in range(RUNS)
    ]
    if options.baseline:
        yield "The baseline, games a second", f"{statistics.median(each[''] for each in rounds):,.0f}", ""
    for name, target in (("classic", "0.50"), ("safari", "0.35")):
        yield f"Random `{name}` games a second", f"{statistics.median(each[name] for each in rounds):,.0f}", ""
        if options.baseline:
            ratio = statistics.median(each[name] / each[""] for each in rounds)
            yield f"Random `{name}`, against the baseline", f"{ratio:.2f}", f"{target} or more"
    shares = {}
    for path in sorted(HOUSE_RULES.glob("*.yaml")):
        base = games["classic" if "extends: classic" in path.read_text(encoding="utf-8") else "safari"]
        shares[path.stem] = rate(simulation(path), 0.4) / rate(base, 0.4)
    slowest = min(shares, key=shares.__getitem__)
    yield f"The slowest house rule (`{slowest}`), against its base", f"{shares[slowest]:.2f}", "0.25 or more"
    for (rules, base), bot in product(((PARK, "safari"), ("classic-river", "classic")), ("random", "greedy")):
        own, plain = (simulation(each, f"{bot},{bot}") for each in (rules, base))
        share = statistics.median(rate(own, 0.6) / rate(plain, 0.6) for _ in range(RUNS))
        yield f"`{Path(rules).stem}` between `{bot}` bots, against its base", f"{share:.2f}", "0.40 or more"
    yield (
        "`safari` games a second between `greedy` bots",
        f"{rate(simulation('safari', 'greedy,greedy'), 5):.0f}",
        "50 or more",
    )


def waiting(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    def after_an_edit(run: int) -> float:
        path = scratch / "edited.yaml"
        path.write_text(
            f"rulebook: Edited\nextends: safari\nrules:\n  new tip: {{when: after dig, do: player scores {run}}}"
        )
        return command(scratch, "simulate", path, "--games", 1)[0]

    yield "From an edited rule to one simulated game", f"{median_of(after_an_edit):.1f} s", "under 3 s"
    first = median_of(lambda run: command(scratch, "simulate", "safari", "--games", 1, cache=f"empty{run}")[0])
    yield "The same with nothing cached, as after an install", f"{first:.1f} s", "under 60 s"


def scale(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    def run(games: int, workers: int, through: str = "") -> str:
        return command(
            scratch, "simulate", "classic", "--games", games, "--workers", workers, "--json", through=through
        )[1]

    def speed(workers: int) -> float:
        return json.loads(run(100_000 * workers, workers))["games_per_second"]

    run(10, 1)
    few, many = (float(run(games, 2, WEIGHING)) for games in (10_000, 1_000_000))
    yield (
        "Peak memory with two workers: 10,000 and 1,000,000 games",
        f"{few:.0f} and {many:.0f} MB",
        "alike; under 500 MB a worker",
    )
    speedup = statistics.median(speed(2) / speed(1) for _ in range(RUNS))
    yield "Two workers, against one", f"{speedup:.2f} times", "1.7 or more"


def strength(_: Path, options: argparse.Namespace) -> Iterator[Row]:
    for (strong, weak, target), rules in product(
        (("greedy", "random", 98), ("mcts:1000", "greedy", 65)), ("safari", "classic")
    ):
        wins, pool = Tally(), WorkerPool(os.cpu_count())
        for seat, bots in enumerate((f"{strong},{weak}", f"{weak},{strong}")):
            for batch in pool.batches(simulation(rules, bots, seed=options.seed + seat), range(options.games // 2)):
                wins.games += batch.games
                wins.win_shares[0] += batch.win_shares[seat]
        low, high = wins.win_interval(0)
        figure = f"{wins.win_rate(0):.1%} ({low:.0%} to {high:.0%})"
        yield f"`{strong}` beats `{weak}` at `{rules}`, in {wins.games} games", figure, f"{target}% or more"


def share_of_random_games(path: Path, games: int = 4000) -> float:
    """In which native code sees a failure, for the number of players at which that is likeliest."""
    program = open_program(str(path))
    rules, shares = NativeRules(program, probes=failure_probes(program)), []
    for players in program.players:
        explorer, stopped = Explorer(rules, players, seed=players), 0
        for _ in range(games):
            explorer.play_afresh(Style((1,) * (1 + len(program.actions))), Effort(1, 1))
            stopped += explorer.instances[0].game.get(GameMemory.status) != OVER
        shares.append(stopped / games)
    return max(shares)


def reviewing(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    """Greedy bots make many mistakes, and each one takes time to measure."""
    for rules in ("safari", "classic"):
        record = scratch / f"{rules}-to-review.yaml"
        command(scratch, "play", rules, "--bots", "greedy", "--seed", 3, "--record", record)
        command(scratch, "simulate", rules, "--bots", "trained", "--games", 1)
        before = os.times()
        seconds = command(scratch, "review", record, "--html", record.with_suffix(".html"))[0]
        after = os.times()
        used = after.children_user + after.children_system - before.children_user - before.children_system
        figure = f"{seconds:.0f} s; {used:.0f} s of processor time"
        yield f"`review` of a whole `{rules}` game, with its page, once trained", figure, "under 30 s"


def verifying(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    def verify(*arguments: object) -> tuple[float, dict]:
        with tempfile.TemporaryDirectory() as saved:
            seconds, output = command(scratch, "verify", *arguments, "--json", "--save", saved)
        return seconds, json.loads(output)

    for path in sorted((HOUSE_RULES.parent / "broken").glob("*.yaml")):
        wanted = re.search("finds: (.*)", path.read_text(encoding="utf-8"))[1]
        runs = [verify(path, "--seed", seed) for seed in range(RUNS)]
        found = [each for _, result in runs for each in result["failures"][:1] if each["property"] == wanted]
        turns = {each["turns"] for each in found} - {None}
        length = f"; at most {max(turns)} turns" if turns else ""
        rarity = f", {share_of_random_games(path):.2%} of random games" if path.stem not in UNSEEN_IN_PLAY else ""
        figure = f"{len(found)} of {RUNS} seeds; {max(seconds for seconds, _ in runs):.0f} s{length}"
        yield f"`verify` finds `{path.stem}`{rarity}", figure, "5 of 5; under 60 s"
    seconds, result = verify("safari", "--against", "safari-official")
    yield (
        "`verify safari --against safari-official`",
        f"{result['failures'][0]['turns']} turns; {seconds:.0f} s",
        "12 turns",
    )
    seconds, result = verify("safari", "--mutate")
    caught = "{caught} of {count}".format(**result["mutants"])
    yield "Mutants of `safari.yaml` that are caught", f"{caught}; {seconds:.0f} s", "90% or more"
    sound = [*builtin_files(RULEBOOK), *sorted(HOUSE_RULES.parent.glob("*-rules/*.yaml"))]
    runs = {Path(rules).stem: verify(rules) for rules in sound}
    failed = [name for name, (_, result) in runs.items() if result["problems"]]
    figure = f"{len(runs) - len(failed)} of {len(runs)} {' '.join(failed)}".strip()
    slowest = max(seconds for seconds, _ in runs.values())
    yield "Built-in games and example house rules that pass", f"{figure}; {slowest:.0f} s at most", "all"


def comparing(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    seconds = command(
        scratch, "compare", "safari", HOUSE_RULES / "hand-of-three.yaml", "--bots=greedy", cache="unused"
    )[0]
    yield (
        "`compare safari hand-of-three.yaml --bots greedy`, 1,000 games a side, with nothing cached",
        f"{seconds:.0f} s",
        "under 60 s",
    )


def balancing(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    seconds = command(scratch, "balance", "safari", "--players", 2, cache="unused-by-balance")[0]
    yield "`balance safari --players 2`, with nothing cached", f"{seconds:.0f} s", "under 240 s"

    def kinds_found(path: Path, *options: object) -> list[str]:
        findings = json.loads(command(scratch, "balance", path, "--players", 2, "--json", *options)[1])["findings"]
        return [finding["kind"] for finding in findings]

    for name, kind in PLANTED.items():
        found = sum(kinds_found(FLAWED / f"{name}.yaml", "--seed", seed)[:1] == [kind] for seed in range(RUNS))
        yield f"`balance` names `{name}` first", f"{found} of {RUNS} seeds", "5 of 5"
    runs = [kinds_found(FLAWED / "pure-luck.yaml", "--seed", seed) for seed in range(FAIR_RUNS)]
    alarms = sum("seat" in kinds or "tile" in kinds for kinds in runs)
    yield "`balance` finds an unfair seat or tile in a fair game", f"{alarms} of {FAIR_RUNS} runs", "3 at most"


def studio(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    """Timed in the page: from the event to the frame that shows its result."""
    sys.path.insert(0, str(ROOT / "tests"))
    import browsing

    def timed(page: object, event: str, condition: str, act: Callable[[], None]) -> float:
        page.evaluate(WATCHING, [event, condition])
        act()
        return page.evaluate("window.watched")

    def figure(times: list[float]) -> str:
        return f"{statistics.median(times):.0f} ms; at most {max(times):.0f}"

    (scratch / "studio").mkdir()
    (scratch / "studio" / "mine.yaml").write_text("rulebook: Mine\nextends: safari\nparameters:\n  meeples: 6")
    with browsing.studio(scratch / "studio") as address, browsing.chromium() as browser:
        page = browser.new_page(viewport={"width": 1360, "height": 820})
        page.goto(address)
        page.get_by_title("my/mine.yaml").click()
        page.wait_for_timeout(3000)
        page.locator(".cm-content").click()
        page.keyboard.press("Control+End")
        times = []
        for key, shown in [("+", ".cm-lint-marker-error"), ("Backspace", ".fine")] * 10:
            times.append(timed(page, "keydown", shown, partial(page.keyboard.press, key)))
            page.wait_for_timeout(400)
        yield "Studio: from the last key to the diagnostics", figure(times), "300 ms"
        browsing.press(page, "Play it")
        browsing.start_game(page, "rulebook/safari.yaml")
        browsing.click_through(
            page, lambda names: "Pass" if "Pass" in names else names[0], lambda: page.locator(".seam").count() == 70
        )
        times = []
        while len(times) < 20:
            found = browsing.choices(page)
            if lay := next((name for name in found if name.startswith("Lay it")), None):
                times.append(
                    timed(
                        page, "click", "#play .table g:nth-child(71) > .seam", partial(browsing.click, page, found[lay])
                    )
                )
                browsing.choices(page)
                browsing.press(page, "Undo")
                page.wait_for_timeout(300)
            else:
                browsing.click(page, found.get("Pass") or list(found.values())[len(times) % len(found)])
        yield "Studio: from a click to the 71st square drawn", figure(times), "100 ms"


PARTS = {
    part.__name__: part
    for part in (
        checking,
        reference,
        native,
        waiting,
        scale,
        strength,
        reviewing,
        verifying,
        comparing,
        balancing,
        studio,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="COMMAND", help="a program whose output starts with its games a second")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=200, help="for each figure of strength")
    parser.add_argument("--seed", type=int, default=100, help="for those games")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Figure | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for row in (row for name in options.only for row in PARTS[name](Path(folder), options)):
            print(f"| {' | '.join(row)} |", flush=True)
