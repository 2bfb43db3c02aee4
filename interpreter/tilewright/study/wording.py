"""A study's results in a board gamer's words, and as tables of text."""

import math
from collections.abc import Iterator, Sequence

from tilewright.reading.words import counted, listed
from tilewright.study.comparison import Comparison, Metric, Outcome
from tilewright.study.measures import Measure
from tilewright.study.playing import Study
from tilewright.study.statistics import Estimate
from tilewright.study.sweep import Pick, Sweep

# A new action that is taken in a smaller share of the games, or a change that matters in one, has not been tested.
_HARDLY_USED, _HARDLY_MATTERED = 0.2, 0.05
_NEARLY_ALL = 0.98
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
    return _PHRASES.get(measure.name) or (usual if measure.is_primary else (measure.label, "", ""))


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
        shares = f"in {_share(in_b)} of the games of {b}, and would have in {_share(in_a)} of those of {a}"
        yield f"The change came into play {shares}.{rare}"


def _what_is_open(metrics: Sequence[Metric], games: int) -> Iterator[str]:
    if games < 2:
        yield "One game can show nothing. Play more with --games."
        return
    bounds = [(metric, max(abs(metric.low or 0), abs(metric.high or 0))) for metric in metrics]
    parts = [
        _phrases(metric.measure)[0] + (f", to within {_size(metric.measure, bound)}" if bound else "")
        for metric, bound in bounds
    ]
    if parts:
        yield f"No difference was found in {'; '.join(parts[:-1])}{'; or ' * (len(parts) > 1)}{parts[-1]}."
    unsettled = [(abs(m.difference or 0) / bound, m) for m, bound in bounds if m.games_to_settle]
    if unsettled and not any(metric.is_asked_for for metric in metrics):
        yield _advice(max(unsettled, key=lambda pair: pair[0])[1])


def _advice(metric: Metric) -> str:
    size, what = _size(metric.measure, metric.smallest or 0), _phrases(metric.measure)[0]
    return f"To settle {what}, {metric.games_to_settle:,} games would find a difference of {size}, nine times in ten."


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
    sentences = [_about_the_pick(pick, sweep) for pick in sweep.picks]
    for measure in (each for each in sweep.measures if each.is_primary):
        cells = [cell for cell in sweep.cells if measure.name in cell.estimates]
        low, high = (pick(cells, key=lambda cell: cell.estimates[measure.name].value) for pick in (min, max))
        ends = [
            f"{number(measure, cell.estimates[measure.name].value)} at {cell.name}"
            + f" for {counted(cell.players, 'player')}" * (len({each.players for each in cells}) > 1)
            for cell in (low, high)
        ]
        what = _phrases(measure)[0]
        if measure.name in sweep.varying:
            sentences.append(f"{what[0].upper()}{what[1:]}: from {ends[0]} to {ends[1]}.")
    level = [_phrases(each)[0] for each in sweep.measures if each.is_primary and each.name not in sweep.varying]
    if level and len(sweep.cells) > 1:
        sentences.append(f"No difference beyond chance was found in {listed(level, 'or')}. The table has the margins.")
    return [*sentences, _about_the_bots(sweep.study)]


def _about_the_pick(pick: Pick, sweep: Sweep) -> str:
    measure, again, first = pick.measure, pick.again, pick.cell.estimates[pick.measure.name]
    players = f" for {counted(pick.cell.players, 'player')}" * (len(sweep.picks) > 1)
    outcome = "which fits the goal" if pick.is_confirmed else "which misses the goal"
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
