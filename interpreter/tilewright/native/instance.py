"""Compiled rules, and an instance of them: the memory in which one thread plays."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.randomness import bot_stream_name, fnv1a
from tilewright.engine.state import Place, State
from tilewright.language.program import Program
from tilewright.language.styles import Style, check_style
from tilewright.language.types import SIMPLE, SQUARE
from tilewright.native import jit
from tilewright.native.arena import Arena, arenas
from tilewright.native.codegen import analysis
from tilewright.native.codegen.compiler import ENTRY_POINTS, INPUTS_ENTRY_POINT, Compiler
from tilewright.native.codegen.constant_data import ConstantData, Draws
from tilewright.native.codegen.formulas import SORTS
from tilewright.native.codegen.plan import Unfit
from tilewright.native.codegen.probes import Probes
from tilewright.native.codegen.styles import tier_table
from tilewright.native.fields import WORD_BITS
from tilewright.native.kernel import board, bots, flow, lifting, series, things
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import LAYOUT, GameMemory
from tilewright.native.llvm.machine_code import MachineCode
from tilewright.native.llvm.translate import Kernel
from tilewright.reading.limits import PLAYERS

if TYPE_CHECKING:
    from tilewright.native.trained.model import Model

# Squares are hashed into a power of two of buckets, of which three quarters may fill. codegen/bounds.py relies on this.
_BUCKETS_A_TILE = 8
_SPARE_TILES = 8
_MOST_BUCKET_BITS = m.LARGEST_INDEX.bit_length()
_FULLEST = 0.75

# How many words kernel/series.py counts.
_TOTALS_A_TILE = 3


class Seat(NamedTuple):
    """A bot of kernel/bots.py."""

    kind: int = bots.RANDOM
    strength: int = 0
    model: "Model | None" = None
    style: Style | None = None


class NativeRules:
    """Raises Unavailable or Unfit. `announce` is called before the one-off compiling of what all rules share."""

    def __init__(
        self,
        program: Program,
        announce: Callable[[], None] = lambda: None,
        probes: Probes | None = None,
        styles: Sequence[Style] = (),
    ) -> None:
        self.runtime = jit.runtime(announce)
        self.probes = probes or Probes()
        self.styles = tuple(styles)
        self._restyled: dict[tuple[Style, ...], NativeRules] = {}
        checked = [check_style(style, program) for style in styles]
        self.tiers = tier_table(program, checked)
        if styles:
            program = replace(program, style_formulas=tuple(each for style in checked for each in style.formulas))
        try:
            compiler = Compiler(program, self.probes, checked)
        except RecursionError:
            raise Unfit("they are nested too deeply") from None
        self.networks = compiler.networks
        self.program = program
        self.plan = compiler.plan
        self.watched = compiler.completions[1]
        self.code = jit.load_rules(compiler.module, ENTRY_POINTS)
        self._inputs_module = compiler.inputs_module
        self.machine = Machine(program)
        self.keeps = {
            "keeps_points": analysis.uses(program, "all_points"),
            "keeps_around": analysis.uses(program, "tiles_around"),
            "keeps_stands": analysis.asks_where_pieces_stand(program) or self.plan.lifts_tiles,
            "lifts_tiles": self.plan.lifts_tiles,
        }

    @cached_property
    def inputs_code(self) -> MachineCode:
        """What writes the inputs of a trained bot's networks."""
        return jit.load_rules(self._inputs_module, (INPUTS_ENTRY_POINT,))

    @cached_property
    def mind_tables(self) -> dict[str, list[int]]:
        """What every trained bot needs to know of these rules."""
        from tilewright.native.trained.loading import tables_of_rules  # it needs NumPy, which is slow to import

        return tables_of_rules(self.plan, self.networks)

    def with_styles(self, styles: Iterable[Style]) -> "NativeRules":
        """These rules, compiled again if they lack one of the styles. Raises TilewrightError."""
        wanted = tuple(sorted(set(styles), key=lambda style: style.content))
        if all(style in self.styles for style in wanted):
            return self
        if wanted not in self._restyled:
            self._restyled[wanted] = NativeRules(self.program, probes=self.probes, styles=wanted)
        return self._restyled[wanted]


class Instance:
    """One `game`, with its `opening` position and the spares that bots think on, for one thread. Raises Unfit."""

    def __init__(
        self,
        rules: NativeRules,
        seats: Sequence[Seat],
        dictated: Draws | None = None,
        more: Mapping[str, list[int]] | None = None,
        spares: int = 1,
    ) -> None:
        rules = rules.with_styles(seat.style for seat in seats if seat.style)
        self.rules = rules
        self.plan = rules.plan
        start = laid_out(rules.machine, len(seats))
        constants = ConstantData(self.plan, rules.watched, rules.machine, start, dictated or {})
        constants.columns |= {
            **(more or {}),
            **self._seat_tables(seats, [seat.style for seat in seats]),
            "style_tier": rules.tiers,
            "team": start.setup.teams,
            "bot_name": [fnv1a(bot_stream_name(seat)) for seat in range(PLAYERS)],
        }
        settings = self._settings(constants, start)
        tables = {
            name: constants.columns[name] for name, field in LAYOUT.fields.items() if field.region and field.is_constant
        }
        self.totals_used = settings["tile_totals_at"] + _TOTALS_A_TILE * len(self.plan.ids["tile"])
        self.nodes_used = settings["nodes_used"]
        self.thinks = any(seat.kind != bots.RANDOM for seat in seats)
        self.games = arenas(
            LAYOUT,
            2 + (bots.SPARES if self.thinks else spares),
            own=self._own_lengths(constants, start, settings),
            shared=self._shared_lengths(tables),
            settings=settings,
        )
        self.opening, self.game = self.games[:2]
        for game, spare in zip(self.games[1:], self.games[2:], strict=False):
            game.set(cast(int, GameMemory.spare), spare.address)
        for game in self.games:
            game.write(GameMemory.heap, constants.heap.words)
        for name, values in tables.items():
            self.game.write(cast(int, LAYOUT.fields[name]), values)
        self.game.set(GameMemory.is_real, 1)
        self._lay_out(constants, start)
        self.keep(0)
        self._minds: dict[Model, Arena] = {}
        if model := next((seat.model for seat in seats if seat.model), None):
            self.load_model(model)

    def _seat_tables(self, seats: Sequence[Seat], late_styles: Sequence[Style | None]) -> dict[str, list[int]]:
        numbers = {style: number for number, style in enumerate((None, *self.rules.styles))}
        return {
            "bot_kind": [seat.kind for seat in seats],
            "bot_strength": [seat.strength for seat in seats],
            "bot_style": [numbers[seat.style] for seat in seats],
            "late_style": [numbers[style] for style in late_styles],
        }

    def reseat(self, seats: Sequence[Seat], late_styles: Sequence[Style | None]) -> None:
        """Between the games of an instance that `thinks`. Its rules must have all of the styles."""
        for name, values in self._seat_tables(seats, late_styles).items():
            self.game.write(cast(int, LAYOUT.fields[name]), values)
        if model := next((seat.model for seat in seats if seat.model), None):
            self.load_model(model)

    def load_model(self, model: "Model", *, is_learning: bool = False) -> Arena:
        """All its trained bots play by it. The result is their `Mind`."""
        from tilewright.native.trained.loading import load_mind  # it needs NumPy, which is slow to import

        self.mind = self._minds.get(model) or load_mind(
            self.plan, self.rules.networks, self.rules.mind_tables, model, is_learning=is_learning
        )
        if not is_learning:
            self._minds[model] = self.mind
        self._inputs_code = self.rules.inputs_code  # kept, since code lasts only as long as this object
        for game in self.games:
            game.set(cast(int, GameMemory.mind), self.mind.address)
            game.set(cast(int, GameMemory.write_inputs), self._inputs_code.addresses[INPUTS_ENTRY_POINT])
        return self.mind

    def call(self, kernel: Kernel, *arguments: int) -> int:
        return self.rules.runtime.call(kernel, self.game.address, *arguments)

    def keep(self, what: int) -> None:
        """Empties the log, and says what is to go in it."""
        self.game.set(GameMemory.log, 0, flow.LOG_END)
        self.game.set(GameMemory.log, what, flow.LOG_KEEPS)

    def logged(self) -> list[int]:
        length = min(self.game.get(GameMemory.log, flow.LOG_END), m.LOG_SIZE - 1)
        return self.game.read(GameMemory.log_entries, 0, length)

    def take_totals(self) -> list[int]:
        totals = self.game.read(GameMemory.totals, 0, self.totals_used)
        self.game.write(GameMemory.totals, [0] * self.totals_used)
        return totals

    def interrupt(self) -> None:
        """Safe from another thread."""
        self.game.set(GameMemory.log, 1, flow.LOG_STOPS)

    def _settings(self, constants: ConstantData, start: State) -> dict[str, int]:
        plan = self.plan
        things = sum(len(there) for places in start.held.values() for there in places.values())
        things += len(start.board.tiles) if plan.lifts_tiles else 0
        tiles = len(_every_tile(start))
        if max(things, len(constants.columns["shape_terrain"]), plan.places_used) >= m.LARGEST_INDEX:
            raise Unfit(f"they have more than {m.LARGEST_INDEX:,} things, or segments of tiles")
        bits = min(_MOST_BUCKET_BITS, (_BUCKETS_A_TILE * (tiles + _SPARE_TILES) - 1).bit_length())
        action_totals_at = series.SEAT_TOTALS + PLAYERS * len(plan.rules)
        return {
            **{name: self.rules.code.addresses[name] for name in ENTRY_POINTS},
            **self.rules.keeps,
            "has_second_contacts": bool(plan.spanning) or any(constants.columns["face_sharer"]),
            **{
                name: getattr(plan, name)
                for name in ("slots_used", "move_size", "offers_at", "newest_at", "streams_at")
            },
            "sorts_frontier": plan.sorts_frontier,
            "players": start.setup.players,
            "bucket_shift": WORD_BITS - bits,
            "bucket_mask": (1 << bits) - 1,
            "most_cells": int(_FULLEST * (1 << bits)),
            "nodes_used": 1 + things,
            "heap_base": len(constants.heap.words),
            "streams_used": len(plan.streams),
            "bags_used": len(plan.program.bags),
            "hidden_used": len(constants.columns["hidden_pile"]),
            "styles_used": 1 + len(self.rules.styles),
            "rule_totals_at": series.SEAT_TOTALS,
            "action_totals_at": action_totals_at,
            "tile_totals_at": action_totals_at + series.ACTION_TOTALS * len(plan.actions),
        }

    def _shared_lengths(self, tables: Mapping[str, list[int]]) -> dict[str, int]:
        return {
            **{name: len(values) for name, values in tables.items()},
            **dict.fromkeys(("building", "sort_keys", "moves", "log_entries"), 0),
            "log": flow.LOG_WORDS,
            "totals": self.totals_used,
        }

    def _own_lengths(self, constants: ConstantData, start: State, settings: Mapping[str, int]) -> dict[str, int]:
        """For each region that does not grow, the most that any game with this deck can use."""
        cells = settings["most_cells"] + 1
        first_shapes = constants.columns["tile_shapes"]
        tile_ids = self.plan.ids["tile"]
        printed = sum(first_shapes[tile_ids[tile] + 1] - first_shapes[tile_ids[tile]] for tile in _every_tile(start))
        spans = len(_every_tile(start)) if self.plan.spanning else 0
        # A cell has a square and a point. Each can be built on once, and each can be a place, as can every segment.
        segments = min(1 + printed + spans + 2 * cells, m.LARGEST_INDEX + 1)
        if self.plan.lifts_tiles:  # a tile can be laid again and again
            segments = m.LARGEST_INDEX + 1
        places = min(self.plan.places_used + segments + 2 * cells, m.LARGEST_INDEX)
        return {
            **dict.fromkeys(("cell_square", "laid", "frontier", "points", "stood", "spans"), cells),
            **dict.fromkeys(("segment_root", "claimed", "watched"), segments),
            "joins": m.LARGEST_INDEX if self.plan.lifts_tiles else 0,
            "buckets": settings["bucket_mask"] + 1,
            "pile_head": m.PILES_A_PLACE * places,
            "node_value": settings["nodes_used"],
            "slots": settings["slots_used"],
        }

    def _lay_out(self, constants: ConstantData, start: State) -> None:
        plan = self.plan
        game = self.opening
        call = self.rules.runtime.call
        for field in (
            GameMemory.segments_used,
            GameMemory.segments_checked,
            GameMemory.cells_used,
            GameMemory.entries_used,
        ):
            game.set(field, 1)
        game.set(GameMemory.halt_turn, m.NEVER)
        game.set(GameMemory.heap_top, len(constants.heap.words))
        game.set(GameMemory.places_used, plan.places_used)
        after_the_bags = m.FIRST_PILE + len(plan.program.bags)
        for pile in range(m.PILES_A_PLACE * after_the_bags, m.PILES_A_PLACE * plan.places_used):
            game.set(GameMemory.pile_manner, m.QUEUE, pile)
        for name, (slot, size) in plan.dense.items():
            game.write(GameMemory.slots, [constants.columns["counter_start"][plan.counters[name]]] * size, slot)
        self._put_things(constants, start)
        for square, laid in start.board.tiles.items():
            call(board.lay, game.address, plan.ids["tile"][laid.tile.id], constants.encode(square, SQUARE), 0)
        if game.get(GameMemory.status) or len(constants.heap.words) > m.HEAP_SIZE // 2:
            raise Unfit("their start squares or parameters take too much room")

    def _put_things(self, constants: ConstantData, start: State) -> None:
        node = 0
        for sort, places in start.held.items():
            for place, there in places.items():
                pile = m.pile_of(self._number_of(place), SORTS[sort])
                for thing in reversed(there):
                    node += 1
                    self.opening.set(GameMemory.node_value, constants.encode(thing, SIMPLE[sort]), node)
                    self.rules.runtime.call(things.put, self.opening.address, pile, node)
        for spare in range(node + 1, self.nodes_used):  # for the start squares
            self.rules.runtime.call(lifting.keep_node, self.opening.address, spare)

    def _number_of(self, place: Place) -> int:
        if place[0] == "box":
            return m.BOX
        if place[0] == "player":
            return m.FIRST_PLAYER + cast(int, place[1])
        return self.plan.places[place[1]]


def _every_tile(start: State) -> list[str]:
    """The id of each copy. Play moves them about, and makes no more."""
    laid = [each.tile.id for each in start.board.tiles.values()]
    return laid + [tile for pile in start.held["tile"].values() for tile in pile]
