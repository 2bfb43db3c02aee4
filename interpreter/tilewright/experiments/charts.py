"""Charts, as SVG. The two sides differ in hatching and marker too, so that no colour need be told apart."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tilewright.experiments.comparison import Metric
from tilewright.experiments.measures import Measure, Numbers
from tilewright.experiments.sweep import Cell
from tilewright.reading.problems import printable
from tilewright.render.pictures.looks import SEAT_COLOURS

_COLOURS, _HATCHES = ("#8a8578", "#0072b2"), ("///", "")
_LONGEST_LABEL, _MOST_IN_A_LEGEND = 34, 12
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tilewright",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def _label(text: str) -> str:
    """Matplotlib leaves a label that starts with `_` out of a legend."""
    return printable(text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…").lstrip("_")


@contextmanager
def _chart(drawn: list[str], height: float = 3) -> Iterator[Axes]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore")  # of letters that its own font lacks; the browser draws them
        figure = Figure(figsize=(5.2, height), layout="constrained")
        yield figure.subplots()
        output = io.StringIO()
        figure.savefig(output, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    drawn.append(output.getvalue())


def histogram(sides: Sequence[Numbers], names: Sequence[str], what: str) -> str:
    low, high = min(side.min() for side in sides), max(side.max() for side in sides)
    step = max(1, round((high - low) / 25))
    drawn: list[str] = []
    with _chart(drawn) as axes:
        for side, name, colour, hatch in zip(sides, names, _COLOURS, _HATCHES, strict=True):
            counts, edges = np.histogram(side, np.arange(low - 0.5, high + step, step))
            look: dict[str, Any] = {
                "hatch": hatch,
                "edgecolor": colour,
                "facecolor": "none" if hatch else f"{colour}66",
            }
            axes.stairs(counts / len(side), edges, fill=True, label=_label(name), linewidth=1.2, **look)
        axes.set_xlabel(what)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return drawn[0]


def bars(metrics: Sequence[Metric], names: Sequence[str], what: str) -> str:
    drawn: list[str] = []
    with _chart(drawn, 1.1 + 0.36 * len(metrics)) as axes:
        for side, offset in enumerate((-0.2, 0.2)):
            values, hatch = [(each.a, each.b)[side] or 0 for each in metrics], _HATCHES[side]
            look: dict[str, Any] = {
                "hatch": hatch,
                "edgecolor": _COLOURS[side],
                "color": "none" if hatch else _COLOURS[side],
            }
            axes.barh(np.arange(len(metrics)) + offset, values, 0.38, label=_label(names[side]), **look)
        axes.set_yticks(range(len(metrics)), [_label(each.measure.name.partition(":")[2]) for each in metrics])
        axes.invert_yaxis()
        axes.set_xlabel(what)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return drawn[0]


def lines(measure: Measure, cells: Sequence[Cell], goal: float | None) -> str:
    """Along the first parameter, with a line for each setting of the others."""
    along, *others = cells[0].values
    ticks, series = list(dict.fromkeys(cell.values[along] for cell in cells)), dict[str, list[Cell]]()
    for cell in (each for each in cells if measure.name in each.estimates):
        parts = [f"{name}={cell.values[name]}" for name in others]
        parts += [f"{cell.players} players"] * (len({each.players for each in cells}) > 1)
        series.setdefault(", ".join(parts), []).append(cell)
    drawn: list[str] = []
    with _chart(drawn, 3 + 0.1 * min(len(series), _MOST_IN_A_LEGEND)) as axes:
        looks = zip(series.items(), cycle(SEAT_COLOURS[1::-1] + SEAT_COLOURS[3:7]), cycle("os^DvPX"), strict=False)
        for number, ((name, line), colour, marker) in enumerate(looks):
            found = [cell.estimates[measure.name] for cell in line]
            nudge = 0.3 * (number - (len(series) - 1) / 2) / len(series)
            xs = [ticks.index(cell.values[along]) + nudge for cell in line]
            below = [max(0, each.value - (each.value if each.low is None else each.low)) for each in found]
            above = [max(0, (each.value if each.high is None else each.high) - each.value) for each in found]
            axes.errorbar(xs, [e.value for e in found], [below, above], color=colour, marker=marker, label=_label(name))
        if goal is not None:
            axes.axhline(goal, color="#555", linestyle=":", label="goal")
        every = -(-len(ticks) // 12)
        is_long = max(map(len, ticks)) > 4
        axes.set_xticks(range(0, len(ticks), every), list(map(_label, ticks[::every])), rotation=30 * is_long)
        axes.set_xlabel(_label(along))
        if measure.is_share:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        if (len(series) > 1 or goal is not None) and len(series) <= _MOST_IN_A_LEGEND:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, fontsize=9)
    return drawn[0]
