"""Putting a model into the memory that the kernels of the trained bot work in."""

from functools import cache
from itertools import pairwise
from typing import cast

import numpy as np

from tilewright.engine.randomness import fnv1a
from tilewright.language.program import Moves
from tilewright.language.types import FEATURE, PLAYER, POINT, ROTATION, SEGMENT, SQUARE, TILE
from tilewright.native import jit
from tilewright.native.arena import Arena, arenas
from tilewright.native.codegen import analysis, inputs
from tilewright.native.codegen.constant_data import feature_indices
from tilewright.native.codegen.inputs import NetworkInputs
from tilewright.native.codegen.plan import Plan
from tilewright.native.fields import Field
from tilewright.native.kernel.memory import FIRST_SHAPE
from tilewright.native.kernel.trained import mind as m
from tilewright.native.kernel.trained import ranking
from tilewright.native.kernel.trained.mind import MIND_LAYOUT, Mind
from tilewright.native.llvm.dense import dense_network
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.machine_code import MachineCode
from tilewright.native.trained.model import Floats, Model, Network
from tilewright.tileset.geometry import ROTATIONS, SIDE_COUNT, SLOTS_PER_SIDE

# Winning for certain is worth so many point spreads more than the same scores with more to play.
_WIN_BONUS = 5
_ARGUMENT_TYPES = {
    SQUARE: ranking.A_SQUARE,
    POINT: ranking.A_POINT,
    FEATURE: ranking.A_FEATURE,
    SEGMENT: ranking.A_FEATURE,
    PLAYER: ranking.A_PLAYER,
    TILE: ranking.A_TILE,
    ROTATION: ranking.A_ROTATION,
}


def _weight_count(inputs: int) -> int:
    """Of one network, with its biases."""
    return sum((1 + before) * after for before, after in pairwise([inputs, *m.LAYER_WIDTHS]))


@cache
def _evaluator() -> MachineCode:
    module = Module()
    module.verbatim.append(dense_network("network", m.LAYER_WIDTHS))
    out = module.function("evaluate", 4, exported=True)
    mind, start, count, at = out.arguments
    size = out.add(out.op("mul", count, m.LAYER_WIDTHS[0]), _weight_count(0))
    weights = out.address_of(mind, cast(Field, Mind.weights), start, size)
    given = out.address_of(mind, cast(Field, Mind.inputs), 0, count)
    outputs = out.address_of(mind, cast(Field, Mind.outputs), at, m.OUTPUTS, writes=True)
    out.give(out.call("network", weights, given, count, outputs))
    return jit.load_rules(module, ("evaluate",))


def load_mind(
    plan: Plan, networks: list[NetworkInputs], of_rules: dict[str, list[int]], model: Model, *, is_learning: bool
) -> Arena:
    """`of_rules` is from `tables_of_rules`, which takes longer than all the rest."""
    weights = [_weights(model.networks.get(each.name), each) for each in networks]
    tables = {
        **of_rules,
        "weights": np.concatenate(weights).view(np.int32).tolist(),
        "network_start": np.cumsum([0, *map(len, weights)]).tolist(),
        "utility_weight": np.rint(m.POINT * model.utility).astype(int).ravel().tolist(),
        "cue_weight": np.rint(m.POINT * model.cue_weights).astype(int).tolist(),
    }
    spread = round(m.POINT * model.point_spread)
    settings = {
        "evaluate": _evaluator().addresses["evaluate"],
        "point_spread": spread,
        "win_bonus": _WIN_BONUS * spread,
        "tiles_known": len(plan.ids["tile"]),
        "symbols_known": min(len(plan.ids["symbol"]), m.MOST_SYMBOLS),
        "last_pile": plan.places_used,
        "lesson_width": m.THING_INPUTS + max(len(each.inputs) for each in networks),
        "is_learning": is_learning,
    }
    sizes = {name: len(values) for name, values in tables.items()} | _workspace(plan, is_learning)
    (mind,) = arenas(MIND_LAYOUT, 1, own=sizes, shared={}, settings=settings)
    for name, values in tables.items():
        mind.write(cast(int, MIND_LAYOUT.fields[name]), values)
    return mind


def _weights(network: Network | None, wanted: NetworkInputs) -> Floats:
    """In the order that llvm/dense.py reads them. A thing that the model has never met has no prospects."""
    if network is None:
        return np.zeros(_weight_count(len(wanted.inputs)), np.float32)
    *hidden, last = network.with_inputs([each.name for each in wanted.inputs]).layers
    return np.concatenate([layer.ravel() for layer in (*hidden, m.POINT * last)]).astype(np.float32)


def _workspace(plan: Plan, is_learning: bool) -> dict[str, int]:
    sizes = {
        "inputs": m.MOST_INPUTS,
        "outputs": m.OUTPUTS * (1 + m.REMEMBERED_THINGS),
        "unseen_copies": len(plan.ids["tile"]),
        "fit_key": m.REMEMBERED_FITS,
        "fit_count": m.REMEMBERED_FITS,
        "thing_key": m.REMEMBERED_THINGS,
        "marks": m.MARKS,
        "open_cells": m.MOST_OPEN_SQUARES,
        "first_open": m.MOST_CLAIMED + 1,
    }
    if is_learning:
        sizes |= {"cue_error": m.CUES, "cue_uses": m.CUES}
    return sizes


def tables_of_rules(plan: Plan, networks: list[NetworkInputs]) -> dict[str, list[int]]:
    program = plan.program
    numbers = {network.name: number for number, network in enumerate(networks)}
    terrains = plan.ids["terrain"]
    types = []
    for action in program.actions.values():
        own = [_ARGUMENT_TYPES.get(each.type.present, ranking.A_VALUE) for each in action.moves.arguments]
        types += [ranking.NO_ARGUMENT, *own, *[ranking.NO_ARGUMENT] * plan.move_size][: plan.move_size]
    return {
        "network_inputs": [len(network.inputs) for network in networks],
        "terrain_network": [numbers.get(f"feature {terrain}", 0) for terrain in terrains],
        "kind_network": [numbers.get(f"piece {kind}", 0) for kind in plan.ids["kind"]],
        "terrain_has_borders": [inputs.has_borders(program, terrain) for terrain in terrains],
        "terrain_has_payout": [name in program.features and inputs.has_payout(program, name) for name in terrains],
        "terrain_name": [fnv1a(terrain) for terrain in terrains],
        "action_name": [fnv1a(action) for action in program.actions],
        "action_is_broad": [_is_broad(action.moves) for action in program.actions.values()],
        "argument_type": types,
        "shape_sides": _shape_sides(plan),
    }


def _is_broad(moves: Moves) -> bool:
    """Whether it may have many moves."""
    return any(map(analysis.has_a_long_list, analysis.sources_of(moves)))


def _shape_sides(plan: Plan) -> list[int]:
    """The shapes are in the order of codegen/constant_data.py."""
    sides = [0] * SIDE_COUNT * FIRST_SHAPE
    for id in plan.ids["tile"]:
        tile = plan.program.tileset.every_tile[id]
        for index in feature_indices(tile.face, plan):
            for rotation in ROTATIONS:
                segment = tile.faces[rotation].segments[index]
                reached = {slot // SLOTS_PER_SIDE for slot in segment.contacts}
                sides.append(sum(1 << side for side in reached))
    return sides
