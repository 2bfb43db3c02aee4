"""A tile set's survey as tables, for the terminal or a web page, beside its base's if it has one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tilewright.reading.problems import printable
from tilewright.reading.words import counted, listed
from tilewright.tileset.model import GROUND
from tilewright.tileset.survey import Survey

_ROWS_IN_BRIEF = 8
_ABSENT = "-"


@dataclass(frozen=True)
class Table:
    """`pictures` names what each row's first cell is, where it can be drawn: "tile", "symbol" or "line"."""

    heading: str
    note: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    pictures: str = ""
    is_long: bool = False


class _Tables:
    def __init__(self, survey: Survey, base: Survey | None) -> None:
        self.survey, self.base = survey, base

    def cell(self, form: str, read: Callable[[Survey], object]) -> str:
        """`BASE -> THIS`, where there is a base."""

        def told(survey: Survey) -> str:
            try:
                value = read(survey)
            except KeyError:
                value = None
            return _ABSENT if value is None else format(value, form)

        now, before = told(self.survey), told(self.base) if self.base else None
        return now if before is None or before == now == _ABSENT else f"{before} -> {now}"

    def row(self, name: str, table: Callable[[Survey], Mapping[str, object]], **forms: str) -> list[str]:
        def cell(key: str) -> str:
            return self.cell(forms[key], lambda survey: getattr(table(survey)[name], key))

        return [name, *map(cell, forms)]

    def all(self) -> Iterator[Table]:
        survey = self.survey
        yield Table(
            "In all",
            "",
            ("", ""),
            [
                ("tiles in the deck", self.cell(",", lambda s: s.tiles)),
                ("different faces", self.cell(",", lambda s: s.faces)),
                ("kinds of gap that no tile fills", self.cell(",", lambda s: len(s.unfillable))),
                ("such gaps left in a game", self.cell(".2f", lambda s: s.unfillable_per_game)),
                ("tiles discarded in a game", self.cell(".2f", lambda s: s.discards_per_game)),
            ],
        )
        forms = {
            "sides": ",",
            "segments": ",",
            "completion_rate": ".0%",
            "mean_size": ".1f",
            "mean_completed_size": ".1f",
        }
        yield Table(
            "Terrains",
            "Sizes are in tiles. Counts include the start squares.",
            ("terrain", "sides", "segments", "completed", "mean size", "if completed"),
            [self.row(name, lambda s: s.terrains, **forms) for name in survey.terrains],
        )
        if survey.symbols:
            yield self.symbols()
        if survey.gaps:
            yield from self.gaps()
        forms = {"count": ",", "discard_rate": ".1%", "mean_placements": ".1f"}
        hardest = sorted(survey.by_tile, key=lambda id: survey.by_tile[id].mean_placements or 0)
        yield Table(
            "Tiles, hardest to place first",
            "Placements are the squares and rotations open to it when it is drawn.",
            ("tile", "copies", "discarded", "placements"),
            [self.row(id, lambda s: s.by_tile, **forms) for id in hardest],
            "tile",
            is_long=True,
        )

    def symbols(self) -> Table:
        symbols, roles = self.survey.symbols, self.survey.terrains
        terrains = [name for name in roles if any(name in symbol.on for symbol in symbols.values())]
        terrains.sort(key=lambda name: roles[name].role == GROUND)

        def row(name: str) -> list[str]:
            def on(terrain: str) -> str:
                return self.cell(",", lambda s: s.symbols[name].on.get(terrain, 0))

            return [*self.row(name, lambda s: s.symbols, count=","), *map(on, terrains)]

        spreads = (
            f"`{name}` is even, at {each.most} each."
            if each.least == each.most
            else f"`{name}` is uneven, from {each.least} to {each.most} each."
            for name, each in self.survey.groups.items()
        )
        heads = ("symbol", "in all", *(f"on {terrain}" for terrain in terrains))
        return Table("Symbols", " ".join(spreads), heads, list(map(row, symbols)), "symbol")

    def gaps(self) -> Iterator[Table]:
        survey = self.survey
        before = {gap.sides: gap.per_game for gap in self.base.gaps} if self.base else {}

        def often(sides: tuple[str, ...], per_game: float | None) -> str:
            return self.cell(".2f", lambda s: per_game if s is survey else before.get(sides))

        rows = [(", ".join(gap.sides), often(gap.sides, gap.per_game)) for gap in survey.gaps]
        note = "An empty square with these terrains on its four sides, clockwise, stays empty."
        every_gap = Table("Gaps that no tile fills", note, ("sides", "in a game"), rows, is_long=True)
        rows = [
            (each.line, "" if each.share is None else f"# closes {each.share:.0%} of those left in play")
            for each in survey.suggestions
        ]
        yield Table(
            "New tiles that would close the most gaps", "Paste them among the set's tiles.", ("", ""), rows, "line"
        )
        yield every_gap


def tables(survey: Survey, base: Survey | None) -> list[Table]:
    return list(_Tables(survey, base).all())


def preamble(survey: Survey, base: Survey | None) -> list[str]:
    lines = []
    if survey.games:
        bots = listed(dict.fromkeys(survey.bots))
        lines.append(f"From {counted(survey.games, 'game')} between {bots} bots: {survey.rules}.")
    if base:
        lines.append(f"Figures are given as `{base.title} -> {survey.title}`.")
    return lines


def as_text(survey: Survey, base: Survey | None, *, in_full: bool) -> str:
    lines = [survey.title, "=" * min(100, len(survey.title)), *preamble(survey, base)]
    for table in tables(survey, base):
        shown = table.rows[:_ROWS_IN_BRIEF] if table.is_long and not in_full else table.rows
        rows = [table.heads, *shown] if any(table.heads) else shown
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", table.heading, "-" * len(table.heading), *filter(None, [table.note])]
        for name, *cells in rows:
            figures = (
                cell if table.pictures == "line" else cell.rjust(w) for cell, w in zip(cells, widths[1:], strict=True)
            )
            lines.append(f"  {name.ljust(widths[0])}   {'   '.join(figures)}".rstrip())
        if len(shown) < len(table.rows):
            lines.append(f"  and {len(table.rows) - len(shown):,} more, which --full shows")
    return "".join(printable(line) + "\n" for line in lines)
