"""An experiment's results in a board gamer's words, and as cells of a table."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tilewright.experiments.comparison import ComparedMeasure, Comparison, PairedResults
from tilewright.experiments.experiment import Experiment
from tilewright.experiments.fairness import seat_wins
from tilewright.experiments.measures import Measure
from tilewright.experiments.rows import tied_actions
from tilewright.experiments.statistics import Estimate
from tilewright.experiments.sweep import GridPoint, Nearest, Sweep
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.reading.words import counted, listed
from tilewright.simulation.figures import figure, rough_share, span
from tilewright.simulation.intervals import FEWEST_DEALS, share_interval
from tilewright.simulation.plain_words import SEAT_RISK, about_the_bots, plain_name, win_rates

# A new action that is taken in a smaller share of the games has not been tested.
_HARDLY_USED = 0.2
# Nor has a change that comes into play in a smaller share.
_HARDLY_MATTERED = 0.05
_NEARLY_ALL = 0.98
# An exploratory measure is named in the verdict if it has changed by so much of itself.
_LARGE_CHANGE = 1 / 3
_MOST_LEADS = 2
# With fewer games, or a wider interval for a share, finding no difference means nothing.
_FEWEST_GAMES = 20
_WIDEST_SHARE = 0.3
_TWO_DECIMALS_BELOW = 10


class _Phrases(NamedTuple):
    """What a measure is called in a sentence, and what it means if it falls or rises."""

    name: str
    falls: str = ""
    rises: str = ""
    figures: str = "{b} of games against {a}"


_PHRASES = {
    "mean_score": _Phrases("the mean score", "players score less", "players score more", "{b} points against {a}"),
    "first_seat_win_rate": _Phrases(
        "the first seat's wins", "the first seat wins less often", "the first seat wins more often"
    ),
    "winning_margin": _Phrases(
        "the winning margin", "games are closer", "games are won by more", "a margin of {b} points against {a}"
    ),
    "comebacks": _Phrases("comebacks", "comebacks are rarer", "comebacks are more common"),
    "skill": _Phrases(
        "the reward for skill",
        "skill counts for less",
        "skill counts for more",
        "a careful bot beats careless ones in {b} of games against {a}",
    ),
}
_OF_THE_RULES = {
    "points": "what {} pays",
    "taken": "how often {} is chosen",
    "take_rate": "how often {} is chosen when on offer",
}


def _phrases(measure: Measure) -> _Phrases:
    label = measure.label
    if measure.name in _PHRASES:
        return _PHRASES[measure.name]
    if measure.is_primary:
        return _Phrases(f"how often {label}", f"{label} less often", f"{label} more often")
    kind, _, name = measure.name.partition(":")
    return _Phrases(_OF_THE_RULES[kind].format(plain_name(name)) if kind in _OF_THE_RULES else f"“{label}”")


def _decimals(measure: Measure, *values: float) -> int:
    largest = max(map(abs, values))
    return 2 if not measure.is_share and 0 < largest < _TWO_DECIMALS_BELOW else 1


def number(measure: Measure, value: float | None, *, signed: bool = False) -> str:
    if value is None:
        return "-"
    return figure(value, _decimals(measure, value), is_share=measure.is_share, signed=signed)


def interval(measure: Measure, low: float | None, high: float | None, *, signed: bool = False) -> str:
    if low is None or high is None:
        return ""
    return span(low, high, _decimals(measure, low, high), is_share=measure.is_share, signed=signed)


def _amount(measure: Measure, value: float) -> str:
    shown = 100 * value if measure.is_share else value
    text = f"{shown:,.9f}".rstrip("0").rstrip(".")
    ending = "" if text == "1" else "s"
    if measure.is_share:
        return f"{text} game{ending} in 100"
    return f"{text} point{ending}" if measure.name in _PHRASES else text


def _rounded_up(value: float) -> float:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 1)
    return math.ceil(round(value / unit, 9)) * unit


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _for_players(players: int, sentences: Iterable[str], *, is_one_of_several: bool) -> list[str]:
    first, *rest = sentences
    return [f"For {counted(players, 'player')}. {first}" if is_one_of_several else first, *rest]


def _about_the_bots(experiment: Experiment) -> str:
    return about_the_bots(bot.name for bot in experiment.bots)


def verdict(comparison: Comparison) -> list[str]:
    sentences = []
    for outcome in comparison.outcomes:
        own = _sentences(outcome, comparison)
        sentences += _for_players(outcome.players, own, is_one_of_several=len(comparison.outcomes) > 1)
    return [*sentences, _about_the_bots(comparison.experiment)]


def _sentences(outcome: PairedResults, comparison: Comparison) -> Iterator[str]:
    games = comparison.experiment.games
    primary = [metric for metric in outcome.metrics.values() if metric.measure.is_primary]
    unused = {action: share for action, share in outcome.new_actions.items() if share < _HARDLY_USED}
    asked = [_advice(each) for each in outcome.metrics.values() if each.games_to_settle and each.is_asked_for]
    for position, finding in enumerate(_finding(each) for each in primary if each.significant):
        yield f"{_capitalised(finding)}." if position else f"With {comparison.names[1]}, {finding}."
    yield from map(_about_a_change, _largest_changes(outcome))
    if idle := [plain_name(rule) for rule in outcome.idle_rules if rule not in unused]:
        yield f"No points came from {listed(idle, 'or')} in any game. If that is a cost, the bots may have avoided it."
    for action, share in unused.items():
        yield _about_an_unused_action(action, share, comparison.experiment)
    if unused:
        yield from asked
    elif outcome.is_identical:
        yield f"In {counted(games, 'deal')}, the two rules gave the very same results. No change came into play."
        _, most = share_interval(0, games)
        rare = figure(_rounded_up(most), 0, is_share=True)
        yield f"A change that touches up to about {rare} of deals could have been missed."
        yield from asked
    else:
        yield from _what_is_open([each for each in primary if not each.significant], games, advises=not asked)
        yield from asked
        yield _how_often_it_mattered(outcome, comparison)
    yield from _about_the_seats(outcome, comparison)
    yield from _about_weaker_bots(outcome)
    yield from _about_ties(outcome.tied_actions)


def _finding(metric: ComparedMeasure) -> str:
    measure = metric.measure
    phrases = _phrases(measure)
    change = phrases.rises if (metric.difference or 0) > 0 else phrases.falls
    return f"{change}: {phrases.figures.format(a=number(measure, metric.a), b=number(measure, metric.b))}"


def _about_the_seats(outcome: PairedResults, comparison: Comparison) -> Iterator[str]:
    """If either side has an unfair seat, both sides' seats are told."""
    risk = SEAT_RISK / len(outcome.sides) / len(comparison.outcomes)
    sides = [seat_wins(side.games, risk) for side in outcome.sides]
    if not any(side.sentence for side in sides):
        return
    for name, side in zip(comparison.names, sides, strict=True):
        told = side.sentence or f"No seat was found to be unfair. The seats win {win_rates(side.shares)}."
        yield f"With {name}, {told[0].lower()}{told[1:]}"


def _about_weaker_bots(outcome: PairedResults) -> Iterator[str]:
    """Whether each finding, theirs or the trained bots', hangs on how well the game is played."""
    agreed = []
    unclear = []
    named = [each for each in outcome.metrics.values() if each.measure.is_primary] + _largest_changes(outcome)
    for own in named:
        weaker = outcome.weaker.get(own.measure.name)
        if weaker is None or weaker.difference is None or not (own.significant or weaker.significant):
            continue
        name = _phrases(own.measure).name
        figures = f"{number(own.measure, weaker.b)} against {number(own.measure, weaker.a)}"
        is_same_way = own.significant and weaker.significant and (weaker.difference > 0) == ((own.difference or 0) > 0)
        if _are_apart(own, weaker):
            how = "the same way, but not as far" if is_same_way else "otherwise"
            if is_same_way and abs(weaker.difference) > abs(own.difference or 0):
                how = "the same way, and further"
            yield f"With weaker bots, {name} moved {how}: {figures}. So it depends on how well people play."
        elif is_same_way:
            agreed.append(name)
        elif own.significant:
            unclear.append(name)
        else:
            yield f"Only weaker bots showed a difference in {name}: {figures}."
    if agreed:
        yield f"Weaker bots found the same for {listed(agreed)}."
    if unclear:
        yield f"Weaker bots showed no clear difference in {listed(unclear, 'or')}."
    if outcome.weaker and not any(each.significant for each in (*named, *_primary(outcome.weaker))):
        yield "Weaker bots found no difference either."


def _primary(metrics: Mapping[str, ComparedMeasure]) -> list[ComparedMeasure]:
    return [each for each in metrics.values() if each.measure.is_primary]


def _are_apart(one: ComparedMeasure, other: ComparedMeasure) -> bool:
    """Whether their intervals do not even touch."""
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return False
    return one.low > other.high or other.low > one.high


def _about_ties(actions: Sequence[str]) -> Iterator[str]:
    if actions:
        names = listed(map(plain_name, actions), "or")
        yield f"The bots mostly saw nothing to choose by when they took {names}, so a player may get more from it."


def _about_an_unused_action(action: str, share: float, experiment: Experiment) -> str:
    name = plain_name(action)
    use = rough_share(share)
    if use[0].isdigit():
        use = f"only {use}"
    if experiment.has_trained_bots:
        return f"The bots tried {name} as they learned, and then took it in {use} of the games."
    advice = "Try --bots trained, which learn what pays later."
    return f"The bots took {name} in {use} of the games, so this says little about it. {advice}"


def _how_often_it_mattered(outcome: PairedResults, comparison: Comparison) -> str:
    a, b = comparison.names
    in_a, in_b = outcome.mattered
    if min(in_a, in_b) == 1:
        return "The change came into play in every game."
    if min(in_a, in_b) > _NEARLY_ALL:
        return "The change came into play in nearly every game."
    sentence = f"The change came into play in {rough_share(in_b)} of the games of {b}"
    if in_a > in_b + _HARDLY_MATTERED:  # a restriction shows only in the games that were played without it
        sentence += f", and would have in {rough_share(in_a)} of those of {a}"
    if max(in_a, in_b) < _HARDLY_MATTERED:
        sentence += ". It is too rare to judge by averages"
    return f"{sentence}."


def _largest_changes(outcome: PairedResults) -> list[ComparedMeasure]:
    """Of the actions and rules that both sides have."""

    def change(metric: ComparedMeasure) -> float:
        return abs(metric.difference or 0) / max(abs(metric.a or 0), abs(metric.b or 0))

    found = [
        metric
        for name, metric in outcome.metrics.items()
        if name.startswith(("taken:", "points:")) and metric.significant and metric.a
    ]
    large = sorted((each for each in found if change(each) >= _LARGE_CHANGE), key=change, reverse=True)
    return large[:_MOST_LEADS]


def _about_a_change(metric: ComparedMeasure) -> str:
    """Of what a rule pays, or of how often an action is taken."""
    kind, _, name = metric.measure.name.partition(":")
    before = metric.a or 0
    after = metric.b or 0
    verb, unit = ("is chosen", "times") if kind == "taken" else ("pays", "points")
    if before < 0 and after <= 0:
        verb = "costs"
        before = -before
        after = abs(after)
    way = "up" if after > before else "down"
    return f"{plain_name(name)} {verb} {_roughly(after)} {unit} a game, {way} from {_roughly(before)}."


def _roughly(value: float) -> str:
    return figure(value, 1 if abs(value) < _TWO_DECIMALS_BELOW else 0).removesuffix(".0")


def _far_end(metric: ComparedMeasure) -> float:
    return max(abs(metric.low or 0), abs(metric.high or 0))


def _what_is_open(metrics: Sequence[ComparedMeasure], games: int, *, advises: bool) -> Iterator[str]:
    if games < FEWEST_DEALS:
        yield "One game can show nothing. Play more with --games."
        return
    bounded = []
    vague = []
    for metric in metrics:
        name = _phrases(metric.measure).name
        if games < _FEWEST_GAMES or (metric.measure.is_share and _far_end(metric) > _WIDEST_SHARE):
            vague.append(name)
        else:
            bounded.append(f"{name}, to within {_amount(metric.measure, _rounded_up(_far_end(metric)))}")
    if len(bounded) > 1:
        bounded[-1] = f"or {bounded[-1]}"
    if bounded:
        yield f"No difference was found in {'; '.join(bounded)}."
    if vague:
        yield f"{games:,} games are too few to judge {listed(vague, 'or')}."
    if metrics and advises:
        yield _advice(max(metrics, key=lambda each: abs(each.difference or 0) / _far_end(each)))


def _advice(metric: ComparedMeasure) -> str:
    games = metric.games_to_settle or 0
    what = f"a difference of {_amount(metric.measure, metric.smallest or 0)} in {_phrases(metric.measure).name}"
    advice = f"About {games:,} games would find {what}, at least nine times in ten."
    return f"{advice} That is more than one run can play." if games > GAMES_IN_A_STUDY else advice


def metric_cells(metric: ComparedMeasure) -> list[str]:
    measure = metric.measure
    direction = "more" if (metric.difference or 0) > 0 else "less"
    return [
        measure.label,
        number(measure, metric.a),
        number(measure, metric.b),
        number(measure, metric.difference, signed=True),
        interval(measure, metric.low, metric.high, signed=True),
        direction if metric.significant else "",
    ]


def estimate_cell(measure: Measure, estimate: Estimate | None) -> str:
    """Both ends are given, since an interval is often lopsided."""
    if estimate is None:
        return number(measure, None)
    ends = interval(measure, estimate.low, estimate.high).replace("%", "")
    value = number(measure, estimate.value)
    return f"{value} ({ends})" if ends else value


def sweep_verdict(sweep: Sweep) -> list[str]:
    sentences = [_about_the_nearest(each, sweep) for each in sweep.nearest]
    counts = sorted({point.players for point in sweep.points})
    for players in counts:
        points = [point for point in sweep.points if point.players == players]
        own = [*_about_the_range(points, sweep)] if len(points) > 1 else []
        own += _about_unfair_settings(points, sweep)
        if own:
            sentences += _for_players(players, own, is_one_of_several=len(counts) > 1)
    sentences += _about_ties(tied_actions(point.results.games for point in sweep.points))
    return [*sentences, _about_the_bots(sweep.experiment)]


def _about_unfair_settings(points: Sequence[GridPoint], sweep: Sweep) -> Iterator[str]:
    """Only the worst is told in full."""
    judged = {point.name: seat_wins(point.results.games, SEAT_RISK / len(sweep.points)) for point in points}
    unfair = [name for name, seats in judged.items() if seats.sentence]
    if not unfair:
        return
    worst = max(unfair, key=lambda name: judged[name].gap)
    where = ""
    if len(unfair) > 1:
        where = f"The seats are unfair at {len(unfair):,} of the {len(points):,} settings, and most at {worst}. "
    elif len(points) > 1:
        where = f"The seats are unfair at {worst}. "
    yield f"{where}{judged[worst].sentence}"


def _about_the_range(points: Sequence[GridPoint], sweep: Sweep) -> Iterator[str]:
    level = []
    for measure in (each for each in sweep.measures if each.is_primary and each.name in points[0].estimates):
        name = _phrases(measure).name
        if ends := sweep.extremes(measure, points):
            low, high = (f"{number(measure, end.estimates[measure.name].value)} at {end.name}" for end in ends)
            yield f"{_capitalised(name)}: from {low} to {high}."
        else:
            level.append(name)
    if level:
        games = counted(sweep.experiment.games, "game")
        yield f"{games} for each setting did not show a difference in {listed(level, 'or')}. More games may."


def _about_the_nearest(nearest: Nearest, sweep: Sweep) -> str:
    measure = nearest.measure
    point = nearest.point
    fresh = nearest.fresh
    goal = f"{number(measure, nearest.target.goal)} in {_phrases(measure).name}"
    if len(sweep.nearest) > 1:
        goal += f" for {counted(point.players, 'player')}"
    tolerance = _amount(measure, nearest.target.tolerance)
    outcomes = {
        "confirmed": f"That confirms the goal, to within {tolerance}.",
        "missed": f"That misses the goal by more than {tolerance}.",
        "open": f"That leaves open whether it is within {tolerance} of the goal. More --games may settle it.",
    }
    sentences = [
        f"Nearest to {goal} is {point.name}, with {number(measure, point.estimates[measure.name].value)}.",
        f"On {counted(nearest.fresh_games, 'fresh deal')} it gave {number(measure, fresh.value)}",
        f"({interval(measure, fresh.low, fresh.high)}).",
        outcomes[nearest.outcome],
    ]
    others = [each for each in sweep.points if each is not point and each.players == point.players]
    if as_good := sum(nearest.could_fit(each.estimates[measure.name]) for each in others):
        sentences.append(f"{counted(as_good, 'other setting')} could fit it.")
    return " ".join(sentences)
