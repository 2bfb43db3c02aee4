"""An experiment as one web page that needs nothing else."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tilewright.experiments import charts, exports, wording
from tilewright.experiments.comparison import Comparison, PairedResults
from tilewright.experiments.experiment import Results
from tilewright.experiments.measures import margins
from tilewright.experiments.sweep import Sweep
from tilewright.records.writer import record_text
from tilewright.render.pages import data_address, render_page
from tilewright.render.pictures.board import board_picture
from tilewright.render.rulesheet import card, teller_of
from tilewright.simulation.plain_words import players_counted
from tilewright.translation import Catalogue, listed

_ = Catalogue("verdicts").gettext


def comparison_page(comparison: Comparison, folder: Path | None) -> str:
    """Its records name the rules as seen from that folder."""
    a, b = comparison.subjects
    return render_page(
        "comparison.html",
        title=_("{b}, against {a}", a=comparison.names[0], b=comparison.names[1]),
        names=comparison.names,
        verdict=wording.verdict(comparison),
        method=exports.comparison_method(comparison),
        sheet=card(teller_of(b.program), teller_of(a.program)),
        sections=[_section(outcome, comparison, folder) for outcome in comparison.outcomes],
    )


def _section(outcome: PairedResults, comparison: Comparison, folder: Path | None) -> dict[str, object]:
    metrics = list(outcome.metrics.values())
    return {
        "players": players_counted(outcome.players),
        "primary": [wording.metric_cells(each) for each in metrics if each.measure.is_primary],
        "exploratory": [wording.metric_cells(each) for each in metrics if not each.measure.is_primary],
        "charts": [(title, data_address(chart)) for title, chart in _charts(outcome, comparison.names)],
        "games": list(telling_games(outcome.sides[1], folder)),
    }


def _charts(outcome: PairedResults, names: tuple[str, str]) -> Iterator[tuple[str, str]]:
    scores = [results.games.scores for results in outcome.sides]
    yield _("Final scores"), charts.histogram([each.ravel() for each in scores], names, _("points"))
    if outcome.players > 1:
        yield (
            _("Winning margins"),
            charts.histogram(list(map(margins, scores)), names, _("points ahead of the runner-up")),
        )
    kinds = [
        ("points:", _("Where the points come from"), _("points a game")),
        ("taken:", _("What is done"), _("times a game")),
    ]
    for prefix, title, what in kinds:
        if metrics := [metric for name, metric in outcome.metrics.items() if name.startswith(prefix)]:
            yield title, charts.bars(metrics, names, what)


def telling_games(results: Results, folder: Path | None) -> Iterator[dict[str, str]]:
    """The typical one is nearest to the medians of score and margin."""
    scores = results.games.scores
    figures = np.array([scores.mean(axis=1), margins(scores)])
    oddness = (abs(figures.T - np.median(figures, axis=1)) / np.maximum(figures.std(axis=1), 1e-9)).sum(axis=1)
    is_solo = scores.shape[1] == 1
    extreme = _("An extreme game: the highest score") if is_solo else _("An extreme game: the widest margin")
    chosen = [
        ("typical", _("A typical game"), oddness.argmin()),
        ("extreme", extreme, figures[0 if is_solo else 1].argmax()),
    ]
    for stem, title, number in chosen:
        match = results.simulation.match(int(number))
        record = record_text(match.transcript(), folder)
        *others, last = map(str, match.state.scores)
        ended = _("{others} to {last}", others=", ".join(others), last=last) if others else last
        yield {
            "title": title,
            "caption": _("Game {number:,} ended {scores}.", number=int(number) + 1, scores=ended),
            "picture": data_address(board_picture(match.state)),
            "file": f"{stem}-game-{scores.shape[1]}p.yaml",
            "record": record,
            "download": data_address(record, "text/yaml"),
        }


def sweep_page(sweep: Sweep) -> str:
    goals = {each.measure.name: each.target.goal for each in sweep.nearest}
    moving = (
        measure
        for measure in sweep.measures
        if len({point.estimates[measure.name].value for point in sweep.points if measure.name in point.estimates}) > 1
    )
    measures = [m for m in sweep.measures if m.is_primary or m.name in goals]
    drawn = [
        (measure, data_address(charts.lines(measure, sweep.points, goals.get(measure.name))))
        for measure in dict.fromkeys([*measures, *(m for m in moving if not m.name.startswith("take_rate:"))])
    ]
    return render_page(
        "sweep.html",
        title=f"{sweep.subject.program.title}: {listed(sweep.points[0].values)}",
        verdict=wording.sweep_verdict(sweep),
        method=exports.sweep_method(sweep),
        primary=[(measure.label, chart) for measure, chart in drawn if measure in measures],
        exploratory=[(measure.label, chart) for measure, chart in drawn if measure not in measures],
        table=exports.sweep_table(sweep, in_full=True),
    )
