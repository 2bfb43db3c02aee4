"""A study's results in a board gamer's words, and as tables of text."""

import math
from collections.abc import Iterator, Sequence

from tilewright.experiments.comparison import Comparison, Metric, Outcome
from tilewright.experiments.measures import Measure
from tilewright.experiments.sampling import Study
from tilewright.experiments.statistics import Estimate
from tilewright.experiments.sweep import Cell, Pick, Sweep
from tilewright.reading.words import counted, listed

# A new action that is taken in a smaller share of the games, or a change that matters in one, has not been tested.
_HARDLY_USED, _HARDLY_MATTERED = 0.2, 0.05
_NEARLY_ALL, _MOST_LEADS = 0.98, 2
# With fewer games, or a wider interval for a share, finding no difference means nothing.
_FEWEST_GAMES, _WIDEST_SHARE = 20, 0.3
# For each primary measure: what it is called in a sentence; and what it means if it falls, and if it rises.
_PHRASES = {
    "mean_score": ("the mean score", "players score less", "players score more"),
    "first_seat_win_rate": (
        "the first seat's wins",
        "the first seat wins less often",
        "the first seat wins more often",
    ),
    "winning_margin": ("the winning margin", "games are closer", "games are won by more"),
    "comebacks": ("comebacks", "comebacks are rarer", "comebacks are more common"),
    "skill": ("the reward for skill", "skill counts for less", "skill counts for more"),
}
_FIGURES = {
    "mean_score": "{b} points against {a}",
    "winning_margin": "a margin of {b} points against {a}",
    "skill": "a careful bot beats careless ones in {b} of games against {a}",
}


def number(measure: Measure, value: float | None, *, signed: bool = False) -> str:
    if value is None:
        return "-"
    shown = 100 * value if measure.is_share else value
    digits = 1 if measure.is_share or abs(shown) >= 10 or not shown else 2
    return f"{shown:{'+' * (signed and bool(shown))},.{digits}f}" + "%" * measure.is_share


def _share(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}" if share else "none"


def _size(measure: Measure, value: float) -> str:
    """Rounded up to two digits."""
    shown = 100 * value if measure.is_share else value
    unit = 10.0 ** (math.floor(math.log10(shown)) - 1) if shown else 1
    text = f"{math.ceil(shown / unit - 1e-9) * unit:g}"
    if measure.is_share:
        return f"{text} {'game' if text == '1' else 'games'} in 100"
    return text + f" {'point' if text == '1' else 'points'}" * (measure.name in _FIGURES)


def _phrases(measure: Measure) -> tuple[str, str, str]:
    usual = f"how often {measure.label}", f"{measure.label} less often", f"{measure.label} more often"
    return _PHRASES.get(measure.name) or (usual if measure.is_primary else (f'"{measure.label}"', "", ""))


def _finding(metric: Metric) -> str:
    measure = metric.measure
    figures = _FIGURES.get(measure.name, "{b} of games against {a}")
    change = _phrases(measure)[1 + ((metric.difference or 0) > 0)]
    return f"{change}: {figures.format(a=number(measure, metric.a), b=number(measure, metric.b))}"


def _about_the_bots(study: Study) -> str:
    names = listed(dict.fromkeys(bot.name for bot in study.bots))
    return f"This holds for the {names} bots that played. People may play otherwise."


def verdict(comparison: Comparison) -> list[str]:
    sentences = []
    for outcome in comparison.outcomes:
        first, *rest = _sentences(outcome, comparison)
        sentences += [f"For {counted(outcome.players, 'player')}. " * (len(comparison.outcomes) > 1) + first, *rest]
    return [*sentences, _about_the_bots(comparison.study)]


def _sentences(outcome: Outcome, comparison: Comparison) -> Iterator[str]:
    (a, b), games = comparison.names, comparison.study.games
    primary = [metric for metric in outcome.metrics.values() if metric.measure.is_primary]
    unused = {action: share for action, share in outcome.new_actions.items() if share < _HARDLY_USED}
    for number, metric in enumerate(each for each in primary if each.significant):
        finding = _finding(metric)
        yield f"{finding[0].upper()}{finding[1:]}." if number else f"With {b}, {finding}."
    if leads := _largest_leads(outcome):
        yield f"Of the exploratory measures, these changed most: {'; '.join(leads)}."
    if idle := [f"`{rule}`" for rule in outcome.idle_rules if rule not in unused]:
        yield f"No points came from {listed(idle, 'or')} in any game. If that is a cost, the bots may have avoided it."
    for action, share in unused.items():
        use = f"in {'only ' * (share >= 0.01)}{_share(share)} of the games"
        searches = any(bot.name.startswith("mcts") for bot in comparison.study.bots)
        advice = (
            "Try more playouts, or play it yourself." if searches else "Try --bots mcts, which looks further ahead."
        )
        yield f"The bots took the action `{action}` {use}, so this says little about it. {advice}"
    if unused:
        return
    if outcome.is_identical:
        yield f"In {counted(games, 'deal')}, the two rules gave the very same results. No change came into play."
        return
    yield from _what_is_open([metric for metric in primary if not metric.significant], games)
    asked = [m for m in outcome.metrics.values() if m.games_to_settle and m.is_asked_for]
    yield from map(_advice, asked)
    in_a, in_b = outcome.mattered
    if min(in_a, in_b) > _NEARLY_ALL:
        yield f"The change came into play in {'nearly ' * (min(in_a, in_b) < 1)}every game."
    else:
        rare = " It is too rare to judge by averages." * (max(in_a, in_b) < _HARDLY_MATTERED)
        shares = f"in {_share(in_b)} of the games of {b}"
        # A restriction shows only in the games that were played without it.
        shares += f", and would have in {_share(in_a)} of those of {a}" * (in_a > in_b + _HARDLY_MATTERED)
        yield f"The change came into play {shares}.{rare}"


def _largest_leads(outcome: Outcome) -> list[str]:
    """Of the actions and rules that both sides have: those that changed by a third or more."""

    def change(metric: Metric) -> float:
        return abs(metric.difference or 0) / max(abs(metric.a or 0), abs(metric.b or 0), 1e-9)

    found = [
        m for name, m in outcome.metrics.items() if m.significant and m.a and name.startswith(("taken:", "points:"))
    ]
    largest = sorted((each for each in found if change(each) >= 1 / 3), key=change, reverse=True)[:_MOST_LEADS]
    return [f"{m.measure.label} ({number(m.measure, m.b)} against {number(m.measure, m.a)})" for m in largest]


def _what_is_open(metrics: Sequence[Metric], games: int) -> Iterator[str]:
    if games < 2:
        yield "One game can show nothing. Play more with --games."
        return
    bounds = [(metric, max(abs(metric.low or 0), abs(metric.high or 0))) for metric in metrics]
    vague = [m for m, bound in bounds if games < _FEWEST_GAMES or (m.measure.is_share and bound > _WIDEST_SHARE)]
    parts = [
        _phrases(metric.measure)[0] + (f", to within {_size(metric.measure, bound)}" if bound else "")
        for metric, bound in bounds
        if metric not in vague
    ]
    if parts:
        yield f"No difference was found in {'; '.join(parts[:-1])}{'; or ' * (len(parts) > 1)}{parts[-1]}."
    if vague:
        yield f"{games:,} games are too few to judge {listed((_phrases(each.measure)[0] for each in vague), 'or')}."
    unsettled = [(abs(m.difference or 0) / bound, m) for m, bound in bounds if m.games_to_settle]
    if unsettled and not any(metric.is_asked_for for metric in metrics):
        yield _advice(max(unsettled, key=lambda pair: pair[0])[1])


def _advice(metric: Metric) -> str:
    size, what = _size(metric.measure, metric.smallest or 0), _phrases(metric.measure)[0]
    return f"About {metric.games_to_settle:,} games would find a difference of {size} in {what}, nine times in ten."


def interval(measure: Measure, low: float | None, high: float | None, *, signed: bool = False) -> str:
    return "" if low is None else f"{number(measure, low, signed=signed)} to {number(measure, high, signed=signed)}"


def metric_cells(metric: Metric) -> list[str]:
    measure = metric.measure
    return [
        measure.label,
        *(number(measure, value) for value in (metric.a, metric.b)),
        number(measure, metric.difference, signed=True),
        interval(measure, metric.low, metric.high, signed=True),
        ("more" if (metric.difference or 0) > 0 else "less") * metric.significant,
    ]


def estimate_cell(measure: Measure, estimate: Estimate | None) -> str:
    if estimate is None or estimate.low is None or estimate.high is None:
        return number(measure, estimate.value if estimate else None)
    return f"{number(measure, estimate.value)} ±{number(measure, (estimate.high - estimate.low) / 2).rstrip('%')}"


def sweep_verdict(sweep: Sweep) -> list[str]:
    sentences, counts = [_about_the_pick(pick, sweep) for pick in sweep.picks], sorted({c.players for c in sweep.cells})
    for players in counts if len(sweep.cells) > len(counts) else ():
        first, *rest = _about_the_range([cell for cell in sweep.cells if cell.players == players], sweep)
        sentences += [f"For {counted(players, 'player')}. " * (len(counts) > 1) + first, *rest]
    return [*sentences, _about_the_bots(sweep.study)]


def _about_the_range(cells: Sequence[Cell], sweep: Sweep) -> Iterator[str]:
    level = []
    for measure in (each for each in sweep.measures if each.is_primary and each.name in cells[0].estimates):
        what, ends = _phrases(measure)[0], sweep.extremes(measure, cells)
        if ends:
            low, high = (f"{number(measure, cell.estimates[measure.name].value)} at {cell.name}" for cell in ends)
            yield f"{what[0].upper()}{what[1:]}: from {low} to {high}."
        else:
            level.append(what)
    if level:
        games = counted(sweep.study.games, "game")
        yield f"{games} for each setting did not show a difference in {listed(level, 'or')}. More games may."


def _about_the_pick(pick: Pick, sweep: Sweep) -> str:
    measure, again, first = pick.measure, pick.again, pick.cell.estimates[pick.measure.name]
    players = f" for {counted(pick.cell.players, 'player')}" * (len(sweep.picks) > 1)
    outcome = "which does not rule out the goal" if pick.is_confirmed else "which misses the goal"
    as_good = sum(
        cell is not pick.cell and cell.players == pick.cell.players and (e.low or 0) <= pick.goal <= (e.high or 0)
        for cell in sweep.cells
        if (e := cell.estimates.get(measure.name))
    )
    return (
        f"Nearest to {number(measure, pick.goal)} in {_phrases(measure)[0]}{players} is {pick.cell.name}, with "
        f"{number(measure, first.value)}. On {counted(sweep.study.games, 'fresh deal')} it gave "
        f"{number(measure, again.value)} ({interval(measure, again.low, again.high) or 'no interval'}), {outcome}."
    ) + f" {counted(as_good, 'other setting')} could fit it too." * bool(as_good)
