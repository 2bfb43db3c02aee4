"""What native code needs to know of the tiles and the set-up, as arrays of numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tilewright.engine.actions import turned_tiles
from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.randomness import fnv1a
from tilewright.engine.state import State
from tilewright.engine.things import stream_name
from tilewright.language.types import NUMBER, SYMBOL, TERRAIN, TILE, Type, list_of
from tilewright.native.codegen.formulas import SORTS
from tilewright.native.codegen.plan import Heap, Plan, Unfit
from tilewright.native.kernel.memory import ACROSS, EDGE_COUNT, FIRST_SHAPE, pile_of
from tilewright.tileset.geometry import EVERY_CORNER, EVERY_SIDE, ROTATIONS, SIDE_COUNT, SLOT_COUNT, middle
from tilewright.tileset.model import GROUND, Edge, Face, Tile

_MOST_EDGES = EDGE_COUNT - 1
_ENDS_OF_A_SPAN = 2
Draws = Mapping[str, Sequence[str]]


def feature_indices(face: Face, plan: Plan) -> list[int]:
    """Which of its segments are features. Only those exist in native code."""
    return [index for index, segment in enumerate(face.segments) if segment.terrain in plan.program.features]


class ConstantData:
    """`columns` are named as fields of `GameMemory`. `opening` is the reference engine's state before any rule."""

    def __init__(self, plan: Plan, watched: Iterable[int], machine: Machine, opening: State, dictated: Draws) -> None:
        self.plan = plan
        self.program = plan.program
        self.opening = opening
        self.heap = Heap(plan.heap.words)
        self.columns: dict[str, list[int]] = defaultdict(list)
        self._edges: dict[Edge, int] = {}
        self._add_tiles()
        self._add_rules(set(watched))
        self._add_streams(machine, dictated)
        self._add_hidden_piles()

    def encode(self, value: object, type: Type) -> int:
        return self.plan.encode(value, type, self.heap)

    def _add(self, **values: int | Iterable[int]) -> None:
        for name, value in values.items():
            self.columns[name] += [value] if isinstance(value, int) else value

    def _add_tiles(self) -> None:
        for shape in range(FIRST_SHAPE):
            self._add(shape_terrain=0, shape_order=[0] * SIDE_COUNT, shape_symbols=0, shape_borders=0, shape_links=0)
            self._add(shape_open=_ENDS_OF_A_SPAN if shape == ACROSS else 0)
        for id in self.plan.ids["tile"]:
            self._add_tile(self.program.tileset.every_tile[id])
        self._add(tile_shapes=len(self.columns["shape_terrain"]))
        if self.plan.spanning:
            self._add_spanned_edges()

    def _add_spanned_edges(self) -> None:
        roles = self.program.tileset.terrains
        grounds = {number: edge for edge, number in self._edges.items() if all(roles[part] == GROUND for part in edge)}
        for terrain in self.plan.ids["terrain"]:
            spanned = [0] * EDGE_COUNT
            for number, edge in grounds.items() if terrain in self.plan.spanning else ():
                spanned[number] = 1 + self._packed([(edge[0], terrain, edge[-1])])
            self._add(edge_spanned=spanned)

    def _packed(self, edges: Iterable[Edge]) -> int:
        numbers = [self._edges.setdefault(edge, len(self._edges)) for edge in edges]
        if len(self._edges) > _MOST_EDGES:
            raise Unfit(f"their tiles have more than {_MOST_EDGES} kinds of side")
        return int.from_bytes(numbers, "little")

    def _add_tile(self, tile: Tile) -> None:
        terrains = self.plan.ids["terrain"]
        segments = tile.face.segments
        kept = {index: number for number, index in enumerate(feature_indices(tile.face, self.plan), 1)}
        self._add(
            tile_period=tile.period,
            tile_shapes=len(self.columns["shape_terrain"]),
            tile_symbols=self.encode(tile.face.symbols, list_of(SYMBOL)),
            tile_terrains=self.encode(sorted(segment.terrain for segment in segments), list_of(TERRAIN)),
        )

        def bits(indices: Iterable[int]) -> int:
            return sum(1 << (kept[index] - 1) for index in indices if index in kept)

        faces = [tile.faces[rotation] for rotation in ROTATIONS]
        for index in kept:
            beside = [other for other in kept if other in segments[index].beside or index in segments[other].beside]
            self._add(
                shape_terrain=terrains[segments[index].terrain],
                shape_open=segments[index].open_sides,
                shape_order=(min(face.segments[index].contacts, default=SLOT_COUNT + index) for face in faces),
                shape_symbols=self.encode(segments[index].symbols, list_of(SYMBOL)),
                shape_borders=bits(beside),
                shape_links=bits(tile.face.linked(index)),
            )
        for face in faces:
            owners = enumerate(face.owners)
            self._add(
                face_edges=self._packed(face.edges),
                face_mirror=self._packed(edge[::-1] for edge in face.edges),
                face_contact=(kept.get(owner, 0) * (slot in face.segments[owner].contacts) for slot, owner in owners),
                face_middle=(kept.get(face.owners[middle(side)], 0) for side in EVERY_SIDE),
                face_sharer=(kept.get(face.sharers.get(side, -1), 0) for side in EVERY_SIDE),
                face_corner_shapes=(bits(face.corner_segments(corner)) for corner in EVERY_CORNER),
                face_side=(terrains[face.side_terrain(side)] for side in EVERY_SIDE),
                face_corner=(terrains[terrain] for terrain in face.corner_terrains(self.program.tileset.ground)),
            )

    def _add_rules(self, watched: set[int]) -> None:
        program = self.program
        setup = self.opening.setup
        ranks = self.opening.board.ranks
        for name, function in program.parameters.items():
            self._add(parameter=self.encode(setup.parameters[name], function.body.type))
        self._add(parameter=self.encode(program.tileset.deck, list_of(TILE)))
        for name, number in self.plan.ids["terrain"].items():
            self._add(terrain_rank=ranks.get(name, 0), terrain_is_watched=number in watched)
        for name, counter in program.counters.items():
            type = counter.start.body.type
            self._add(counter_start=self.encode(setup.counter_starts[name], type), counter_adds=type == NUMBER)
        for name, action in program.actions.items():
            self._add(
                action_is_wide=self.plan.is_wide(name),
                action_is_guessed=self.plan.is_guessed(name),
                action_tile=next((tile + 1 for tile, _ in turned_tiles(action.moves.arguments)), 0),
                action_turns=self.heap.add(index + 1 for pair in self.plan.uneven_turns(name) for index in pair),
            )

    def _add_streams(self, machine: Machine, dictated: Draws) -> None:
        for name in self.plan.streams:
            bag = self.program.bags.get(name)
            drawn = [self.encode(thing, bag.item) if bag else int(thing) for thing in dictated.get(name, ())]
            self._add(stream_name=fnv1a(stream_name(name)), stream_script=self.heap.add(drawn))
            order = machine.formulas.function(bag.order) if bag else None
            self.opening.steps = 0
            try:
                ranks = [order(self.opening, thing) for thing in self.plan.ids[bag.item.name]] if bag and order else []
            except Fault:
                raise Unfit(f"the `order` of `{name}` fails for some things") from None
            self._add(stream_ranks=self.heap.add(ranks) if len(set(ranks)) > 1 else 0)

    def _add_hidden_piles(self) -> None:
        contents = self.opening.setup.bag_contents
        for name, pile in self.program.piles.items():
            if pile.seen_by == "everyone":
                continue
            sort = SORTS[pile.item.name]
            homes = dict.fromkeys(self.plan.ids[pile.item.name], 0)
            for bag in (bag for bag in reversed(contents) if self.program.bags[bag].item == pile.item):
                homes |= dict.fromkeys(contents[bag], pile_of(self.plan.places[bag], sort))
            for seat in range(self.opening.setup.players if pile.per_player else 1):
                self._add(
                    hidden_pile=pile_of(self.plan.places[name] + seat, sort),
                    hidden_seer=seat if pile.seen_by == "owner" else -1,
                    hidden_homes=self.heap.add(homes.values()),
                )
