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
from tilewright.simulation.figures import figure, rough_share, span
from tilewright.simulation.plain_words import about_the_bots, games_counted, paragraph, plain_name, players_counted
from tilewright.translation import N_, Catalogue, listed

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

_MOST_TOLD = 8
_DRAWS_AT_EACH_END = 6
_VERDICTS = (
    N_("useless"),
    N_("situational"),
    N_("dominant"),
    N_("underused"),
    N_("overused"),
    N_("never offered"),
    N_("rare"),
    N_("useful"),
    N_("unclear"),
)  # each is a code too
_DRAWN = {"tile": (N_("Tiles"), N_("tile")), "symbol": (N_("Tokens"), N_("token"))}


class Section(NamedTuple):
    """The first of the `rows` heads the others. `key` tells a page what to draw beside it."""

    key: str
    title: str
    note: str
    rows: list[list[str]]


def _with_players(players: int) -> str:
    return _("With {players}:", players=players_counted(players))


def message_of(finding: Finding, report: BalanceReport) -> str:
    answer = finding.answer
    sentences = [_with_players(answer.players)] if len(report.studies) > 1 else []
    sentences.append(answer.message)
    if report.base:
        base = report.base.program.title
        if base == report.subject.program.title:
            base = _("the unchanged game")
        origins = {
            NEW: N_("This is new: it was not found in {base}."),
            WORSE: N_("That is so in {base} too, but it is worse here."),
            INHERITED: N_("That is so in {base} too."),
        }
        unknown = N_("More games would tell whether {base} has this too.")
        sentences.append(_(origins.get(finding.origin or "", unknown), base=base))
    return " ".join(sentences)


def headlines(report: BalanceReport) -> list[str]:
    told = list(dict.fromkeys(message_of(finding, report) for finding in report.findings))
    if len(told) > _MOST_TOLD:
        rest = len(told) - _MOST_TOLD
        more = ngettext("The tables have {n:,} lesser finding.", "The tables have {n:,} lesser findings.", rest)
        return [*told[:_MOST_TOLD], more]
    return told or [_("Nothing stands out.")]


def caveats(report: BalanceReport) -> list[str]:
    """How closely it looked, and with whom."""
    sentences = []
    for study in report.studies:
        if closeness := " ".join(_closeness(study)):
            sentences.append(f"{_with_players(study.players)} {closeness}" if len(report.studies) > 1 else closeness)
    kinds = {study.bot.kind for study in report.studies}
    sentences.append(about_the_bots(study.bot.name for study in report.studies))
    if RANDOM in kinds:
        sentences.append(_("Bots that move at random cannot judge an action, or the reward for skill."))
    elif kinds != {TRAINED}:
        sentences.append(
            _("Only trained bots see what pays after this turn, so others may find a slow action useless.")
        )
    return sentences


def _reach(figures: Sequence[Figure]) -> float:
    return max(max(each.high - each.value, each.value - each.low) for each in figures)


def _closeness(study: Study) -> Iterator[str]:
    parts = []
    if study.seats:
        reach = math.ceil(100 * _reach([seat.advantage for seat in study.seats.each]))
        wins = ngettext("{n} win in 100", "{n} wins in 100", reach)
        parts.append(_("each seat to within {amount}", amount=wins))
    if study.draws:
        reach_of_draws = wording.amount(_reach([draw.worth for draw in study.draws]), study.merit, upwards=True)
        parts.append(_("each draw to within {amount}", amount=reach_of_draws))
    if parts:
        yield _("It measured {things}.", things=listed(parts))
    if not study.draws:
        yield _("No tile or token was drawn by chance often enough to judge it.")
    if study.options is None and study.bot.kind != RANDOM:
        yield _("Actions were not tested.")
    if unclear := _named(study, UNCLEAR):
        yield _("It would take more games to tell whether a player needs {names}.", names=listed(unclear, "or"))
    if rare := _named(study, RARE):
        yield _("A player so seldom gets the chance of {names} that it hardly matters.", names=listed(rare, "or"))


def _named(study: Study, verdict: str) -> list[str]:
    names = (result.option.name for result in study.options or () if result.verdict == verdict)
    return [plain_name(study.vocabulary.called(name)) for name in names]


def method(report: BalanceReport) -> str:
    return _(
        "{title}: {games}. Seed {seed}. All of the ranges in brackets hold together, at least 95 times in 100.",
        title=report.subject.program.title,
        games=games_counted(sum(study.games for study in report.studies)),
        seed=str(report.experiment.seed),
    )


def _cell(found: Figure, *, is_share: bool, signed: bool = False) -> str:
    value = figure(found.value, is_share=is_share, signed=signed)
    if not math.isfinite(found.high - found.low):
        return value
    return f"{value} ({span(found.low, found.high, is_share=is_share, signed=signed).replace('%', '')})"


def _merit_cell(found: Figure, merit: Merit, *, signed: bool = False) -> str:
    return _cell(found, is_share=merit.unit != POINTS, signed=signed)


def unit_of(merit: Merit) -> str:
    if merit.unit != POINTS:
        return _("share of the wins")
    return _("points of lead") if merit.has_rivals else _("points")


def sections(study: Study) -> Iterator[Section]:
    if seats := study.seats:
        rows = [[_("seat"), _("wins"), _("against a fair share"), _("turns"), _("mean score")]]
        for number, seat in enumerate(seats.each, 1):
            advantage = _cell(seat.advantage, is_share=True, signed=True)
            rows.append(
                [str(number), figure(seat.wins, is_share=True), advantage, figure(seat.turns), figure(seat.mean_score)]
            )
        yield Section("seats", _("Seats"), "", rows)
    if study.options:
        note = _("What one player loses, in {unit}, by never or always doing a thing.", unit=unit_of(study.merit))
        heads = [_("action"), _("chances a game"), _("taken"), _("never costs"), _("always costs"), ""]
        yield Section("options", _("Actions"), note, [heads, *(_option_cells(each, study) for each in study.options)])
    for sort, (title, noun) in _DRAWN.items():
        rows = [
            [draw.name, figure(draw.times_a_game), _merit_cell(draw.worth, study.merit, signed=True)]
            for draw in study.draws
            if draw.sort == sort
        ]
        if rows:
            note = _("What drawing each is worth, in {unit}, against an average draw.", unit=unit_of(study.merit))
            yield Section(sort, _(title), note, [[_(noun), _("drawn a game"), _("worth")], *rows])
    if rows := list(_luck_rows(study)):
        yield Section("luck", _("Luck, skill and tension"), "", [[_("in these games"), ""], *rows])


def _option_cells(result: OptionResult, study: Study) -> list[str]:
    return [
        study.vocabulary.called(result.option.name),
        figure(result.chances),
        rough_share(result.use),
        _merit_cell(result.never, study.merit),
        _merit_cell(result.always, study.merit),
        _(result.verdict),
    ]


def _luck_rows(study: Study) -> Iterator[list[str]]:
    if luck := study.luck:
        if study.merit.has_rivals:
            yield [_("a good player beats random moves"), _cell(luck.against_random, is_share=True)]
        else:
            yield [_("good play wins"), _cell(luck.against_random, is_share=True)]
            yield [_("random moves win"), figure(luck.by_chance, is_share=True)]
        if luck.against_weaker:
            yield [_("a good player beats weaker ones"), _cell(luck.against_weaker, is_share=True)]
        yield [_("a deal that is played again ends alike"), _cell(luck.same_winner, is_share=True)]
        if luck.deal_decides is not None:
            yield [_("so, between equals, the deal decides"), _cell(luck.deal_decides, is_share=True)]
    if tension := study.tension:
        if tension.halfway_leader_wins:
            yield [_("the leader at halfway wins"), _cell(tension.halfway_leader_wins, is_share=True)]
        when = _("after {share:.0%} of the turns", share=tension.settled) if tension.settled < 1 else _("near the end")
        yield [_("the winner usually takes the lead for good"), when]


def report_lines(report: BalanceReport) -> Iterator[str]:
    yield from paragraph(headlines(report))
    yield ""
    yield from paragraph([*caveats(report), method(report)])
    for study in report.studies:
        for section in sections(study):
            if study.options is None and study.luck is None and study.seats and section.key != "seats":
                continue  # this number of players was not asked for, and --html has the rest
            yield ""
            yield f"{section.title}, {players_counted(study.players)}. {section.note}".rstrip()
            yield from (f"  {line}" for line in aligned(_shortened(section, study)))


def _shortened(section: Section, study: Study) -> list[list[str]]:
    """A terminal gets only the best and the worst of a long list of draws."""
    heads, *rows = section.rows
    if section.key == "symbol":
        rows = [[study.vocabulary.called(name), *figures] for name, *figures in rows]
    left_out = len(rows) - 2 * _DRAWS_AT_EACH_END
    if section.key not in DRAW_KINDS or left_out < _DRAWS_AT_EACH_END:
        return [heads, *rows]
    return [heads, *rows[:_DRAWS_AT_EACH_END], [_("({n:,} more in --html)", n=left_out)], *rows[-_DRAWS_AT_EACH_END:]]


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
