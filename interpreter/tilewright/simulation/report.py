"""What `simulate` says of a tally, as plain data and as lines of text."""

from collections.abc import Iterator, Sequence
from typing import Any

from tilewright.bots.builtin import Bot
from tilewright.language.program import Program
from tilewright.language.types import TRUTH
from tilewright.simulation.figures import figure, span
from tilewright.simulation.intervals import FEWEST_DEALS, Summary, mean_interval, share_interval
from tilewright.simulation.plain_words import SEAT_RISK, about_the_bots, seat_shares
from tilewright.simulation.tally import Tally

_COLUMN = 10
_INTERVAL = "(95% interval)"


def tally_fields(tally: Tally, bots: Sequence[Bot], program: Program) -> dict[str, Any]:
    seats = range(len(bots))
    points = {rule: [tally.rule_points[rule, seat] / tally.games for seat in seats] for rule, _ in tally.rule_points}
    most_first = sorted(points, key=lambda rule: (-sum(points[rule]), rule))
    return {
        "seats": [
            {
                "bot": bots[seat].name,
                "mean_score": tally.mean_score(seat),
                "score_interval": tally.score_interval(seat),
                "win_rate": tally.win_rate(seat),
                "win_interval": tally.win_interval(seat),
            }
            for seat in seats
        ],
        "points_by_rule": {rule: points[rule] for rule in most_first if any(points[rule])},
        "actions": {
            name: {"offered": tally.offered[name] / tally.games, "taken": tally.taken[name] / tally.games}
            for name in program.actions
        },
        "measures": {
            each.name: _measure_fields(tally.measure_summary(each.name), is_share=each.holds.body.type == TRUTH)
            for each in program.measures
        },
    }


def _measure_fields(seen: Summary, *, is_share: bool) -> dict[str, Any]:
    interval = None
    if is_share:
        interval = share_interval(seen.mean, seen.deals)
    elif seen.deals >= FEWEST_DEALS:
        interval = mean_interval(seen)
    return {"value": seen.mean, "interval": interval, "share": is_share}


def tally_verdict(tally: Tally, bots: Sequence[Bot]) -> list[str]:
    """It names an unfair seat. Where the bots differ, a seat's wins may be its bot's doing, so it is empty."""
    names = [bot.name for bot in bots]
    if len(names) == 1 or len(set(names)) > 1:
        return []
    wins = [tally.win_rate(seat) for seat in range(len(bots))]
    unfair = seat_shares(wins, tally.advantages(len(bots), SEAT_RISK))
    return [unfair, about_the_bots(names)] if unfair else []


def tally_lines(fields: dict[str, Any]) -> Iterator[str]:
    seats = {f"p{number}  {seat['bot']}": seat for number, seat in enumerate(fields["seats"], 1)}
    width = max(map(len, ["points a game", *fields["points_by_rule"], *fields["actions"], *fields["measures"], *seats]))

    def seat_row(label: str, score: str, scores: str, wins: str, rates: str) -> str:
        return f"{label:<{width}}  {score:>{_COLUMN}} {scores:<{2 * _COLUMN}} {wins:>8} {rates}"

    def row(label: str, cells: Sequence[str]) -> str:
        return f"{label:<{width}}  " + "".join(f" {cell:>{_COLUMN - 1}}" for cell in cells)

    yield seat_row("", "mean score", _INTERVAL, "win rate", _INTERVAL)
    for label, seat in seats.items():
        scores = f"({span(*seat['score_interval'])})" if seat["score_interval"] else ""
        low, high = seat["win_interval"]
        rates = f"({span(low, high, is_share=True)})"
        yield seat_row(label, figure(seat["mean_score"]), scores, figure(seat["win_rate"], is_share=True), rates)
    yield ""
    yield row("points a game", [f"p{number}" for number in range(1, len(seats) + 1)])
    for rule, points in fields["points_by_rule"].items():
        yield row(rule, [figure(each) for each in points])
    yield ""
    yield row("times a game", ["on offer", "taken"])
    for action, use in fields["actions"].items():
        yield row(action, [figure(use["offered"]), figure(use["taken"])])
    if fields["measures"]:
        yield ""
        yield f"{row('measures', ['a game'])} {_INTERVAL}"
    for name, measure in fields["measures"].items():
        is_share = measure["share"]
        ends = f" ({span(*measure['interval'], is_share=is_share)})" if measure["interval"] else ""
        yield row(name, [figure(measure["value"], is_share=is_share)]) + ends
