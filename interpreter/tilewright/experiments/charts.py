"""Charts, as SVG. The two sides differ in hatching and marker too, so that no colour need be told apart."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from tilewright.experiments.comparison import ComparedMeasure
from tilewright.experiments.measures import Measure
from tilewright.experiments.statistics import Estimate, Numbers
from tilewright.experiments.sweep import GridPoint
from tilewright.reading.problems import printable
from tilewright.render.pictures.looks import SEAT_COLOURS
from tilewright.simulation.plain_words import players_counted
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext

COLOURS = "#8a8578", "#0072b2"
_HATCHES = "///", ""
_LONGEST_LABEL = 34
_LONGEST_LEVEL_TICK = 4
_MOST_IN_A_LEGEND = 12
_MOST_TICKS = 12
_BINS = 25
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tilewright",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
}


def short_label(text: str) -> str:
    """Matplotlib leaves a label that starts with `_` out of a legend."""
    return printable(text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…").lstrip("_")


def percent_tick(share: float, _position: int | None = None) -> str:
    """With all of its decimals: ticks can fall at steps of 2.5%."""
    return f"{round(100 * share, 9):zg}%"


@contextmanager
def chart(drawn: list[str], height: float = 3) -> Iterator[Axes]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore")  # of letters that its own font lacks; the browser draws them
        figure = Figure(figsize=(5.2, height), layout="constrained")
        yield figure.subplots()
        output = io.StringIO()
        figure.savefig(output, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    drawn.append(output.getvalue())


def histogram(sides: Sequence[Numbers], names: Sequence[str], what: str) -> str:
    low = min(side.min() for side in sides)
    high = max(side.max() for side in sides)
    step = max(1, round((high - low) / _BINS))
    drawn: list[str] = []
    with chart(drawn) as axes:
        for side, name, colour, hatch in zip(sides, names, COLOURS, _HATCHES, strict=True):
            counts, edges = np.histogram(side, np.arange(low - 0.5, high + step, step))
            look: dict[str, Any] = {
                "hatch": hatch,
                "edgecolor": colour,
                "facecolor": "none" if hatch else f"{colour}66",
            }
            axes.stairs(counts / len(side), edges, fill=True, label=short_label(name), linewidth=1.2, **look)
        axes.set_xlabel(what)
        axes.yaxis.set_major_formatter(FuncFormatter(percent_tick))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return drawn[0]


def bars(metrics: Sequence[ComparedMeasure], names: Sequence[str], what: str) -> str:
    drawn: list[str] = []
    with chart(drawn, 1.1 + 0.36 * len(metrics)) as axes:
        for side, offset in enumerate((-0.2, 0.2)):
            values = [(each.a, each.b)[side] or 0 for each in metrics]
            hatch = _HATCHES[side]
            look: dict[str, Any] = {
                "hatch": hatch,
                "edgecolor": COLOURS[side],
                "color": "none" if hatch else COLOURS[side],
            }
            axes.barh(np.arange(len(metrics)) + offset, values, 0.38, label=short_label(names[side]), **look)
        axes.set_yticks(range(len(metrics)), [short_label(each.measure.subject) for each in metrics])
        axes.invert_yaxis()
        axes.set_xlabel(what)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return drawn[0]


def _error_bars(estimates: Sequence[Estimate]) -> list[list[float]]:
    below = [0 if each.low is None else max(0, each.value - each.low) for each in estimates]
    above = [0 if each.high is None else max(0, each.high - each.value) for each in estimates]
    return [below, above]


def lines(measure: Measure, points: Sequence[GridPoint], goal: float | None) -> str:
    """Along the first parameter, with a line for each setting of the others."""
    along, *others = points[0].values
    ticks = list(dict.fromkeys(point.values[along] for point in points))
    by_line: dict[str, list[GridPoint]] = {}
    for point in (each for each in points if measure.name in each.estimates):
        parts = [f"{name}={point.values[name]}" for name in others]
        if any(each.players != point.players for each in points):
            parts.append(players_counted(point.players))
        by_line.setdefault(", ".join(parts), []).append(point)
    drawn: list[str] = []
    with chart(drawn, 3 + 0.1 * min(len(by_line), _MOST_IN_A_LEGEND)) as axes:
        looks = zip(by_line.items(), cycle(SEAT_COLOURS[1::-1] + SEAT_COLOURS[3:7]), cycle("os^DvPX"), strict=False)
        for number, ((name, line), colour, marker) in enumerate(looks):
            found = [point.estimates[measure.name] for point in line]
            nudge = 0.3 * (number - (len(by_line) - 1) / 2) / len(by_line)
            xs = [ticks.index(point.values[along]) + nudge for point in line]
            axes.errorbar(
                xs, [e.value for e in found], _error_bars(found), color=colour, marker=marker, label=short_label(name)
            )
        if goal is not None:
            axes.axhline(goal, color="#555", linestyle=":", label=_("goal"))
        every = math.ceil(len(ticks) / _MOST_TICKS)
        is_long = max(map(len, ticks)) > _LONGEST_LEVEL_TICK
        axes.set_xticks(
            range(0, len(ticks), every), list(map(short_label, ticks[::every])), rotation=30 if is_long else 0
        )
        axes.set_xlabel(short_label(along))
        if measure.is_share:
            axes.yaxis.set_major_formatter(FuncFormatter(percent_tick))
        if (len(by_line) > 1 or goal is not None) and len(by_line) <= _MOST_IN_A_LEGEND:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, fontsize=9)
    return drawn[0]
