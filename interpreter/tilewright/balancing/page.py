"""A balance report as one web page that needs nothing else."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from matplotlib.ticker import FuncFormatter

from tilewright.balancing import exports
from tilewright.balancing.findings import DRAW_KINDS
from tilewright.balancing.merit import POINTS, Figure
from tilewright.balancing.records import PARTS
from tilewright.balancing.report import BalanceReport
from tilewright.balancing.study import Study
from tilewright.experiments.charts import COLOURS, chart, percent_tick, short_label
from tilewright.render.pages import data_address, render_page
from tilewright.render.pictures import svg
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.simulation.plain_words import players_counted, seats_named
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext

_GREY, _BLUE = COLOURS
_EMBLEM_SIZE = 0.85 * SIZE


def balance_page(report: BalanceReport) -> str:
    tileset = report.subject.program.tileset
    painter = Painter(tileset)

    def picture(sort: str, name: str) -> str:
        painter.start_picture()
        if sort == "tile":
            drawn = painter.tile(tileset.every_tile[name].face)
        else:
            drawn = svg.moved(SIZE / 2, SIZE / 2, painter.emblem(name, _EMBLEM_SIZE))
        return data_address(painter.canvas.document(name, (0, 0, SIZE, SIZE), drawn))

    return render_page(
        "balance.html",
        title=_("The balance of {title}", title=report.subject.program.title),
        verdict=exports.headlines(report),
        method=" ".join([*exports.caveats(report), exports.method(report)]),
        studies=[_part(study, report) for study in report.studies],
        pictured=DRAW_KINDS,
        picture=picture,
        called=report.subject.program.vocabulary.called,
    )


def _part(study: Study, report: BalanceReport) -> dict[str, object]:
    found = (finding.answer for finding in report.findings if finding.answer.players == study.players)
    marked = {answer.subject.removeprefix("p") if answer.kind == "seat" else answer.subject for answer in found}
    return {
        "players": players_counted(study.players),
        "sections": list(exports.sections(study)),
        "charts": {key: [(title, data_address(drawn))] for key, title, drawn in _charts(study)},
        "marked": {*marked, *map(study.vocabulary.called, marked)},
    }


def _charts(study: Study) -> Iterator[tuple[str, str, str]]:
    if seats := study.seats:
        names = [seats_named([seat]) for seat in range(study.players)]
        wins = {"": [seat.advantage.moved(seats.fair_share) for seat in seats.each]}
        yield "seats", _("Wins, against a fair share"), _ranges(names, wins, seats.fair_share, "", is_share=True)
    if options := study.options:
        costs = {
            _("never doing it"): [each.never for each in options],
            _("always doing it"): [each.always for each in options],
        }
        names = [study.vocabulary.called(each.option.name) for each in options]
        unit = exports.unit_of(study.merit)
        yield "options", _("What a player loses"), _ranges(names, costs, 0, unit, is_share=study.merit.unit != POINTS)
    if tension := study.tension:
        yield "luck", _("How often the leader goes on to win"), _course(tension.leader_wins)


def _ranges(
    names: Sequence[str], series: Mapping[str, Sequence[Figure]], line: float, unit: str, *, is_share: bool
) -> str:
    drawn: list[str] = []
    with chart(drawn, 1.1 + 0.2 * len(names) * len(series)) as axes:
        for index, (label, figures) in enumerate(series.items()):
            rows = np.arange(len(names)) + 0.3 * (index - (len(series) - 1) / 2)
            reaches = [[each.value - each.low, each.high - each.value] for each in figures]
            errors = np.nan_to_num(np.transpose(reaches), posinf=0).clip(0)
            values = [each.value for each in figures]
            axes.errorbar(values, rows, xerr=errors, fmt="os"[index], color=(_BLUE, _GREY)[index], label=label)
        axes.axvline(line, color="#555", linestyle=":")
        axes.set_yticks(range(len(names)), list(map(short_label, names)))
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.set_xlabel(unit)
        if is_share:
            axes.xaxis.set_major_formatter(FuncFormatter(percent_tick))
        if len(series) > 1:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return drawn[0]


def _course(leader_wins: Sequence[float | None]) -> str:
    drawn: list[str] = []
    with chart(drawn, 2.4) as axes:
        shares = [math.nan if share is None else share for share in leader_wins]
        axes.plot(np.arange(1, PARTS + 1) / PARTS, shares, marker="o", color=_BLUE)
        axes.set_ylim(0, 1.05)
        axes.set_xlim(0, 1.03)
        axes.set_xlabel(_("of the game played"))
        axes.xaxis.set_major_formatter(FuncFormatter(percent_tick))
        axes.yaxis.set_major_formatter(FuncFormatter(percent_tick))
    return drawn[0]
