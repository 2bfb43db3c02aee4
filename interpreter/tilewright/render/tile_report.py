"""A tile set's survey as tables, for the terminal or a web page, beside its base's if it has one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tilewright.reading.problems import printable
from tilewright.tileset.model import GROUND
from tilewright.tileset.survey import Survey
from tilewright.translation import Catalogue, fill, listed

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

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
            return _ABSENT if value is None else fill(f"{{value:{form}}}", {"value": value})

        now, before = told(self.survey), told(self.base) if self.base else None
        return now if before is None or before == now == _ABSENT else f"{before} -> {now}"

    def row(self, name: str, table: Callable[[Survey], Mapping[str, object]], **forms: str) -> list[str]:
        def cell(key: str) -> str:
            return self.cell(forms[key], lambda survey: getattr(table(survey)[name], key))

        return [name, *map(cell, forms)]

    def all(self) -> Iterator[Table]:
        survey = self.survey
        yield Table(
            _("In all"),
            "",
            ("", ""),
            [
                (_("tiles in the deck"), self.cell(",", lambda s: s.tiles)),
                (_("different faces"), self.cell(",", lambda s: s.faces)),
                (_("kinds of gap that no tile fills"), self.cell(",", lambda s: len(s.unfillable))),
                (_("such gaps left in a game"), self.cell(".2f", lambda s: s.unfillable_per_game)),
                (_("tiles discarded in a game"), self.cell(".2f", lambda s: s.discards_per_game)),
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
            _("Terrains"),
            _("Sizes are in tiles. Counts include the start squares."),
            (_("terrain"), _("sides"), _("segments"), _("completed"), _("mean size"), _("if completed")),
            [self.row(name, lambda s: s.terrains, **forms) for name in survey.terrains],
        )
        if survey.symbols:
            yield self.symbols()
        if survey.gaps:
            yield from self.gaps()
        forms = {"count": ",", "discard_rate": ".1%", "mean_placements": ".1f"}
        hardest = sorted(survey.by_tile, key=lambda id: survey.by_tile[id].mean_placements or 0)
        yield Table(
            _("Tiles, hardest to place first"),
            _("Placements are the squares and rotations open to it when it is drawn."),
            (_("tile"), _("copies"), _("discarded"), _("placements")),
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
            _("`{name}` is even, at {most} each.", name=name, most=each.most)
            if each.least == each.most
            else _("`{name}` is uneven, from {least} to {most} each.", name=name, least=each.least, most=each.most)
            for name, each in self.survey.groups.items()
        )
        heads = (_("symbol"), _("in all"), *(_("on {terrain}", terrain=terrain) for terrain in terrains))
        return Table(_("Symbols"), " ".join(spreads), heads, list(map(row, symbols)), "symbol")

    def gaps(self) -> Iterator[Table]:
        survey = self.survey
        before = {gap.sides: gap.per_game for gap in self.base.gaps} if self.base else {}

        def often(sides: tuple[str, ...], per_game: float | None) -> str:
            return self.cell(".2f", lambda s: per_game if s is survey else before.get(sides))

        rows = [(", ".join(gap.sides), often(gap.sides, gap.per_game)) for gap in survey.gaps]
        note = _("An empty square with these terrains on its four sides, clockwise, stays empty.")
        every_gap = Table(_("Gaps that no tile fills"), note, (_("sides"), _("in a game")), rows, is_long=True)
        rows = [
            (each.line, "" if each.share is None else _("# closes {share:.0%} of those left in play", share=each.share))
            for each in survey.suggestions
        ]
        yield Table(
            _("New tiles that would close the most gaps"),
            _("Paste them among the set's tiles."),
            ("", ""),
            rows,
            "line",
        )
        yield every_gap


def tables(survey: Survey, base: Survey | None) -> list[Table]:
    return list(_Tables(survey, base).all())


def preamble(survey: Survey, base: Survey | None) -> list[str]:
    lines = []
    if survey.games:
        bots = listed(dict.fromkeys(survey.bots))
        lines.append(
            ngettext(
                "From {n:,} game between {bots} bots: {rules}.",
                "From {n:,} games between {bots} bots: {rules}.",
                survey.games,
                bots=bots,
                rules=survey.rules,
            )
        )
    if base:
        lines.append(_("Figures are given as `{base} -> {title}`.", base=base.title, title=survey.title))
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
            lines.append("  " + _("and {n:,} more, which --full shows", n=len(table.rows) - len(shown)))
    return "".join(printable(line) + "\n" for line in lines)
