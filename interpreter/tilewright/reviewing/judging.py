"""What a move cost.

A turn is cut into *plays*: one player's moves in a row, with nothing new seen between them. Each is judged as a whole,
from where it began, with all that its player could not see dealt anew. Picking the best of many noisy trials flatters
it, so each of the stages has deals of its own: one picks a rival play, one measures it, and one confirms it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tilewright.engine.match import Match
from tilewright.engine.transcript import GameStopped
from tilewright.native.bridge import Bridge
from tilewright.native.kernel.memory import DECLINE
from tilewright.reviewing.analyst import TO_THE_END, Analyst, Doubles, NativeMove, Script, Step, seeds_for
from tilewright.reviewing.history import History, Line, table_after

# The search keeps so many plays at each decision, and after the first, so many ways of going on from each.
_BEAM, _BRANCHES = 5, 2
_RIVALS = 4
# Playouts of each play, in each stage.
_TO_PICK, _TO_MEASURE, _TO_CONFIRM = 8, 32, 40
_BATCHES_TO_CONFIRM = 4
# A difference counts once it is so many standard errors. Confirming looks after each batch, so it asks for more.
_CLEAR, _CONFIRMED = 2, 2.4


@dataclass(frozen=True)
class Play:
    """`first` is the index of its first answer among the game's."""

    position: int
    first: int
    line: int
    player: int
    script: Script


@dataclass(frozen=True)
class Loss:
    """By how many `points` the play falls short of `script`, which leads to `better`."""

    play: Play
    points: float
    script: Script
    better: Line


def plays_of(history: History, steps: Sequence[Step]) -> Iterator[Play]:
    script: Script = ()
    for position, step in enumerate(steps):
        if step.answer is None:
            continue
        script += step.script
        answer = history.answers[step.answer]
        following = steps[position + 1].answer if position + 1 < len(steps) else None
        player = answer.decision.player
        if step.is_news or following is None or history.answers[following].decision.player != player:
            earlier = len(script) - 1
            yield Play(position - earlier, step.answer - earlier, answer.line, player, script)
            script = ()


def meets_a_secret(play: Play, history: History) -> bool:
    """Whether its turn has had a choice that is made in secret. Bots see such a choice, so they are no fair judges."""
    actions = history.start.setup.program.actions
    first = history.turns[play.line - 1].answers.start
    so_far = history.answers[first : play.first + len(play.script)]
    return any(actions[offer.action].is_secret for answer in so_far for offer in answer.decision.offers)


class Judge:
    """The record only guesses at who held what, for the sorts of thing in `guessed`."""

    def __init__(self, analyst: Analyst, play: Play, seed: int, guessed: Collection[str] = ()) -> None:
        analyst.go_to(play.position)
        self.analyst = analyst
        self.play = play
        self.seed = seed
        self.guessed = guessed

    def loss(self, history: History) -> Loss | None:
        """None unless another play is clearly better."""
        rivals = self._rivals()
        if len(rivals) > 1:
            rivals.sort(key=lambda script: -_mean(self._worths(script, "pick", _TO_PICK)))
        if not rivals:
            return None
        gains = self._gains(rivals[0], "measure", _TO_MEASURE)
        better = self._line(rivals[0], history) if _is_clear(gains, _CLEAR) else None
        return Loss(self.play, _mean(gains), rivals[0], better) if better else None

    def confirms(self, loss: Loss) -> bool:
        """By playing the game out, so that nothing rests on the bot's guess at a position, which has biases."""
        gains = np.empty(0)
        for batch in range(_BATCHES_TO_CONFIRM):
            gains = np.append(gains, self._gains(loss.script, f"confirm {batch}", _TO_CONFIRM, to_the_end=True))
            if _is_clear(gains, _CONFIRMED):
                return True
            if batch and _mean(gains) <= 0:
                break
        return False

    def _rivals(self) -> list[Script]:
        """The plays that look better at a glance than the one made, or else the runner-up: a glance can err."""
        played = self.play.script
        (seed,) = self._seeds("search", 1)
        worths: dict[Script, float] = {}
        whole: list[Script] = []
        beam: list[Script] = [()]
        depth = 0
        while beam:
            longer = []
            for script in beam:
                rated = [(worth, move) for worth, move in self.analyst.rated_moves(script, seed) if self._is_sure(move)]
                worths |= {(*script, move): worth for worth, move in rated}
                longer += [(*script, move) for _, move in rated[: _BRANCHES if script else _BEAM]]
                if not rated:
                    whole.append(script)
            depth += 1
            beam = sorted(longer, key=lambda script: -worths[script])[:_BEAM]
            if depth < len(played) and played[:depth] not in beam:
                beam.append(played[:depth])
        others = sorted((each for each in whole if each != played[: len(each)]), key=lambda each: -worths[each])
        better = [script for script in others if worths[script] > worths.get(played, -np.inf)]
        return better[:_RIVALS] or others[:1]

    def _is_sure(self, move: NativeMove) -> bool:
        """A better move must not need a tile or token that its player is only guessed to have had."""
        return not self.guessed or self._guessed_things([move]) <= self._guessed_things(self.play.script)

    def _guessed_things(self, moves: Sequence[NativeMove]) -> set[tuple[str, int]]:
        actions = list(self.analyst.setup.program.actions.values())
        return {
            (argument.type.name, value)
            for action, *values in moves
            if action != DECLINE
            for argument, value in zip(actions[action].moves.arguments, values, strict=True)
            if argument.type.name in self.guessed
        }

    def _gains(self, script: Script, stage: str, playouts: int, *, to_the_end: bool = False) -> Doubles:
        """Over the play that was made, on the same deals."""
        own, played = (
            self._worths(each, stage, playouts, to_the_end=to_the_end) for each in (script, self.play.script)
        )
        return own - played

    def _worths(self, script: Script, stage: str, playouts: int, *, to_the_end: bool = False) -> Doubles:
        analyst = self.analyst
        player = self.play.player
        next_turn = analyst.turn + analyst.round
        until = TO_THE_END if to_the_end else next_turn
        return analyst.play_on(self._seeds(stage, playouts), until, next_turn, player, script).worths[:, player]

    def _seeds(self, stage: str, count: int) -> list[int]:
        return seeds_for(self.seed, f"{stage} {self.play.first}", count)

    def _line(self, script: Script, history: History) -> Line | None:
        """The reference engine plays it, on the player's view. None if that refuses it."""
        play = self.play
        view = history.before[play.first].view(play.player, self.seed)
        view.checks_invariants = False
        try:
            for count, move in enumerate(script, 1):
                if not self._take(view, move, was_played=script[:count] == play.script[:count]):
                    return None
        except GameStopped:
            return None
        earlier = history.answers[history.turns[play.line - 1].answers.start : play.first]
        return Line([*earlier, *view.answers], table_after(view, play.line))

    def _take(self, view: Match, move: NativeMove, *, was_played: bool) -> bool:
        decision = view.state.decision
        if decision is None or decision.player != self.play.player:
            return False
        choice = Bridge(self.analyst.plan, view.state).choice(move)
        is_legal = (was_played or choice in view.choices()) if choice.action else not decision.required
        if is_legal:
            view.take(choice)
        return is_legal


def _mean(worths: Doubles) -> float:
    known = worths[~np.isnan(worths)]
    return float(known.mean()) if len(known) else -np.inf


def _is_clear(gains: Doubles, errors: float) -> bool:
    """Whether their mean is so many standard errors above 0. It is not if a rule failed in most of the playouts."""
    known = gains[~np.isnan(gains)]
    return 2 * len(known) > len(gains) and bool(known.mean() > errors * known.std(ddof=1) / np.sqrt(len(known)))
