"""The findings in a board gamer's words."""

import math

from tilewright.balancing.draws import Draw
from tilewright.balancing.luck import Luck
from tilewright.balancing.merit import POINTS, Merit
from tilewright.balancing.restricted import NEVER_OFFERED, OVERUSED, UNDERUSED, OptionResult
from tilewright.balancing.seats import Seats
from tilewright.balancing.tension import Tension
from tilewright.simulation.figures import rough_share
from tilewright.simulation.plain_words import in_100, plain_name, seat_shares, seats_named

_WHOLE_FROM = 10


def amount(value: float, merit: Merit, *, upwards: bool = False) -> str:
    """Of merit, without its sign."""
    size = abs(value) if merit.unit == POINTS else 100 * abs(value)
    decimals = 0 if size >= _WHOLE_FROM else 1
    if upwards:
        size = math.ceil(size * 10**decimals) / 10**decimals
    text = f"{size:,.{decimals}f}".removesuffix(".0")
    ending = "" if text == "1" else "s"
    return f"{text} point{ending}" if merit.unit == POINTS else f"{text} win{ending} in 100"


def _turns(turns: float) -> str:
    return f"{turns:.1f}".removesuffix(".0")


def unfair_seats(seats: Seats) -> str:
    sentences = [seat_shares([seat.wins for seat in seats.each], [seat.advantage for seat in seats.each])]
    turns = [seat.turns for seat in seats.each]
    if seats.is_due_to_turns:
        middle = (min(turns) + max(turns)) / 2
        more = [seat for seat, own in enumerate(turns) if own > middle]
        most = sum(turns[seat] for seat in more) / len(more)
        fewest = (sum(turns) - most * len(more)) / (len(turns) - len(more))
        cause = "The main cause" if seats.is_mostly_due_to_turns else "One cause"
        gets = "gets" if len(more) == 1 else "get"
        rest = "the other" if len(turns) - len(more) == 1 else "the others"
        sentences.append(
            f"{cause} is unequal turns: {seats_named(more)} {gets} {_turns(most)} turns, and {rest} {_turns(fewest)}."
        )
    if paying := seats.paying_rule:
        gap = amount(paying.points, Merit(POINTS, has_rivals=True))
        how = "more" if paying.points > 0 else "less"
        sentences.append(
            f"Most of the gap in points comes from {plain_name(paying.rule)},"
            f" which pays {seats_named([paying.seat])} {gap} a game {how} than its rivals."
        )
    return " ".join(sentences)


def deciding_draw(draw: Draw, noun: str, merit: Merit) -> str:
    effect = "gains" if draw.worth.value > 0 else "loses"
    return (
        f"The {noun} “{draw.name}” decides games. Whoever draws it {effect} {amount(draw.worth.value, merit)},"
        " against an average draw."
    )


def _at_most(high: float, merit: Merit) -> str:
    return f"at most {amount(high, merit, upwards=True)}" if high > 0 else "nothing"


def useless_option(result: OptionResult, merit: Merit) -> str:
    name = plain_name(result.option.name)
    if result.verdict == NEVER_OFFERED:
        return f"{name} never comes up. No player had the chance to do it in any game."
    if result.verdict == OVERUSED:
        return (
            f"{name} does more harm than good. A player who never does it gains {amount(result.never.value, merit)}."
            " Either it is a trap, or it takes better play than the bots'."
        )
    if result.seems_useless:
        return (
            f"{name} seems to be of no use. No loss was found for a player who never does it, though one of"
            f" {_at_most(result.never.high, merit)} could have been missed."
        )
    use = f"take it at {rough_share(result.use)} of their chances" if result.use else "never take it"
    return (
        f"{name} is of no use. A player who never does it loses {_at_most(result.never.high, merit)}. The bots {use}."
    )


def dominant_option(result: OptionResult, merit: Merit) -> str:
    name = plain_name(result.option.name)
    if result.verdict == UNDERUSED:
        return (
            f"{name} may be no real choice. A player who does it at every chance gains"
            f" {amount(result.always.value, merit)} on the bots, which take it too seldom."
        )
    return (
        f"{name} is no real choice. A player who does it at every chance loses"
        f" {_at_most(result.always.high, merit)}, and one who never does loses {amount(result.never.value, merit)}."
    )


def much_luck(luck: Luck, merit: Merit) -> str:
    headline = "Luck decides the game." if luck.is_all_luck else "Luck goes far to decide the game."
    if not merit.has_rivals:
        return (
            f"{headline} Playing well does {'hardly' if luck.is_all_luck else 'little'} better than moving at random."
        )
    return (
        f"{headline} Against moves made at random, a good player wins {in_100(luck.against_random.value)}"
        f" games in 100, where chance alone gives {in_100(luck.by_chance)}."
    )


def runaway_leader(tension: Tension) -> str:
    assert tension.halfway_leader_wins is not None
    wins = f"Whoever leads at halfway wins {in_100(tension.halfway_leader_wins.value)} games in 100"
    grows = ", and a lead tends to grow" if tension.does_snowball else ""
    return f"The leader runs away with the game. {wins}{grows}."
