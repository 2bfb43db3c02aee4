"""The findings in a board gamer's words."""

import math

from tilewright.balancing.draws import Draw
from tilewright.balancing.luck import Luck
from tilewright.balancing.merit import POINTS, Merit
from tilewright.balancing.restricted import NEVER_OFFERED, OVERUSED, UNDERUSED, OptionResult
from tilewright.balancing.seats import Seats
from tilewright.balancing.tension import Tension
from tilewright.language.vocabulary import Vocabulary
from tilewright.simulation.figures import rough_share
from tilewright.simulation.plain_words import as_counted, in_100, plain_name, points_counted, seat_shares, seats_named
from tilewright.translation import N_, Catalogue, short_number

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

_WHOLE_FROM = 10


def amount(value: float, merit: Merit, *, upwards: bool = False) -> str:
    """Of merit, without its sign."""
    size = abs(value) if merit.unit == POINTS else 100 * abs(value)
    decimals = 0 if size >= _WHOLE_FROM else 1
    if upwards:
        size = math.ceil(size * 10**decimals) / 10**decimals
    if merit.unit == POINTS:
        return points_counted(size, decimals)
    return ngettext("{n} win in 100", "{n} wins in 100", as_counted(size, decimals), n=short_number(size, decimals))


def unfair_seats(seats: Seats, vocabulary: Vocabulary) -> str:
    sentences = [seat_shares([seat.wins for seat in seats.each], [seat.advantage for seat in seats.each])]
    if seats.is_due_to_turns:
        sentences.append(_unequal_turns(seats))
    if paying := seats.paying_rule:
        if paying.points > 0:
            cause = N_(
                "Most of the gap in points comes from {rule}, which pays {seat} {gap} a game more than its rivals."
            )
        else:
            cause = N_(
                "Most of the gap in points comes from {rule}, which pays {seat} {gap} a game less than its rivals."
            )
        rule = plain_name(vocabulary.called(paying.rule))
        gap = amount(paying.points, Merit(POINTS, has_rivals=True))
        sentences.append(_(cause, rule=rule, seat=seats_named([paying.seat]), gap=gap))
    return " ".join(sentences)


def _unequal_turns(seats: Seats) -> str:
    turns = [seat.turns for seat in seats.each]
    middle = (min(turns) + max(turns)) / 2
    more = [seat for seat, own in enumerate(turns) if own > middle]
    others = len(turns) - len(more)
    most = sum(turns[seat] for seat in more) / len(more)
    fewest = (sum(turns) - most * len(more)) / others
    figures = ngettext(
        "{seats} gets {most} turns, and {rest}",
        "{seats} get {most} turns, and {rest}",
        len(more),
        seats=seats_named(more),
        most=short_number(most, 1),
        rest=ngettext("the other {turns}", "the others {turns}", others, turns=short_number(fewest, 1)),
    )
    if seats.is_mostly_due_to_turns:
        return _("The main cause is unequal turns: {figures}.", figures=figures)
    return _("One cause is unequal turns: {figures}.", figures=figures)


def deciding_draw(draw: Draw, merit: Merit, vocabulary: Vocabulary) -> str:
    if draw.sort == "tile":
        finding = _("The tile “{name}” decides games.", name=draw.name)
    else:
        finding = _("The token “{name}” decides games.", name=vocabulary.called(draw.name))
    worth = amount(draw.worth.value, merit)
    if draw.worth.value > 0:
        return f"{finding} {_('Whoever draws it gains {amount}, against an average draw.', amount=worth)}"
    return f"{finding} {_('Whoever draws it loses {amount}, against an average draw.', amount=worth)}"


def _at_most(high: float, merit: Merit) -> str:
    return _("at most {amount}", amount=amount(high, merit, upwards=True)) if high > 0 else _("nothing")


def useless_option(result: OptionResult, merit: Merit, vocabulary: Vocabulary) -> str:
    name = plain_name(vocabulary.called(result.option.name))
    if result.verdict == NEVER_OFFERED:
        return _("{name} never comes up. No player had the chance to do it in any game.", name=name)
    if result.verdict == OVERUSED:
        return _(
            "{name} does more harm than good. A player who never does it gains {amount}."
            " Either it is a trap, or it takes better play than the bots'.",
            name=name,
            amount=amount(result.never.value, merit),
        )
    loss = _at_most(result.never.high, merit)
    if result.seems_useless:
        return _(
            "{name} seems to be of no use. No loss was found for a player who never does it, though one of"
            " {loss} could have been missed.",
            name=name,
            loss=loss,
        )
    finding = _("{name} is of no use. A player who never does it loses {loss}.", name=name, loss=loss)
    if result.use:
        return f"{finding} {_('The bots take it at {share} of their chances.', share=rough_share(result.use))}"
    return f"{finding} {_('The bots never take it.')}"


def dominant_option(result: OptionResult, merit: Merit, vocabulary: Vocabulary) -> str:
    name = plain_name(vocabulary.called(result.option.name))
    if result.verdict == UNDERUSED:
        return _(
            "{name} may be no real choice. A player who does it at every chance gains"
            " {amount} on the bots, which take it too seldom.",
            name=name,
            amount=amount(result.always.value, merit),
        )
    return _(
        "{name} is no real choice. A player who does it at every chance loses"
        " {loss}, and one who never does loses {amount}.",
        name=name,
        loss=_at_most(result.always.high, merit),
        amount=amount(result.never.value, merit),
    )


def much_luck(luck: Luck, merit: Merit) -> str:
    headline = _("Luck decides the game.") if luck.is_all_luck else _("Luck goes far to decide the game.")
    if merit.has_rivals:
        evidence = _(
            "Against moves made at random, a good player wins {wins} games in 100, where chance alone gives {fair}.",
            wins=in_100(luck.against_random.value),
            fair=in_100(luck.by_chance),
        )
    elif luck.is_all_luck:
        evidence = _("Playing well does hardly better than moving at random.")
    else:
        evidence = _("Playing well does little better than moving at random.")
    return f"{headline} {evidence}"


def runaway_leader(tension: Tension) -> str:
    assert tension.halfway_leader_wins is not None
    wins = in_100(tension.halfway_leader_wins.value)
    if tension.does_snowball:
        evidence = _("Whoever leads at halfway wins {wins} games in 100, and a lead tends to grow.", wins=wins)
    else:
        evidence = _("Whoever leads at halfway wins {wins} games in 100.", wins=wins)
    return f"{_('The leader runs away with the game.')} {evidence}"
