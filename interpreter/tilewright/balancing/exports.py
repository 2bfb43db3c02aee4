"""A balance report as sentences, as tables, as JSON and as text for a terminal."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tilewright.balancing import wording
from tilewright.balancing.findings import DRAW_KINDS
from tilewright.balancing.merit import POINTS, Figure, Merit
from tilewright.balancing.report import INHERITED, NEW, WORSE, BalanceReport, Finding
from tilewright.balancing.restricted import RARE, UNCLEAR, OptionResult
from tilewright.balancing.study import Study
from tilewright.bots.builtin import RANDOM, TRAINED
from tilewright.experiments.exports import aligned
from tilewright.language.styles import Tier
from tilewright.reading.words import counted, listed
from tilewright.simulation.figures import figure, rough_share, span
from tilewright.simulation.plain_words import about_the_bots, paragraph, plain_name

_MOST_TOLD = 8
_DRAWS_AT_EACH_END = 6
_GUARANTEE = "All of the ranges in brackets hold together, at least 95 times in 100."


class Section(NamedTuple):
    """The first of the `rows` heads the others. `key` tells a page what to draw beside it."""

    key: str
    title: str
    note: str
    rows: list[list[str]]


def message_of(finding: Finding, report: BalanceReport) -> str:
    answer = finding.answer
    sentences = [f"With {counted(answer.players, 'player')}:"] if len(report.studies) > 1 else []
    sentences.append(answer.message)
    if report.base:
        base = report.base.program.origin.title
        if base == report.subject.program.origin.title:
            base = "the unchanged game"
        origins = {
            NEW: f"This is new: it was not found in {base}.",
            WORSE: f"That is so in {base} too, but it is worse here.",
            INHERITED: f"That is so in {base} too.",
        }
        sentences.append(origins.get(finding.origin or "", f"More games would tell whether {base} has this too."))
    return " ".join(sentences)


def headlines(report: BalanceReport) -> list[str]:
    told = list(dict.fromkeys(message_of(finding, report) for finding in report.findings))
    if len(told) > _MOST_TOLD:
        return [*told[:_MOST_TOLD], f"The tables have {counted(len(told) - _MOST_TOLD, 'lesser finding')}."]
    return told or ["Nothing stands out."]


def caveats(report: BalanceReport) -> list[str]:
    """How closely it looked, and with whom."""
    sentences = []
    for study in report.studies:
        if closeness := " ".join(_closeness(study)):
            sentences.append(
                f"With {counted(study.players, 'player')}: {closeness}" if len(report.studies) > 1 else closeness
            )
    kinds = {study.bot.kind for study in report.studies}
    sentences.append(about_the_bots(study.bot.name for study in report.studies))
    if RANDOM in kinds:
        sentences.append("Bots that move at random cannot judge an action, or the reward for skill.")
    elif kinds != {TRAINED}:
        sentences.append("Only trained bots see what pays after this turn, so others may find a slow action useless.")
    return sentences


def _reach(figures: Sequence[Figure]) -> float:
    return max(max(each.high - each.value, each.value - each.low) for each in figures)


def _closeness(study: Study) -> Iterator[str]:
    parts = []
    if study.seats:
        reach = math.ceil(100 * _reach([seat.advantage for seat in study.seats.each]))
        parts.append(f"each seat to within {counted(reach, 'win')} in 100")
    if study.draws:
        reach_of_draws = wording.amount(_reach([draw.worth for draw in study.draws]), study.merit, upwards=True)
        parts.append(f"each draw to within {reach_of_draws}")
    if parts:
        yield f"It measured {listed(parts)}."
    if not study.draws:
        yield "No tile or token was drawn by chance often enough to judge it."
    if study.options is None and study.bot.kind != RANDOM:
        yield "Actions were not tested."
    if unclear := _named(study, UNCLEAR):
        yield f"It would take more games to tell whether a player needs {listed(unclear, 'or')}."
    if rare := _named(study, RARE):
        yield f"A player so seldom gets the chance of {listed(rare, 'or')} that it hardly matters."


def _named(study: Study, verdict: str) -> list[str]:
    return [plain_name(result.option.name) for result in study.options or () if result.verdict == verdict]


def method(report: BalanceReport) -> str:
    games = counted(sum(study.games for study in report.studies), "game")
    return f"{report.subject.program.origin.title}: {games}. Seed {report.experiment.seed}. {_GUARANTEE}"


def _cell(found: Figure, *, is_share: bool, signed: bool = False) -> str:
    value = figure(found.value, is_share=is_share, signed=signed)
    if not math.isfinite(found.high - found.low):
        return value
    return f"{value} ({span(found.low, found.high, is_share=is_share, signed=signed).replace('%', '')})"


def _merit_cell(found: Figure, merit: Merit, *, signed: bool = False) -> str:
    return _cell(found, is_share=merit.unit != POINTS, signed=signed)


def unit_of(merit: Merit) -> str:
    if merit.unit != POINTS:
        return "share of the wins"
    return "points of lead" if merit.has_rivals else "points"


def sections(study: Study) -> Iterator[Section]:
    if seats := study.seats:
        rows = [["seat", "wins", "against a fair share", "turns", "mean score"]]
        for number, seat in enumerate(seats.each, 1):
            advantage = _cell(seat.advantage, is_share=True, signed=True)
            rows.append(
                [str(number), figure(seat.wins, is_share=True), advantage, figure(seat.turns), figure(seat.mean_score)]
            )
        yield Section("seats", "Seats", "", rows)
    if study.options:
        note = f"What one player loses, in {unit_of(study.merit)}, by never or always doing a thing."
        heads = ["action", "chances a game", "taken", "never costs", "always costs", ""]
        yield Section(
            "options", "Actions", note, [heads, *(_option_cells(each, study.merit) for each in study.options)]
        )
    for sort, noun in DRAW_KINDS.items():
        rows = [
            [draw.name, figure(draw.times_a_game), _merit_cell(draw.worth, study.merit, signed=True)]
            for draw in study.draws
            if draw.sort == sort
        ]
        if rows:
            note = f"What drawing each is worth, in {unit_of(study.merit)}, against an average draw."
            yield Section(sort, f"{noun.capitalize()}s", note, [[noun, "drawn a game", "worth"], *rows])
    if rows := list(_luck_rows(study)):
        yield Section("luck", "Luck, skill and tension", "", [["in these games", ""], *rows])


def _option_cells(result: OptionResult, merit: Merit) -> list[str]:
    return [
        result.option.name,
        figure(result.chances),
        rough_share(result.use),
        _merit_cell(result.never, merit),
        _merit_cell(result.always, merit),
        result.verdict,
    ]


def _luck_rows(study: Study) -> Iterator[list[str]]:
    if luck := study.luck:
        if study.merit.has_rivals:
            yield ["a good player beats random moves", _cell(luck.against_random, is_share=True)]
        else:
            yield ["good play wins", _cell(luck.against_random, is_share=True)]
            yield ["random moves win", figure(luck.by_chance, is_share=True)]
        if luck.against_weaker:
            yield ["a good player beats weaker ones", _cell(luck.against_weaker, is_share=True)]
        yield ["a deal that is played again ends alike", _cell(luck.same_winner, is_share=True)]
        if luck.deal_decides is not None:
            yield ["so, between equals, the deal decides", _cell(luck.deal_decides, is_share=True)]
    if tension := study.tension:
        if tension.halfway_leader_wins:
            yield ["the leader at halfway wins", _cell(tension.halfway_leader_wins, is_share=True)]
        when = f"after {tension.settled:.0%} of the turns" if tension.settled < 1 else "near the end"
        yield ["the winner usually takes the lead for good", when]


def report_lines(report: BalanceReport) -> Iterator[str]:
    yield from paragraph(headlines(report))
    yield ""
    yield from paragraph([*caveats(report), method(report)])
    for study in report.studies:
        for section in sections(study):
            if study.options is None and study.luck is None and study.seats and section.key != "seats":
                continue  # this number of players was not asked for, and --html has the rest
            yield ""
            yield f"{section.title}, {counted(study.players, 'player')}. {section.note}".rstrip()
            yield from (f"  {line}" for line in aligned(_shortened(section)))


def _shortened(section: Section) -> list[list[str]]:
    """A terminal gets only the best and the worst of a long list of draws."""
    heads, *rows = section.rows
    left_out = len(rows) - 2 * _DRAWS_AT_EACH_END
    if section.key not in DRAW_KINDS or left_out < _DRAWS_AT_EACH_END:
        return section.rows
    return [heads, *rows[:_DRAWS_AT_EACH_END], [f"({left_out:,} more in --html)"], *rows[-_DRAWS_AT_EACH_END:]]


def _ends(found: Figure | None) -> dict[str, float | None] | None:
    """JSON has no infinity."""
    return found and {name: value if math.isfinite(value) else None for name, value in found._asdict().items()}


def finding_fields(finding: Finding, report: BalanceReport) -> dict[str, Any]:
    answer = finding.answer
    return {
        "kind": answer.kind,
        "subject": answer.subject,
        "players": answer.players,
        "effect": answer.effect.value,
        "low": answer.effect.low,
        "high": answer.effect.high,
        "unit": answer.unit,
        "origin": finding.origin,
        "message": message_of(finding, report),
    }


def report_fields(report: BalanceReport) -> dict[str, Any]:
    return {
        "findings": [finding_fields(finding, report) for finding in report.findings],
        "verdict": [*headlines(report), *caveats(report)],
        "base": report.base and report.base.program.origin.title,
        "games": report.experiment.games,
        "seed": report.experiment.seed,
        "bots": list(dict.fromkeys(study.bot.name for study in report.studies)),
        "by_players": [_study_fields(study) for study in report.studies],
    }


def _study_fields(study: Study) -> dict[str, Any]:
    luck = study.luck
    tension = study.tension
    return {
        "players": study.players,
        "games_played": study.games,
        "unit": study.merit.unit,
        "spread": study.merit.spread,
        "seats": [
            {
                "seat": f"p{number}",
                "win_rate": seat.wins,
                "advantage": _ends(seat.advantage),
                "turns": seat.turns,
                "win_rate_on_equal_turns": seat.wins_on_equal_turns,
                "mean_score": seat.mean_score,
            }
            for number, seat in enumerate(study.seats.each if study.seats else (), 1)
        ],
        "options": [_option_fields(result) for result in study.options or ()],
        "draws": [
            {"kind": DRAW_KINDS[draw.sort], "name": draw.name, "drawn": draw.times_a_game, "worth": _ends(draw.worth)}
            for draw in study.draws
        ],
        "luck": luck
        and {
            "against_random": _ends(luck.against_random),
            "by_chance": luck.by_chance,
            "against_weaker": _ends(luck.against_weaker),
            "same_winner": _ends(luck.same_winner),
            "deal_decides": _ends(luck.deal_decides),
        },
        "tension": tension
        and {
            "settled": tension.settled,
            "leader_wins": tension.leader_wins,
            "halfway_leader_wins": _ends(tension.halfway_leader_wins),
            "snowball": _ends(tension.snowball),
        },
    }


def _option_fields(result: OptionResult) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": result.option.name, "verdict": result.verdict}
    fields |= {"chances": result.chances, "use": result.use}
    for tier in (Tier.NEVER, Tier.ALWAYS):
        cost = result.costs[tier]
        fields[tier.name.lower()] = {**(_ends(cost.merit) or {}), "wins": cost.wins, "deals": cost.deals}
    return fields
