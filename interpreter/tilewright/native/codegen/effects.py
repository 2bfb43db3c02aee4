"""Routines as native functions.

engine/routines.py explains suspension. Here a routine that can wait keeps its variables, and the point that it has
reached, in the game's slots. Nothing is recursive, so each routine needs just one such frame. At a decision it sets
the status to WAITING and returns, and so does each of its callers. To resume, the stage's routine is called again. It
jumps to its point, which is the call of the next routine, and so on down to the decision.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tilewright.language import tree
from tilewright.language.types import NOTHING, POINT, SEGMENT, TILE, Type
from tilewright.native.codegen import analysis, items
from tilewright.native.codegen.emitter import Emitter
from tilewright.native.codegen.formulas import Scope
from tilewright.native.kernel import board, features, flow, lifting, things
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.search import goals
from tilewright.native.llvm.ir import Value, Variable

# A waiting routine's frame starts with these, and its arguments follow.
POINT_REACHED, PLAYER, RULE, ARGUMENTS = range(4)
# These change nothing themselves. Any other effect may change what `can` answers.
_CHANGE_NOTHING_THEMSELVES = (tree.Assign, tree.If, tree.For, tree.Repeat, tree.Run, tree.Decide)


@dataclass(frozen=True)
class Slot:
    e: Emitter
    index: int

    def get(self) -> Value:
        return self.e.get(GameMemory.slots, self.index)

    def set(self, value: Value) -> None:
        self.e.set(GameMemory.slots, value, self.index)


class RoutineWriter:
    """`frame` is where a routine that can wait keeps its own."""

    def __init__(self, scope: Scope, rule: Callable[[], Value], frame: int | None) -> None:
        self.scope = scope
        self.rule = rule
        self.frame = frame
        self.e = scope.e
        self.out = scope.e.out
        self.compiler = scope.compiler
        self.plan = scope.compiler.plan
        self.lets: dict[int, Slot | Variable] = {}
        self.points: dict[int, str] = {}

    def write(self, routine: tree.Routine) -> None:
        out = self.out
        start = out.label()
        dispatch = out.label()
        if self.frame is not None:
            out.jump_if(out.arguments[1], dispatch)
        out.at(start)
        self.note(routine)
        self.block(routine.body, self.scope)
        if self.frame is not None:
            out.give()
            out.at(dispatch)
            out.switch(self.e.get(GameMemory.slots, self.frame + POINT_REACHED), self.points, start)
        self.e.finish()

    def note(self, node: tree.Effect | tree.Routine) -> None:
        if site := self.compiler.probes.sites.get(node):
            self.e.call(goals.note_effect, site)

    def storage(self, *, lasting: bool = True) -> Slot | Variable:
        return Slot(self.e, self.plan.reserve()) if self.frame is not None and lasting else self.out.variable()

    def block(self, block: tree.Block, scope: Scope) -> None:
        for effect in block:
            self.note(effect)
            if isinstance(effect, tree.Assign | tree.Build | tree.Roll | tree.MarkCompleted):
                scope = self.let(effect, scope)
            elif analysis.can_wait(effect):
                self.effect(effect, scope)
            elif not analysis.is_idle(effect):
                with self.e.releasing():
                    self.effect(effect, scope)
            if scope.last_answer and not isinstance(effect, _CHANGE_NOTHING_THEMSELVES):
                scope.last_answer.forget()

    def let(self, effect: tree.Assign | tree.Build | tree.Roll | tree.MarkCompleted, scope: Scope) -> Scope:
        e = self.e
        plan = self.plan
        match effect:
            case tree.Assign() if analysis.is_idle(effect):
                return scope.binding(effect.slot, 0)
            case tree.Assign():
                with e.releasing(unless=effect.value.type.is_list):
                    value = scope.to_keep(effect.value)
            case tree.BuildAcross():
                terrain = plan.ids["terrain"][effect.terrain]
                value = e.attempt(board.build_across, terrain, scope.value(effect.where), scope.value(effect.side))
            case tree.Build():
                shape = m.ON_POINT if effect.where.type == POINT else m.ON_SQUARE
                value = e.attempt(board.build, plan.ids["terrain"][effect.terrain], scope.value(effect.where), shape)
            case tree.Roll():
                faces = e.get(GameMemory.parameter, plan.parameters[effect.die])
                value = e.attempt(things.roll, plan.streams[effect.die], faces)
            case tree.MarkCompleted():
                value = self.completed(scope)
        place = self.lets[effect.slot] = self.lets.get(effect.slot) or self.storage()
        place.set(value)
        return scope.binding(effect.slot, place.get)

    def effect(self, effect: tree.Effect, scope: Scope) -> None:
        e = self.e
        out = self.out
        match effect:
            case tree.If():
                end = out.label()
                for condition, body in effect.branches:
                    following = out.label()
                    with e.releasing():
                        holds = scope.value(condition)
                    out.jump_unless(holds, following)
                    self.block(body, scope)
                    out.jump(end)
                    out.at(following)
                out.at(end)
            case tree.For():
                self.loop(effect, scope)
            case tree.Repeat():
                self.repeat(effect, scope)
            case tree.Run():
                self.run(effect.routine, scope.player(), self.rule(), self.arguments(effect, scope))
            case tree.Decide():
                self.decide(effect, scope)
            case tree.SetCounter():
                scope.counter(effect.counter, effect.value)
            case tree.Score():
                site = self.plan.sites.setdefault((effect.span.file, effect.span.line), len(self.plan.sites))
                e.attempt(flow.add_points, scope.value(effect.player), scope.value(effect.points), self.rule(), site)
            case tree.Transfer():
                self.move(effect, scope)
            case tree.Draw():
                number = scope.value(effect.number)
                source = scope.pile(effect.source, effect.item)
                stream = out.op("sub", out.op("sdiv", source, m.PILES_A_PLACE), m.FIRST_PILE)
                stream = out.select(out.compare("slt", stream, len(self.plan.program.bags)), stream, -1)
                e.attempt(things.draw, number, source, scope.pile(effect.target, effect.item, makes=True), stream)
            case tree.Lay():
                tile = scope.value(effect.tile)
                source = scope.pile(effect.source, TILE)
                square = scope.value(effect.square)
                rotation = scope.value(effect.rotation)
                node = e.attempt(things.take, source, tile, m.EVERY_BIT)
                if self.plan.lifts_tiles:
                    e.call(lifting.keep_node, node)
                e.attempt(board.lay, tile, square, rotation)
            case tree.Lift():
                e.attempt(lifting.lift, scope.value(effect.square), scope.pile(effect.target, TILE, makes=True))
            case tree.Join():
                e.attempt(board.join, scope.value(effect.one), scope.value(effect.other))
            case tree.EndTurn():
                e.leave_if_stopped()
                e.set(GameMemory.status, m.TURN_ENDED)
                out.give()
            case _:
                raise NotImplementedError(f"the native engine does not know the effect {type(effect).__name__}")

    def arguments(self, effect: tree.Run, scope: Scope) -> list[Value]:
        """One that only words an explanation is not worked out, unless a search is to hear of it."""
        needed = analysis.slots_read(effect.routine.body)
        values = []
        for slot, argument in enumerate(effect.arguments):
            can_skip = self.plan.bounds.leaves_no_trace(argument) and not self.compiler.probes.sites
            values.append(0 if can_skip and slot not in needed else scope.value(argument))
        return values

    def move(self, effect: tree.Transfer, scope: Scope) -> None:
        e = self.e
        what = effect.what
        if what is None:
            e.call(things.move_everything, scope.place(effect.source), scope.place(effect.target, makes=True))
            return
        thing = what.type.item or what.type
        if what.type.is_list:
            self.move_every(effect, items.stored(e, scope.items(what, ordered=False)), thing, scope)
            return
        wanted = scope.value(what)
        source, start = self.pile_and_segment(effect.source, thing, scope, makes=False)
        target, end = self.pile_and_segment(effect.target, thing, scope, makes=True)
        if site := self.compiler.probes.sites.get(effect):
            e.call(goals.note_stock, site, source, wanted, items.mask_for(thing))
        if SEGMENT in (effect.source.type, effect.target.type):
            e.attempt(things.move_piece, source, start, target, end, wanted, items.mask_for(thing))
        else:
            e.attempt(things.move_one, source, target, wanted, items.mask_for(thing))

    def pile_and_segment(self, place: tree.Formula, thing: Type, scope: Scope, *, makes: bool) -> tuple[Value, Value]:
        """A segment's pieces are in its feature's pile. Any other place has the segment 0."""
        if place.type != SEGMENT:
            return scope.pile(place, thing, makes=makes), 0
        out = self.out
        segment = scope.value(place)
        tagged = out.add(out.op("mul", segment, m.TAG_COUNT), m.FEATURE_PLACE)
        number = self.e.attempt(things.make_place if makes else things.find_place, tagged)
        return out.add(out.op("mul", number, m.PILES_A_PLACE), m.PIECES), segment

    def move_every(self, effect: tree.Transfer, wanted: Value, thing: Type, scope: Scope) -> None:
        """If nothing is wanted, the places are not worked out."""
        if thing == NOTHING:
            return
        with self.out.when(self.e.get(GameMemory.heap, wanted)):
            source = scope.pile(effect.source, thing)
            target = scope.pile(effect.target, thing, makes=True)
            self.e.attempt(things.move_every, source, target, wanted, items.mask_for(thing))

    def cycle(self, effect: tree.For | tree.Repeat, take_next: Callable[[str], Scope]) -> None:
        """`take_next` jumps to its label at the end."""
        e = self.e
        out = self.out
        mark = self.storage(lasting=analysis.can_wait(effect))
        top = out.label()
        end = out.label()
        mark.set(e.get(GameMemory.heap_top))
        out.at(top)
        self.block(effect.body, take_next(end))
        e.set(GameMemory.heap_top, mark.get())
        out.jump(top)
        out.at(end)

    def loop(self, effect: tree.For, scope: Scope) -> None:
        e = self.e
        out = self.out
        waits = analysis.can_wait(effect)
        start = self.storage(lasting=waits)
        position = self.storage(lasting=waits)
        item = self.storage(lasting=waits)
        if isinstance(effect.source, tree.Variable):
            start.set(scope.value(effect.source))
        else:
            start.set(items.stored(e, scope.items(effect.source)))
        e.spend(e.get(GameMemory.heap, start.get()))
        position.set(0)

        def take_next(end: str) -> Scope:
            out.jump_if(out.compare("sge", position.get(), e.get(GameMemory.heap, start.get())), end)
            position.set(out.add(position.get(), 1))
            item.set(e.get(GameMemory.heap, out.add(start.get(), position.get())))
            return scope.binding(effect.slot, item.get)

        self.cycle(effect, take_next)

    def repeat(self, effect: tree.Repeat, scope: Scope) -> None:
        out = self.out
        left = self.storage(lasting=analysis.can_wait(effect))
        left.set(scope.value(effect.times))

        def take_next(end: str) -> Scope:
            out.jump_if(out.compare("sle", left.get(), 0), end)
            out.jump_if(scope.value(effect.until), end)
            self.e.spend(1)
            left.set(out.op("sub", left.get(), 1))
            return scope

        self.cycle(effect, take_next)

    def new_point(self) -> str:
        assert self.frame is not None
        label = self.points[len(self.points)] = self.out.label()
        self.e.set(GameMemory.slots, len(self.points) - 1, self.frame + POINT_REACHED)
        return label

    def run(self, routine: tree.Routine, player: Value, rule: Value, arguments: Sequence[Value]) -> None:
        e = self.e
        out = self.out
        name, frame = self.compiler.routine(routine, len(arguments))
        if frame is None:
            e.lists_made += 1
            out.call(name, e.game, player, rule, *arguments)
        else:
            for offset, value in enumerate([player, rule, *arguments], PLAYER):
                e.set(GameMemory.slots, value, frame + offset)
            resumes = out.variable(0)
            call = out.label()
            point = self.new_point()
            out.jump(call)
            out.at(point)
            resumes.set(1)
            out.at(call)
            out.call(name, e.game, resumes.get())
        e.leave_if_stopped(rarely=frame is None)

    def decide(self, effect: tree.Decide, scope: Scope) -> None:
        e = self.e
        out = self.out
        plan = self.plan
        usable: Value = 0
        with e.releasing():
            player = scope.value(effect.player)
            for offer in effect.offers:
                given = list(map(scope.value, offer.given))
                for index, value in enumerate(given):
                    e.set(GameMemory.slots, value, plan.given_at[offer.action] + index)
                e.set(GameMemory.slots, plan.actions[offer.action], out.add(plan.offers_at, usable))
                usable = out.add(usable, scope.has_move(offer.action, player, given))
        if effect.required and effect.offers:
            with out.when(out.compare("eq", usable, 0)):
                e.set(GameMemory.is_stuck, 1)
            e.fail_if(out.compare("eq", usable, 0))
        with out.when(usable):
            e.set(GameMemory.offers_used, usable)
            e.set(GameMemory.decider, player)
            e.set(GameMemory.is_required, effect.required)
            point = self.new_point()
            e.set(GameMemory.status, m.WAITING)
            out.give()
            out.at(point)
            chosen = e.get(GameMemory.chosen)
            offered = [plan.actions[offer.action] for offer in effect.offers]
            for number in out.cases(e.get(GameMemory.moves, chosen), offered):
                action = list(plan.program.actions.values())[number]
                move = [
                    e.get(GameMemory.moves, out.add(chosen, 1 + index)) for index in range(len(action.moves.arguments))
                ]
                self.run(action.routine, e.get(GameMemory.decider), 0, move)

    def completed(self, scope: Scope) -> Value:
        """A kind whose test is local is asked only of the features that new tiles are part of. The rest are watched."""
        e = self.e
        out = self.out
        mark = e.get(GameMemory.building_top)

        def test(feature: Value, kinds: dict[int, tree.Function]) -> None:
            for terrain in out.cases(e.get(GameMemory.segment_terrain, feature), list(kinds)):
                with e.releasing():
                    is_complete = Scope(e, self.compiler, scope.player, {0: feature}).value(kinds[terrain].body)
                with out.when(is_complete):
                    items.gather(e, feature)

        local, watched = self.compiler.completions
        with out.counting(e.get(GameMemory.segments_checked), e.get(GameMemory.segments_used)) as (segment, skip):
            feature = e.get(GameMemory.segment_root, segment)
            out.jump_if(e.get(GameMemory.segment_completed, feature), skip)
            test(feature, local)
        e.set(GameMemory.segments_checked, e.get(GameMemory.segments_used))
        if watched:
            kept = out.variable(0)
            with out.counting(0, e.get(GameMemory.watched_used)) as (index, skip):
                feature = e.get(GameMemory.watched, index)
                out.jump_if(out.compare("ne", e.get(GameMemory.segment_root, feature), feature), skip)
                out.jump_if(e.get(GameMemory.segment_completed, feature), skip)
                e.set(GameMemory.watched, feature, kept.get())
                kept.set(out.add(kept.get(), 1))
                test(feature, watched)
            e.set(GameMemory.watched_used, kept.get())
        found = out.variable(0)
        with out.when(out.compare("ne", e.get(GameMemory.building_top), mark)):
            found.set(e.new_list(features.mark_completed, mark))
        return found.get()
