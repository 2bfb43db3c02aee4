"""A saved game's messages played on the reference engine.

JCloisterZone does not ask quite the questions that our rules do: it has a confirmation, skips some that we ask, and
takes a few moves at any time. So messages are not matched to decisions one for one. They are cut into runs, at each
tile and each confirmation. At each decision the run's next move is taken if it is legal, and else the decision is
declined, much as in a record. A pass counts only between turns, at the end of the save, and in bidding.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from tilewright.engine.actions import Refusal
from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.notation import NoSuchFeature, read_move
from tilewright.engine.state import Decision, Setup, State, Values
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import TilewrightError, moved, problem
from tilewright.reading.words import listed
from tilewright.records.jcloisterzone.messages import COMMIT, PASS, PLACE, Message, Translator
from tilewright.records.jcloisterzone.names import names
from tilewright.records.jcloisterzone.setup import Rules

_ANY_ARGUMENTS = "*"
_NOT_OFFERED = Refusal("no such move is on offer", -2)
_WRONG_PLAYER = -1


class UnknownDraw(Exception):
    """A token is drawn, and the save does not say which."""


class Playback:
    """`order` is the order in which to deal the tiles. After `play`, either it has a `fault` or all was played."""

    def __init__(self, rules: Rules, machine: Machine, players: int, messages: Sequence[Message], order: list[str]):
        self.rules = rules
        self.messages = messages
        self.order = order
        self.chances: dict[str, list[float]] = {}
        for message in messages:
            if bag := message.meaning.get("draws"):
                self.chances.setdefault(bag, []).append(message.payload.need("random").fraction())
        self.match = Match(machine, Setup(rules.program, players, seed=0, dealer=self._deal))
        self.reasons: dict[Message, Refusal] = {}
        self.played = 0  # how many messages, at least
        self.before_tiles: list[State] = []  # the game as it was when each drawn tile was about to be placed
        self.fault: TilewrightError | None = None
        self.lacks_a_draw = False

    def _deal(self, state: State, bag: str, candidates: Values) -> str | None:
        if bag != names()["bag"]:
            chances = self.chances.get(bag, [])[len(state.draws[bag]) :]
            if not chances:
                raise UnknownDraw
            return str(candidates[int(chances[0] * len(candidates))])
        to_come = still_to_come(self.order, state.draws[bag])
        if to_come and to_come[0] in candidates:
            return to_come[0]
        # The bag gives others first. The save never places those, so they must have fitted nowhere.
        return next(iter(Counter(candidates) - Counter(to_come)), None) if to_come else None

    def play(self) -> "Playback":
        try:
            for run in _runs(self.messages):
                self._play_run(run)
        except UnknownDraw:
            self.lacks_a_draw = True
            message = self.messages[min(self.played, len(self.messages) - 1)]
            self.fault = self._refusal(message, "a token is drawn after this, and the save does not say which")
        except TilewrightError as error:
            self.fault = error
        return self

    def _play_run(self, run: list[Message]) -> None:
        is_last = run[-1] is self.messages[-1]
        waiting = [message for message in run if message.is_move or message.type == PASS]
        line = self.match.state.line
        while any(message.is_move for message in waiting):
            self._decide(waiting)
            if run[0] in waiting:
                line = self.match.state.line
        if run[-1].type == COMMIT and run[0].type == PLACE:
            self._confirm(line)
        elif is_last or run[0].type != PLACE:
            self._pass(len(waiting))
        self.played = self.messages.index(run[-1], self.played) + 1

    def _decide(self, waiting: list[Message]) -> None:
        """Answers one decision, and takes the message that did so off the list."""
        decision = self.match.state.decision
        next_move = next(message for message in waiting if message.is_move)
        if decision is None:
            raise self._refusal(next_move, "the game is already over")
        if waiting[0].type == PASS and not decision.required and _offers(decision, "passed in turn"):
            del waiting[0]
            self.match.take(DECLINE)
            return
        for message in _in_reach(waiting):
            if choice := self._choice(message, decision):
                if message is next_move:
                    del waiting[: waiting.index(message)]
                    self.played = self.messages.index(message, self.played)
                waiting.remove(message)
                if "tile" in message.meaning:
                    self.before_tiles.append(self.match.state.copy())
                self.match.take(choice)
                return
        if not decision.required:
            self.match.take(DECLINE)
        elif not self._take_unsaid(decision):
            raise self._refusal(next_move, self._reason(next_move, decision))

    def _take_unsaid(self, decision: Decision) -> bool:
        if not _offers(decision, "unsaid"):
            return False
        self.match.take(self.match.choices()[0])
        return True

    def _confirm(self, line: int) -> None:
        """What the player has not done by now is declined."""
        while (decision := self.match.state.decision) and self.match.state.line == line:
            if _offers(decision, "after confirming"):
                return
            if not decision.required:
                self.match.take(DECLINE)
            elif not self._take_unsaid(decision):
                return

    def _pass(self, passes: int) -> None:
        while (decision := self.match.state.decision) and passes:
            if not decision.required:
                passes -= not _offers(decision, "never passed")
                self.match.take(DECLINE)
            elif _offers(decision, "confirming") or not self._take_unsaid(decision):
                return

    def _choice(self, message: Message, decision: Decision) -> Choice | None:
        """The message as a legal answer. If it is none, the best reason so far is kept."""
        offered = {offer.action for offer in (*decision.offers, *decision.barred)}
        for template in message.meaning["moves"]:
            words = template.split()
            if offered.isdisjoint(words):
                continue
            if words[-1] == _ANY_ARGUMENTS:
                return next((choice for choice in self.match.choices() if choice.action == words[0]), None)
            for verdict in self._verdicts(message, template, decision):
                if isinstance(verdict, Choice):
                    return verdict
                if verdict and verdict.progress >= self.reasons.get(message, _NOT_OFFERED).progress:
                    self.reasons[message] = verdict
        return None

    def _verdicts(self, message: Message, template: str, decision: Decision) -> Iterator[Choice | Refusal | None]:
        state = self.match.state
        try:
            texts = list(Translator(self.rules, state).moves(message, template))
        except NoSuchFeature as absent:
            yield Refusal(str(absent), 0)
            return
        for text in texts:
            try:
                move = read_move(loose_text("", text), self.rules.program, state.setup.players)
            except TilewrightError as error:
                raise TilewrightError(moved(each, message.json.span, each.message) for each in error.problems) from None
            if move.player in (None, decision.player):
                yield self.match.judge(move, decision, state)
            else:
                yield Refusal(f"it is player {decision.player + 1} who decides", _WRONG_PLAYER)

    def _reason(self, message: Message, decision: Decision) -> str:
        if message in self.reasons:
            return self.reasons[message].reason
        actions = listed((f"`{offer.action}`" for offer in decision.offers), "or")
        return f"{_NOT_OFFERED.reason} before player {decision.player + 1} must {actions}"

    def _refusal(self, message: Message, reason: str) -> TilewrightError:
        placed = sum(each.type == PLACE for each in self.messages[: self.messages.index(message) + 1])
        fault = f"tile {placed}: this `{message.type}` cannot be played: {reason}"
        return TilewrightError([problem(Code.ILLEGAL_MOVE, message.json.span, fault)])


def still_to_come(order: Sequence[str], drawn: Sequence[str]) -> list[str]:
    """The order without the first copy of each tile that was drawn."""
    left = Counter(drawn)
    rest = []
    for id in order:
        left[id] -= 1
        if left[id] < 0:
            rest.append(id)
    return rest


def _offers(decision: Decision, group: str) -> bool:
    return all(offer.action in names()["actions"][group] for offer in decision.offers)


def _runs(messages: Sequence[Message]) -> Iterator[list[Message]]:
    """A run is a tile and all up to its confirmation, or all that comes between that and the next tile."""
    run: list[Message] = []
    for message in messages:
        if message.type == PLACE and run:
            yield run
            run = []
        run.append(message)
        if message.type == COMMIT and run[0].type == PLACE:
            yield run
            run = []
    if run:
        yield run


def _in_reach(waiting: Sequence[Message]) -> list[Message]:
    """The next move that has a fixed place in the turn, and those that have none. But the tile comes first."""
    if waiting[0].type == PLACE:
        return [waiting[0]]
    moves = [message for message in waiting if message.is_move]
    fixed = next((message for message in moves if "any time" not in message.meaning), None)
    return [message for message in moves if message is fixed or "any time" in message.meaning]
