"""Playing one game on the native engine, and making a row of what happened."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.balancing.options import Option
from tilewright.balancing.records import NEVER_HAPPENED, PARTS, Layout
from tilewright.bots.builtin import BuiltIn
from tilewright.experiments.rows import Rows
from tilewright.language.styles import Style
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import diary, observing, series
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.bots import GREEDY
from tilewright.native.kernel.diary import AMOUNT, PLACE, SEAT, SUBJECT, TAG
from tilewright.native.kernel.flow import LOG_END, LOGS_MOVES
from tilewright.native.kernel.memory import GameMemory
from tilewright.reading.limits import PLAYERS
from tilewright.simulation.native_games import follow_logged_moves

Entries = NDArray[np.int64]

_SORTS = {"tile": m.TILES, "symbol": m.SYMBOLS}


class Sitting(NamedTuple):
    """One game. From the turn `start`, the seats have the `late_styles` in place of their bots' own."""

    bots: Sequence[BuiltIn]
    late_styles: Sequence[Style | None]
    start: int
    seed: int
    bot_seed: int


class Observer:
    """It serves one thread."""

    def __init__(self, rules: NativeRules, layout: Layout, options: Sequence[Option]) -> None:
        self.layout = layout
        self.instance = Instance(rules, [Seat(GREEDY)] * layout.players)
        plan = rules.plan
        offered_at = self.instance.game.get(GameMemory.action_totals_at) + series.OFFERED
        self.offer_totals = [offered_at + series.ACTION_TOTALS * plan.actions[option.action] for option in options]
        keys = [diary.THING_SORTS * plan.ids[sort][name] + _SORTS[sort] for sort, name in layout.things]
        self.thing_columns = np.zeros(max(keys, default=0) + 1, np.int64)
        self.thing_columns[keys] = range(len(keys))
        self.owners = np.full(m.LARGEST_INDEX + 1, diary.NO_SEAT)
        hands = [plan.places[name] for name, pile in plan.program.piles.items() if pile.per_player]
        for first in (m.FIRST_PLAYER, *hands):
            self.owners[first : first + PLAYERS] = range(PLAYERS)

    def _run(self, sitting: Sitting, keeps: int) -> list[int]:
        """Gives the totals."""
        instance = self.instance
        instance.reseat([bot.seat for bot in sitting.bots], sitting.late_styles)
        instance.keep(keeps)
        seeds = sitting.seed, sitting.bot_seed
        instance.call(observing.play_observed, instance.opening.address, *seeds, self.layout.options, sitting.start)
        return instance.take_totals()

    def explain(self, sitting: Sitting) -> None:
        """For a game that stopped. Raises GameStopped if a rule is at fault; if none is, the game was too large."""
        self._run(sitting, LOGS_MOVES)
        follow_logged_moves(self.instance, sitting.bots, sitting.seed, lists_every_move=True)

    def play(self, sitting: Sitting) -> Rows | None:
        """None if the game stopped."""
        instance = self.instance
        game = instance.game
        totals = self._run(sitting, diary.KEEPS_DIARY if self.layout.is_full else 0)
        length = game.get(GameMemory.log, LOG_END)
        if game.get(GameMemory.status) != m.OVER or length >= m.LOG_SIZE:
            return None
        players = self.layout.players
        won = [game.get(GameMemory.winners) >> seat & 1 for seat in range(players)]
        scores = game.read(GameMemory.score, 0, players)
        if not self.layout.is_full:
            return self.layout.row(is_finished=1, scores=scores, won=won)
        entries = np.frombuffer(game.buffer(GameMemory.log_entries, length), np.int64).reshape(-1, diary.ENTRY_WORDS)
        starts = (series.SEAT_TOTALS + PLAYERS * instance.plan.rules[rule] for rule in self.layout.rules)
        return self.layout.row(
            is_finished=1,
            scores=scores,
            won=won,
            points=[totals[at : at + players] for at in starts],
            offered=[totals[at] for at in self.offer_totals],
            **self._course(entries, won),
            **self._draws(entries),
            **self._use(entries, diary.TAKEN, "taken"),
            **self._use(entries, diary.LEFT, "left"),
        )

    def _course(self, entries: Entries, won: list[int]) -> dict[str, object]:
        players = self.layout.players
        turns = entries[entries[:, TAG] == diary.TURN_OVER]
        if not len(turns):
            return {"won_on_equal_turns": won}
        standings = entries[entries[:, TAG] == diary.STANDING].reshape(len(turns), players, -1)
        played = np.cumsum(np.eye(players, dtype=np.int64)[turns[:, SEAT]] * turns[:, SUBJECT, None], axis=0)
        level = np.flatnonzero((played.min(axis=1) == played.max(axis=1)) & (played[:, 0] > 0))
        # Each part ends with a round, or the seat that has just moved would seem to lead.
        rounds = np.rint(np.arange(1, PARTS + 1) * len(turns) / PARTS / players).astype(np.int64)
        ends = np.clip(np.maximum(1, rounds) * players, 1, len(turns)) - 1
        ends[-1] = len(turns) - 1
        return {
            "turns": played[-1],
            "won_on_equal_turns": standings[level[-1], :, AMOUNT] if len(level) else won,
            "standings": standings[ends, :, SUBJECT],
            "leading": standings[ends, :, AMOUNT],
        }

    def _draws(self, entries: Entries) -> dict[str, object]:
        """A draw is its holder's. One that goes to the table counts for the seat whose turn it is."""
        draws = entries[(entries[:, TAG] == diary.DRAWN) | (entries[:, TAG] == diary.LIKELY)]
        holders = self.owners[draws[:, PLACE]]
        seats = np.where(holders == diary.NO_SEAT, draws[:, SEAT], holders)
        is_known = seats != diary.NO_SEAT
        draws = draws[is_known]
        columns = self.thing_columns[draws[:, SUBJECT]]
        is_drawn = draws[:, TAG] == diary.DRAWN
        surplus = np.zeros(self.layout.shapes["surplus"], np.int64)
        np.add.at(surplus, (seats[is_known], columns), np.where(is_drawn, draws[:, AMOUNT], -draws[:, AMOUNT]))
        return {"surplus": surplus, "drawn": np.bincount(columns[is_drawn], minlength=len(self.layout.things))}

    def _use(self, entries: Entries, tag: int, name: str) -> dict[str, object]:
        chances = entries[entries[:, TAG] == tag]
        where = chances[:, SEAT], chances[:, SUBJECT]
        times = np.zeros(self.layout.shapes[name], np.int64)
        np.add.at(times, where, 1)
        first = np.full(times.shape, np.iinfo(np.int64).max)
        np.minimum.at(first, where, chances[:, AMOUNT])
        return {name: times, f"first_{name}": np.where(times > 0, first, NEVER_HAPPENED)}
