"""What stands out in a study."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilewright.balancing import wording
from tilewright.balancing.merit import WINS, Figure
from tilewright.balancing.restricted import DOMINANT, USELESS
from tilewright.balancing.study import Study

SEAT = "seat"
TILE = "tile"
TOKEN = "token"
LUCK = "luck"
RUNAWAY = "runaway"
OF_AN_OPTION = (USELESS, DOMINANT)
DRAW_KINDS = {"tile": TILE, "symbol": TOKEN}

# A finding's weight is roughly the share of the result that its fault takes out of the players' hands.
_WEIGHT_OF_ALL_LUCK = 1.0
_WEIGHT_OF_MUCH_LUCK = 0.25  # below that of any draw that decides games, which would be its cause
_WEIGHT_OF_A_USELESS_OPTION = 0.1
_WEIGHTS_OF_A_DOMINANT_OPTION = (0.12, 0.6)


@dataclass(frozen=True)
class Answer:
    """To one question, which is a finding if it has a `message`. `unit` is that of the `effect`."""

    kind: str
    subject: str
    players: int
    effect: Figure
    unit: str
    weight: float = 0
    message: str = ""


def answers(study: Study) -> Iterator[Answer]:
    yield from _of_seats(study)
    yield from _of_draws(study)
    yield from _of_options(study)
    if luck := study.luck:
        message = wording.much_luck(luck, study.merit) if luck.counts_for_much else ""
        weight = _WEIGHT_OF_ALL_LUCK if luck.is_all_luck else _WEIGHT_OF_MUCH_LUCK
        effect = luck.against_random.moved(-luck.by_chance)
        yield Answer(LUCK, "skill", study.players, effect, WINS, weight, message)
    if (tension := study.tension) and (halfway := tension.halfway_leader_wins):
        message = wording.runaway_leader(tension) if tension.has_runaway_leader else ""
        weight = max(tension.snowball.value if tension.snowball else 0, halfway.value - 1 / 2)
        yield Answer(RUNAWAY, "leader", study.players, halfway, WINS, weight, message)


def _of_seats(study: Study) -> Iterator[Answer]:
    """The unfair ones share one message, and the favoured come first."""
    if study.seats is None:
        return
    advantages = [seat.advantage for seat in study.seats.each]
    weight = sum(abs(each.value) for each in advantages)
    for seat, advantage in sorted(enumerate(advantages, 1), key=lambda pair: -pair[1].value):
        message = wording.unfair_seats(study.seats, study.vocabulary) if advantage.is_clear else ""
        yield Answer(SEAT, f"p{seat}", study.players, advantage, WINS, weight, message)


def _of_draws(study: Study) -> Iterator[Answer]:
    for draw in study.draws:
        kind = DRAW_KINDS[draw.sort]
        message = wording.deciding_draw(draw, study.merit, study.vocabulary) if draw.decides_games else ""
        yield Answer(kind, draw.name, study.players, draw.worth, study.merit.unit, draw.sway, message)


def _of_options(study: Study) -> Iterator[Answer]:
    """Where a whole action is useless or dominant, the same of each of its kinds is no news."""
    merit = study.merit
    faults = {result.option.name: result.fault for result in study.options or ()}
    for result in study.options or ():
        option = result.option
        is_news = not option.kind or faults.get(option.action) != result.fault
        fault = result.fault if is_news else None
        message = wording.useless_option(result, merit, study.vocabulary) if fault == USELESS else ""
        yield Answer(
            USELESS, option.name, study.players, result.never, merit.unit, _WEIGHT_OF_A_USELESS_OPTION, message
        )
        message = wording.dominant_option(result, merit, study.vocabulary) if fault == DOMINANT else ""
        least, most = _WEIGHTS_OF_A_DOMINANT_OPTION
        worth = max(0.0, result.never.value) / merit.spread
        weight = least + (most - least) * worth / (1 + worth)
        yield Answer(DOMINANT, option.name, study.players, result.always, merit.unit, weight, message)
