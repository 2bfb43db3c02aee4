"""Batches of games on the native engine."""

from collections.abc import Callable, Iterator, Sequence

from tilewright.bots.builtin import Bot, BuiltIn, native_seats
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.engine.state import Setup
from tilewright.native.bridge import Bridge
from tilewright.native.instance import Instance, NativeRules
from tilewright.native.kernel import flow, series, tracing
from tilewright.native.kernel.memory import INTERRUPTED, OVER, GameMemory
from tilewright.reading.limits import LARGEST_NUMBER, PLAYERS, SMALLEST_NUMBER
from tilewright.simulation.tally import Tally, measures_of


class NativeGames:
    """It serves one thread. `fall_back` plays the game with a seed on the reference engine.

    A tally has the rulebook's measures if the rules were compiled with them.
    """

    def __init__(self, rules: NativeRules, bots: Sequence[Bot], seed: int, fall_back: Callable[[int], Match]) -> None:
        self.instance, self.players = Instance(rules, native_seats(bots)), len(bots)
        self.bots = bots
        self.measures = [claim.name for claim, _ in rules.probes.claims]
        self.seed, self.fall_back = seed, fall_back

    def run(self, games: range) -> int:
        """How many of them came to their end."""
        return self.instance.call(series.play_games, self.instance.opening.address, self.seed, games.start, len(games))

    def play(self, games: range) -> Tally:
        """Raises GameStopped. If it is interrupted, the tally is empty."""
        tally = Tally()
        while games:
            finished = self._run_measuring(games, tally) if self.measures else self.run(games)
            if finished == len(games):
                tally.add(self._tally(finished))
                break
            if self.instance.game.get(GameMemory.status) == INTERRUPTED:
                return Tally()
            self.instance.take_totals()  # the game that stopped has spoilt them
            tally.add(self._tally(self.run(games[:finished])))
            if (match := self.explain(games[finished])).finished:
                measures_of(match)  # raises if it was a measure that stopped the game
            tally.count(self.fall_back(game_seed(self.seed, games[finished])))
            tally.by_reference += 1
            games = games[finished + 1 :]
        return tally

    def _run_measuring(self, games: range, tally: Tally) -> int:
        """As `run`, but a game at a time, so that each one's measures can go into the tally."""
        instance = self.instance
        names = self.measures
        for finished, game in enumerate(games):
            self.run(range(game, game + 1))
            values = [instance.call(tracing.measured, number) for number in range(len(names)) if self._is_over()]
            if not self._is_over():
                return finished
            tally.measured.update(zip(names, values, strict=True))
        return len(games)

    def _is_over(self) -> bool:
        return self.instance.game.get(GameMemory.status) == OVER

    def explain(self, game: int, *, lists_every_move: bool = False) -> Match:
        """Replays a game on the reference engine, which raises GameStopped if a rule is at fault.

        If none is and it is not finished, the game was too large for native code.
        """
        self.instance.keep(flow.LOGS_MOVES)
        self.run(range(game, game + 1))
        self.instance.take_totals()
        seed = game_seed(self.seed, game)
        return follow_logged_moves(self.instance, self.bots, seed, lists_every_move=lists_every_move)

    def _tally(self, games: int) -> Tally:
        totals, plan, tally = self.instance.take_totals(), self.instance.plan, Tally(games)
        for seat in range(self.players):
            tally.points[seat], tally.win_shares[seat] = totals[series.POINTS + seat], totals[series.SHARES + seat]
            tally.squares[seat] = totals[series.SQUARES_LOW + seat] + (totals[series.SQUARES_HIGH + seat] << 32)
            if games:
                lowest = LARGEST_NUMBER - totals[series.LOWEST + seat]
                tally.extremes[seat] = lowest, SMALLEST_NUMBER + totals[series.HIGHEST + seat]
            for rule, number in plan.rules.items():
                tally.rule_points[rule, seat] = totals[series.SEAT_TOTALS + PLAYERS * number + seat]
        for action, number in plan.actions.items():
            at = self.instance.game.get(GameMemory.action_totals_at) + series.ACTION_TOTALS * number
            tally.offered[action] = totals[at + series.OFFERED]
            tally.taken[action] = totals[at + series.TAKEN]
        return tally


def follow_logged_moves(instance: Instance, bots: Sequence[Bot], seed: int, *, lists_every_move: bool) -> Match:
    """The instance's latest game, on the reference engine. Raises GameStopped."""
    moves = list(_chunks(instance.logged(), instance.plan.move_size))
    instance.keep(0)
    match = Match(instance.rules.machine, Setup(instance.plan.program, len(bots), seed), checks_invariants=False)
    bridge = Bridge(instance.plan, match.state)
    segments = len(match.state.board.spots)
    for move in moves:
        if len(match.state.board.spots) != segments:
            bridge = Bridge(instance.plan, match.state)
            segments = len(match.state.board.spots)
        if lists_every_move:
            match.choices()
        match.take(bridge.choice(move))
    if instance.thinks:
        match.rehearse()
    else:
        match.choices()
    if (decision := match.state.decision) and isinstance(bot := bots[decision.player], BuiltIn):
        bot.restriction(match).rehearse(match)
    return match


def _chunks(numbers: list[int], size: int) -> Iterator[list[int]]:
    return (numbers[at : at + size] for at in range(0, len(numbers) - size + 1, size))
