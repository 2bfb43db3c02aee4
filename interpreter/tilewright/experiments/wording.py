"""An experiment's results in a board gamer's words, and as cells of a table."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tilewright.experiments.comparison import ComparedMeasure, Comparison, PairedResults
from tilewright.experiments.experiment import Experiment
from tilewright.experiments.fairness import seat_wins
from tilewright.experiments.measures import Measure, called
from tilewright.experiments.rows import tied_actions
from tilewright.experiments.statistics import Estimate
from tilewright.experiments.sweep import GridPoint, Nearest, Sweep
from tilewright.language.program import Program
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.simulation.figures import figure, rough_share, span
from tilewright.simulation.intervals import FEWEST_DEALS, share_interval
from tilewright.simulation.plain_words import (
    SEAT_RISK,
    about_the_bots,
    as_counted,
    capitalised,
    games_counted,
    plain_name,
    players_counted,
    points_counted,
    quoted,
    win_rates,
)
from tilewright.translation import N_, Catalogue, fill, listed, short_number

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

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
_ALL_DECIMALS = 9
_NO_DECIMAL = re.compile(r"[.,]0$")


class _Phrases(NamedTuple):
    """What a measure is called in a sentence, and what it means if it falls or rises."""

    name: str
    falls: str = ""
    rises: str = ""
    figures: str = N_("{b} of games against {a}")


_PHRASES = {
    "mean_score": _Phrases(
        N_("the mean score"), N_("players score less"), N_("players score more"), N_("{b} points against {a}")
    ),
    "first_seat_win_rate": _Phrases(
        N_("the first seat's wins"), N_("the first seat wins less often"), N_("the first seat wins more often")
    ),
    "winning_margin": _Phrases(
        N_("the winning margin"),
        N_("games are closer"),
        N_("games are won by more"),
        N_("a margin of {b} points against {a}"),
    ),
    "comebacks": _Phrases(N_("comebacks"), N_("comebacks are rarer"), N_("comebacks are more common")),
    "skill": _Phrases(
        N_("the reward for skill"),
        N_("skill counts for less"),
        N_("skill counts for more"),
        N_("a careful bot beats careless ones in {b} of games against {a}"),
    ),
}
_OF_THE_RULES = {
    "points": N_("what {name} pays"),
    "taken": N_("how often {name} is chosen"),
    "take_rate": N_("how often {name} is chosen when on offer"),
}


def _phrases(measure: Measure) -> _Phrases:
    if measure.name in _PHRASES:
        return _Phrases(*map(_, _PHRASES[measure.name]))
    if measure.is_primary:
        return _Phrases(
            _("how often {bot} wins", bot=measure.subject),
            _("{bot} wins less often", bot=measure.subject),
            _("{bot} wins more often", bot=measure.subject),
            _("{b} of games against {a}"),
        )
    kind = measure.name.partition(":")[0]
    if kind in _OF_THE_RULES:
        return _Phrases(_(_OF_THE_RULES[kind], name=plain_name(measure.subject)))
    return _Phrases(quoted(measure.label))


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
    text = short_number(shown, _ALL_DECIMALS)
    if measure.is_share:
        return ngettext("{n} game in 100", "{n} games in 100", as_counted(shown, _ALL_DECIMALS), n=text)
    return points_counted(shown, _ALL_DECIMALS) if measure.name in _PHRASES else text


def _rounded_up(value: float) -> float:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 1)
    return math.ceil(round(value / unit, 9)) * unit


def _for_players(players: int, sentences: Iterable[str], *, is_one_of_several: bool) -> list[str]:
    first, *rest = sentences
    heading = _("For {players}.", players=players_counted(players))
    return [f"{heading} {first}" if is_one_of_several else first, *rest]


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
    programs = [subject.program for subject in comparison.subjects]
    primary = [metric for metric in outcome.metrics.values() if metric.measure.is_primary]
    unused = {action: share for action, share in outcome.new_actions.items() if share < _HARDLY_USED}
    asked = [_advice(each) for each in outcome.metrics.values() if each.games_to_settle and each.is_asked_for]
    for position, finding in enumerate(_finding(each) for each in primary if each.significant):
        yield (
            f"{capitalised(finding)}."
            if position
            else _("With {rules}, {finding}.", rules=comparison.names[1], finding=finding)
        )
    yield from map(_about_a_change, _largest_changes(outcome))
    if idle := [plain_name(called(rule, programs)) for rule in outcome.idle_rules if rule not in unused]:
        yield _(
            "No points came from {rules} in any game. If that is a cost, the bots may have avoided it.",
            rules=listed(idle, "or"),
        )
    for action, share in unused.items():
        yield _about_an_unused_action(plain_name(called(action, programs)), share, comparison.experiment)
    if unused:
        yield from asked
    elif outcome.is_identical:
        yield ngettext(
            "In {n:,} deal, the two rules gave the very same results. No change came into play.",
            "In {n:,} deals, the two rules gave the very same results. No change came into play.",
            games,
        )
        most = share_interval(0, games)[1]
        rare = figure(_rounded_up(most), 0, is_share=True)
        yield _("A change that touches up to about {share} of deals could have been missed.", share=rare)
        yield from asked
    else:
        yield from _what_is_open([each for each in primary if not each.significant], games, advises=not asked)
        yield from asked
        yield _how_often_it_mattered(outcome, comparison)
    yield from _about_the_seats(outcome, comparison)
    yield from _about_weaker_bots(outcome)
    yield from _about_ties(outcome.tied_actions, programs)


def _finding(metric: ComparedMeasure) -> str:
    measure = metric.measure
    phrases = _phrases(measure)
    change = phrases.rises if (metric.difference or 0) > 0 else phrases.falls
    figures = fill(phrases.figures, {"a": number(measure, metric.a), "b": number(measure, metric.b)})
    return f"{change}: {figures}"


def _about_the_seats(outcome: PairedResults, comparison: Comparison) -> Iterator[str]:
    """If either side has an unfair seat, both sides' seats are told."""
    risk = SEAT_RISK / len(outcome.sides) / len(comparison.outcomes)
    sides = [seat_wins(side.games, risk) for side in outcome.sides]
    if not any(side.sentence for side in sides):
        return
    for name, side in zip(comparison.names, sides, strict=True):
        told = side.sentence or _(
            "No seat was found to be unfair. The seats win {rates}.", rates=win_rates(side.shares)
        )
        yield _("With {rules}, {finding}.", rules=name, finding=told[0].lower() + told[1:].removesuffix("."))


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
        figures = _("{b} against {a}", a=number(own.measure, weaker.a), b=number(own.measure, weaker.b))
        is_same_way = own.significant and weaker.significant and (weaker.difference > 0) == ((own.difference or 0) > 0)
        if _are_apart(own, weaker):
            if not is_same_way:
                finding = N_("With weaker bots, {name} moved otherwise: {figures}.")
            elif abs(weaker.difference) > abs(own.difference or 0):
                finding = N_("With weaker bots, {name} moved the same way, and further: {figures}.")
            else:
                finding = N_("With weaker bots, {name} moved the same way, but not as far: {figures}.")
            yield f"{_(finding, name=name, figures=figures)} {_('So it depends on how well people play.')}"
        elif is_same_way:
            agreed.append(name)
        elif own.significant:
            unclear.append(name)
        else:
            yield _("Only weaker bots showed a difference in {name}: {figures}.", name=name, figures=figures)
    if agreed:
        yield _("Weaker bots found the same for {names}.", names=listed(agreed))
    if unclear:
        yield _("Weaker bots showed no clear difference in {names}.", names=listed(unclear, "or"))
    if outcome.weaker and not any(each.significant for each in (*named, *_primary(outcome.weaker))):
        yield _("Weaker bots found no difference either.")


def _primary(metrics: Mapping[str, ComparedMeasure]) -> list[ComparedMeasure]:
    return [each for each in metrics.values() if each.measure.is_primary]


def _are_apart(one: ComparedMeasure, other: ComparedMeasure) -> bool:
    """Whether their intervals do not even touch."""
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return False
    return one.low > other.high or other.low > one.high


def _about_ties(actions: Sequence[str], programs: Sequence[Program]) -> Iterator[str]:
    if actions:
        yield _(
            "The bots mostly saw nothing to choose by when they took {names}, so a player may get more from it.",
            names=listed((plain_name(called(action, programs)) for action in actions), "or"),
        )


def _about_an_unused_action(name: str, share: float, experiment: Experiment) -> str:
    use = rough_share(share)
    if use[0].isdigit():
        use = _("only {share}", share=use)
    values = {"name": name, "share": use}
    if experiment.has_trained_bots:
        return _("The bots tried {name} as they learned, and then took it in {share} of the games.", **values)
    finding = _("The bots took {name} in {share} of the games, so this says little about it.", **values)
    return f"{finding} {_('Try --bots trained, which learn what pays later.')}"


def _how_often_it_mattered(outcome: PairedResults, comparison: Comparison) -> str:
    a, b = comparison.names
    in_a, in_b = outcome.mattered
    if min(in_a, in_b) == 1:
        return _("The change came into play in every game.")
    if min(in_a, in_b) > _NEARLY_ALL:
        return _("The change came into play in nearly every game.")
    values = {"a": a, "b": b, "in_a": rough_share(in_a), "in_b": rough_share(in_b)}
    if in_a > in_b + _HARDLY_MATTERED:  # a restriction shows only in the games that were played without it
        return _(
            "The change came into play in {in_b} of the games of {b}, and would have in {in_a} of those of {a}.",
            **values,
        )
    sentence = _("The change came into play in {in_b} of the games of {b}.", **values)
    is_rare = max(in_a, in_b) < _HARDLY_MATTERED
    return f"{sentence} {_('It is too rare to judge by averages.')}" if is_rare else sentence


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
    before = metric.a or 0
    after = metric.b or 0
    is_a_cost = before < 0 and after <= 0
    if is_a_cost:
        before = -before
        after = abs(after)
    then = _roughly(before)
    change = _("up from {before}", before=then) if after > before else _("down from {before}", before=then)
    values = {"name": plain_name(metric.measure.subject), "now": _roughly(after), "change": change}
    if is_a_cost:
        return _("{name} costs {now} points a game, {change}.", **values)
    if metric.measure.name.startswith("taken:"):
        return _("{name} is chosen {now} times a game, {change}.", **values)
    return _("{name} pays {now} points a game, {change}.", **values)


def _roughly(value: float) -> str:
    return _NO_DECIMAL.sub("", figure(value, 1 if abs(value) < _TWO_DECIMALS_BELOW else 0))


def _far_end(metric: ComparedMeasure) -> float:
    return max(abs(metric.low or 0), abs(metric.high or 0))


def _what_is_open(metrics: Sequence[ComparedMeasure], games: int, *, advises: bool) -> Iterator[str]:
    if games < FEWEST_DEALS:
        yield _("One game can show nothing. Play more with --games.")
        return
    bounded = []
    vague = []
    for metric in metrics:
        name = _phrases(metric.measure).name
        if games < _FEWEST_GAMES or (metric.measure.is_share and _far_end(metric) > _WIDEST_SHARE):
            vague.append(name)
        else:
            amount = _amount(metric.measure, _rounded_up(_far_end(metric)))
            bounded.append(_("{name}, to within {amount}", name=name, amount=amount))
    if len(bounded) > 1:
        bounded[-1] = _("or {last}", last=bounded[-1])
    if bounded:
        yield _("No difference was found in {measures}.", measures="; ".join(bounded))
    if vague:
        yield _("{games:,} games are too few to judge {names}.", games=games, names=listed(vague, "or"))
    if metrics and advises:
        yield _advice(max(metrics, key=lambda each: abs(each.difference or 0) / _far_end(each)))


def _advice(metric: ComparedMeasure) -> str:
    games = metric.games_to_settle or 0
    advice = _(
        "About {games:,} games would find a difference of {amount} in {name}, at least nine times in ten.",
        games=games,
        amount=_amount(metric.measure, metric.smallest or 0),
        name=_phrases(metric.measure).name,
    )
    return f"{advice} {_('That is more than one run can play.')}" if games > GAMES_IN_A_STUDY else advice


def metric_cells(metric: ComparedMeasure) -> list[str]:
    measure = metric.measure
    direction = _("more") if (metric.difference or 0) > 0 else _("less")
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
    sentences += _about_ties(tied_actions(point.results.games for point in sweep.points), [sweep.subject.program])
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
        where = _(
            "The seats are unfair at {unfair:,} of the {all:,} settings, and most at {setting}.",
            unfair=len(unfair),
            all=len(points),
            setting=worst,
        )
    elif len(points) > 1:
        where = _("The seats are unfair at {setting}.", setting=worst)
    yield f"{where} {judged[worst].sentence}".lstrip()


def _about_the_range(points: Sequence[GridPoint], sweep: Sweep) -> Iterator[str]:
    level = []
    for measure in (each for each in sweep.measures if each.is_primary and each.name in points[0].estimates):
        name = _phrases(measure).name
        if ends := sweep.extremes(measure, points):
            low, high = (
                _("{value} at {setting}", value=number(measure, end.estimates[measure.name].value), setting=end.name)
                for end in ends
            )
            yield _("{name}: from {low} to {high}.", name=capitalised(name), low=low, high=high)
        else:
            level.append(name)
    if level:
        yield _(
            "{games} for each setting did not show a difference in {names}. More games may.",
            games=games_counted(sweep.experiment.games),
            names=listed(level, "or"),
        )


def _about_the_nearest(nearest: Nearest, sweep: Sweep) -> str:
    measure = nearest.measure
    point = nearest.point
    fresh = nearest.fresh
    values = {
        "goal": number(measure, nearest.target.goal),
        "measure": _phrases(measure).name,
        "players": players_counted(point.players),
        "setting": point.name,
        "value": number(measure, point.estimates[measure.name].value),
        "fresh": number(measure, fresh.value),
        "range": interval(measure, fresh.low, fresh.high),
        "tolerance": _amount(measure, nearest.target.tolerance),
    }
    outcomes = {
        "confirmed": N_("That confirms the goal, to within {tolerance}."),
        "missed": N_("That misses the goal by more than {tolerance}."),
        "open": N_("That leaves open whether it is within {tolerance} of the goal. More --games may settle it."),
    }
    sentences = [
        _("Nearest to {goal} in {measure} for {players} is {setting}, with {value}.", **values)
        if len(sweep.nearest) > 1
        else _("Nearest to {goal} in {measure} is {setting}, with {value}.", **values),
        ngettext(
            "On {n:,} fresh deal it gave {fresh} ({range}).",
            "On {n:,} fresh deals it gave {fresh} ({range}).",
            nearest.fresh_games,
            **values,
        ),
        _(outcomes[nearest.outcome], **values),
    ]
    others = [each for each in sweep.points if each is not point and each.players == point.players]
    if as_good := sum(nearest.could_fit(each.estimates[measure.name]) for each in others):
        sentences.append(ngettext("{n:,} other setting could fit it.", "{n:,} other settings could fit it.", as_good))
    return " ".join(sentences)
