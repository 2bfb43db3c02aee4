"""A review as one web page. The board is drawn once, and each thing on it says at which steps it is seen."""

import base64
import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from tilewright.engine.state import Event, State
from tilewright.render.pages import render_page
from tilewright.render.pictures import svg
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.looks import SEAT_COLOURS
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.reviewing import wording
from tilewright.reviewing.history import Line
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.report import Review
from tilewright.tileset.geometry import Square
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext

Fields = dict[str, Any]

_PLAYED, _BETTER = "#c2185b", "#00796b"
# Round the squares that matter, in squares.
_BOARD_MARGIN, _DETAIL_MARGIN = 1, 2
_WIDEST_DETAIL = 9
_CHART_WIDTH, _CHART_HEIGHT = 400, 150
_TICKS = 5


def review_page(review: Review) -> str:
    painter = Painter(review.setup.program.tileset)
    steps = list(_steps(review))
    scores = {number: step["scores"] for number, step in enumerate(steps)}
    chances = {turn: [100 * share for share in shares] for turn, shares in review.chances.items()}
    script = files("tilewright.render").joinpath("templates/review.js").read_text(encoding="utf-8")
    return render_page(
        "review.html",
        title=review.setup.program.title,
        headlines=wording.headlines(review),
        caveats=list(wording.caveats(review)),
        names=review.names,
        colours=SEAT_COLOURS,
        finished=review.finished,
        steps=steps,
        board=_board(review, painter),
        score_chart=_chart(scores, len(steps) - 1),
        chance_chart=_chart(chances, len(steps) - 1, limits=(0, 100)) if chances else None,
        sources=wording.points_by_source(review),
        totals=review.outcome.final,
        luck=list(map(wording.luck_in_words, review.luck)),
        mistakes=[_mistake(review, loss, painter) for loss in review.mistakes],
        notes=wording.notes(),
        definitions="".join(painter.canvas.definitions.values()),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _steps(review: Review) -> Iterator[Fields]:
    """The start, each turn, and the final scoring of a finished game."""
    history = review.history
    events = review.outcome.events

    def step(number: int, heading: str, scores: Sequence[int], told: Sequence[Event], moves: str = "") -> Fields:
        known = [turn for turn in review.chances if turn <= number]
        return {
            "heading": heading,
            "moves": moves,
            "scores": scores,
            "chances": wording.chances(review, known[-1]) if known else [],
            "chances_turn": known[-1] if known and known[-1] < min(number, len(history.turns)) else None,
            "points": [(review.names[each.player - 1], each.points, wording.reason(each)) for each in told],
            "mistakes": [
                (place, wording.mistake_heading(review, loss))
                for place, loss in enumerate(review.mistakes, 1)
                if loss.play.line == number
            ],
        }

    yield step(0, _("The start"), history.start.scores, history.start.events)
    told = len(history.start.events)
    for turn in history.turns:
        heading = _("Turn {turn}: {name}", turn=turn.number, name=review.names[turn.player])
        moves = wording.moves_in_words(review, history.line_of(turn), turn.player)
        yield step(turn.number, heading, turn.after.scores, turn.after.events[told:], moves)
        told = len(turn.after.events)
    if review.finished:
        yield step(len(history.turns) + 1, _("Final scoring"), review.outcome.scores, events[told:])


def _board(review: Review, painter: Painter) -> Fields:
    history = review.history
    tables = [history.start, *(turn.after for turn in history.turns)]
    if review.finished:
        tables.append(tables[-1])  # with the pieces that final scoring pays for
    tiles: dict[str, list[int]] = {}
    things: dict[str, list[int]] = {}
    for number, table in enumerate(tables):
        board = BoardPainter(table, painter)
        for layer, drawings in ((tiles, board.tiles()), (things, board.things())):
            for drawing in drawings:
                layer.setdefault(drawing, []).append(number)
    frames: dict[str, list[int]] = {}
    for turn in history.turns:
        frames.setdefault(_frames(history.line_of(turn), _PLAYED), []).append(turn.number)
    squares = [*tables[-1].board.tiles, *(at for turn in history.turns for at in history.line_of(turn).squares())]
    return {
        **_view(squares, _BOARD_MARGIN),
        "parts": [part for layer in (tiles, frames, things) for part in layer.items()],
    }


def _view(squares: Sequence[Square], margin: int) -> Fields:
    """The box that holds them, with the numbers of its columns and rows."""
    squares = squares or [Square(0, 0)]
    xs = range(min(at.x for at in squares) - margin, max(at.x for at in squares) + margin + 1)
    ys = range(min(at.y for at in squares) - margin, max(at.y for at in squares) + margin + 1)
    return {"columns": xs, "rows": ys, "size": int(SIZE)}


def _frames(line: Line, colour: str) -> str:
    """Round the squares and corners that the moves name."""
    look = {"fill": "none", "stroke": colour, "stroke_width": 6}
    shapes = {
        "square": svg.element("rect", width=SIZE, height=SIZE, **look),
        "point": svg.element("circle", r=SIZE / 3, **look),
    }
    return "".join(svg.moved(at.x * SIZE, at.y * SIZE, shapes[type]) for type in shapes for at in line.named(type))


def _mistake(review: Review, loss: Loss, painter: Painter) -> Fields:
    played = review.played(loss)
    lines = {_("Played"): (played, _PLAYED), _("Better"): (loss.better, _BETTER)}
    # One view of both is the easiest to compare, unless it would be too small to read.
    both = _view([*played.squares(), *loss.better.squares()], _DETAIL_MARGIN)
    is_near = max(len(both["columns"]), len(both["rows"])) <= _WIDEST_DETAIL
    figures = [
        {
            "label": label,
            "colour": colour,
            "words": words,
            "points": [(review.names[e.player - 1], e.points, wording.reason(e)) for e in review.paid(loss, line)],
            "view": both if is_near else _view(line.squares(), _DETAIL_MARGIN),
            "drawing": _drawing(line.after, _frames(line, colour), painter),
        }
        for (label, (line, colour)), words in zip(lines.items(), wording.contrast(review, loss), strict=True)
    ]
    return {"heading": wording.mistake_heading(review, loss), "turn": loss.play.line, "figures": figures}


def _drawing(table: State, frames: str, painter: Painter) -> str:
    board = BoardPainter(table, painter)
    return "".join([*board.tiles(), frames, *board.things()])


def _chart(values: Mapping[int, Sequence[float]], last: int, limits: tuple[int, int] | None = None) -> Fields:
    """A line for each seat, from each step's values. The page moves a mark along it, so it is drawn in the page."""
    every = [value for row in values.values() for value in row]
    low, high = limits or (math.floor(min(0, *every)), math.ceil(max(1, *every)))
    across = _CHART_WIDTH / max(1, last)

    def height(value: float) -> float:
        return round(_CHART_HEIGHT * (high - value) / (high - low), 1)

    seats = zip(*values.values(), strict=True)
    return {
        "width": _CHART_WIDTH,
        "height": _CHART_HEIGHT,
        "across": across,
        "lines": [[(round(step * across, 1), height(v)) for step, v in zip(values, row, strict=True)] for row in seats],
        "levels": [(tick, height(tick)) for tick in _ticks(low, high)],
        "turns": [(tick, round(tick * across, 1)) for tick in _ticks(0, last)],
    }


def _ticks(low: int, high: int) -> range:
    """A few round numbers between those two."""
    sizes = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    size = next(size for size in sizes if size * _TICKS >= high - low)
    return range(math.ceil(low / size) * size, high + 1, size)
