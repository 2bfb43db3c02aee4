"""An experiment as JSON, as CSV and as text for a terminal."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tilewright.engine.randomness import game_seed
from tilewright.experiments import wording
from tilewright.experiments.comparison import Comparison
from tilewright.experiments.experiment import Experiment, Results
from tilewright.experiments.sweep import Sweep
from tilewright.reading.problems import printable
from tilewright.simulation.plain_words import games_counted, paragraph, players_counted
from tilewright.translation import Catalogue, listed

_ = Catalogue("verdicts").gettext


def _about(experiment: Experiment) -> dict[str, object]:
    return {"games": experiment.games, "seed": experiment.seed, "bots": [bot.name for bot in experiment.bots]}


def comparison_fields(comparison: Comparison) -> dict[str, object]:
    outcomes = [
        {
            "players": outcome.players,
            "metrics": {name: metric.fields for name, metric in outcome.metrics.items()},
            "came_into_play": dict(zip("ab", outcome.mattered, strict=True)),
            "new_actions": outcome.new_actions,
            "tied_actions": outcome.tied_actions,
            "weaker_bots": {name: metric.fields for name, metric in outcome.weaker.items()},
        }
        for outcome in comparison.outcomes
    ]
    names = dict(zip("ab", comparison.names, strict=True))
    return {
        "verdict": wording.verdict(comparison),
        **names,
        **_about(comparison.experiment),
        **outcomes[0],
        "by_players": outcomes,
    }


def sweep_fields(sweep: Sweep) -> dict[str, object]:
    targets = [
        {
            "measure": each.measure.name,
            "goal": each.target.goal,
            "tolerance": each.target.tolerance,
            "set": each.point.fields["set"],
            "players": each.point.players,
            "value": each.point.estimates[each.measure.name].value,
            "fresh": each.fresh._asdict(),
            "fresh_games": each.fresh_games,
            "outcome": each.outcome,
            "confirmed": each.outcome == "confirmed",
        }
        for each in sweep.nearest
    ]
    rows = [point.fields for point in sweep.points]
    return {"verdict": wording.sweep_verdict(sweep), **_about(sweep.experiment), "rows": rows, "targets": targets}


def _players(experiment: Experiment) -> str:
    names = [bot.name for bot in experiment.bots]
    values = {"bots": listed(names), "seed": str(experiment.seed)}
    if len(set(names)) == 1:
        return _("Bots: {bots}. Seed {seed}.", **values)
    if experiment.fixed_seats:
        return _("Bots: {bots}, in fixed seats. Seed {seed}.", **values)
    return _("Bots: {bots}, with the seats rotated. Seed {seed}.", **values)


def comparison_method(comparison: Comparison) -> str:
    games = _("{games} a side, on the same deals.", games=games_counted(comparison.experiment.games))
    guarantee = _("All of the intervals hold together, at least 95 times in 100.")
    return f"{games} {_players(comparison.experiment)} {guarantee}"


def sweep_method(sweep: Sweep) -> str:
    games = _("{games} for each setting, on the same deals.", games=games_counted(sweep.experiment.games))
    return f"{games} {_players(sweep.experiment)} {_('In brackets is a 95% interval, for each figure by itself.')}"


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> Iterator[str]:
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    for row in rows:
        cells = (cell.ljust(widths[at]) if at < left else cell.rjust(widths[at]) for at, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    yield from paragraph(wording.verdict(comparison))
    yield from ("", *(f"{side}: {name}" for side, name in zip("AB", comparison.names, strict=True)))
    yield from paragraph([comparison_method(comparison)])
    for outcome in comparison.outcomes:
        rows: list[list[str]] = []
        main = _("Main measures, {players}", players=players_counted(outcome.players))
        for title, is_primary in ((main, True), (_("Other measures"), False)):
            rows += [[], [title, "A", "B", "B - A", _("interval")]]
            metrics = (each for each in outcome.metrics.values() if each.measure.is_primary is is_primary)
            rows += [[f"  {label}", *rest] for label, *rest in map(wording.metric_cells, metrics)]
        yield from aligned(rows)


def sweep_table(sweep: Sweep, *, in_full: bool) -> list[list[str]]:
    """With a row for each setting."""
    wanted = {each.measure.name for each in sweep.nearest}
    measures = [
        m for m in sweep.measures if in_full or m.is_primary or m.name in wanted or m.name.startswith("measure:")
    ]
    rows = [[*sweep.points[0].values, _("players"), *(measure.label for measure in measures)]]
    for point in sweep.points:
        figures = (wording.estimate_cell(measure, point.estimates.get(measure.name)) for measure in measures)
        rows.append([*point.values.values(), str(point.players), *figures])
    return rows


def sweep_lines(sweep: Sweep) -> Iterator[str]:
    yield from paragraph([*wording.sweep_verdict(sweep)])
    yield ""
    yield from paragraph([f"{sweep_method(sweep)} {_('--html has every measure.')}"])
    yield ""
    yield from aligned(sweep_table(sweep, in_full=False), left=0)


def comparison_csv(comparison: Comparison) -> str:
    return _csv(
        ({"side": side, "rules": name}, results)
        for outcome in comparison.outcomes
        for side, name, results in zip("ab", comparison.names, outcome.sides, strict=True)
    )


def sweep_csv(sweep: Sweep) -> str:
    return _csv(
        ({f"set:{name}": value for name, value in point.values.items()}, point.results) for point in sweep.points
    )


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = text.lstrip()[:1] in tuple("=+-@") and not text[1:].isdecimal()
    return f"'{printable(text)}" if is_formula else printable(text)


def _csv(labelled: Iterable[tuple[Mapping[str, str], Results]]) -> str:
    """A row for each game. It starts with a byte order mark, from which spreadsheets know that it is Unicode."""
    kinds = [
        (labels, kind, games, results.simulation.settings.seed)
        for labels, results in labelled
        for kind, games in (("main", results.games), ("skill", results.skill))
        if games
    ]
    names = dict.fromkeys(name for _, _, games, _ in reversed(kinds) for name in games.columns.names)
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_as_text, [*kinds[0][0], "players", "series", "game", "seed", "bots", *names]))
    for labels, kind, games, seed in kinds:
        start = [*map(_as_text, labels.values()), games.columns.players, kind]
        for number, (row, bots) in enumerate(zip(games.rows.tolist(), games.seating.tolist(), strict=True)):
            values = dict(zip(games.columns.names, row, strict=True))
            writer.writerow(
                [*start, number + 1, game_seed(seed, number), _as_text(" ".join(bots)), *map(values.get, names)]
            )
    return "\ufeff" + output.getvalue()
