"""What `simulate` says of a tally, as plain data and as lines of text."""

from collections.abc import Iterator, Sequence
from typing import Any

from tilewright.bots.builtin import Bot
from tilewright.language.program import Program
from tilewright.simulation.figures import figure, span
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
    }


def tally_lines(fields: dict[str, Any]) -> Iterator[str]:
    seats = {f"p{number}  {seat['bot']}": seat for number, seat in enumerate(fields["seats"], 1)}
    width = max(map(len, ["points a game", *fields["points_by_rule"], *fields["actions"], *seats]))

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
