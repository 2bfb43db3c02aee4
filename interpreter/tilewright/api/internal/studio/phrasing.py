"""What the players are asked and told of a move: the rulebook's own phrases, or else general ones.

The states are those of a `WordedSetup`, so the texts hold mentions.
"""

import re
from collections.abc import Callable, Collection
from functools import cache

from tilewright.api.internal.studio.mentions import Mentions, capitalised
from tilewright.engine.faults import Fault
from tilewright.engine.formulas import Closure, Slots, new_slots
from tilewright.engine.machine import Machine
from tilewright.engine.player_wording import for_players
from tilewright.engine.state import State, Value, Values
from tilewright.engine.transcript import Answer
from tilewright.language import schema, tree, types
from tilewright.language.program import Argument, Phrases
from tilewright.language.vocabulary import Vocabulary
from tilewright.language.walking import parts_of
from tilewright.translation import N_, Catalogue

_ = Catalogue("studio-play").gettext

_WHOLE_NOUN_PHRASE = re.compile(r"(an?|the|your|one|any)\s", re.IGNORECASE)
_PICTURED = ("tile", "symbol", "kind", "piece", "player")
_PLACES = ("square", "point", "feature", "segment")
_CHOOSE_BY_TYPE = {
    "square": N_("Choose a square."),
    "point": N_("Choose a corner."),
    "feature": N_("Choose a place."),
    "segment": N_("Choose a place."),
    "tile": N_("Choose a tile."),
    "rotation": N_("Choose how to turn it."),
    "kind": N_("Choose a piece."),
    "piece": N_("Choose a piece."),
    "player": N_("Choose a player."),
    "side": N_("Choose a direction."),
    "terrain": N_("Choose a terrain."),
}


def action_name(action: str, vocabulary: Vocabulary) -> str:
    return capitalised(vocabulary.name(action))


def instruction(argument: Argument, vocabulary: Vocabulary, *, is_explained: bool) -> tuple[str, str]:
    """What to do, and a hint. A label may be "a tile in the row", which can be chosen, or only "in the row".

    Where the action `is_explained` by words of its own, a label is given only if the choices need it.
    """
    type = argument.type.name
    if _WHOLE_NOUN_PHRASE.match(argument.label) and not (is_explained and type in _PICTURED):
        return _("Choose {label}.", label=vocabulary.text(argument.label)), ""
    named = _("Choose the {name}.", name=vocabulary.name(argument.name))
    is_plain = is_explained and type in (*_PICTURED, *_PLACES)
    return _(_CHOOSE_BY_TYPE[type]) if type in _CHOOSE_BY_TYPE else named, "" if is_plain else vocabulary.text(
        argument.label
    )


def arguments_read(node: object, count: int) -> set[int]:
    """Which of the first `count` slots a phrase's formulas read."""
    if isinstance(node, tree.Variable):
        return {node.slot} if node.slot < count else set()
    if isinstance(node, tree.Call):
        parts: Collection[object] = node.arguments
    else:
        parts = node.parts if isinstance(node, tree.Template) else list(parts_of(node))
    return set[int]().union(*(arguments_read(part, count) for part in parts))


class Phraser:
    def __init__(self, machine: Machine, mentions: Mentions) -> None:
        self.program = machine.program
        self.mentions = mentions
        self._compiled: Callable[[tree.Formula], Closure] = cache(machine.formulas.compile)
        self._says = {(each.section, each.name): each.says for each in self.program.passages}

    def phrases(self, action: str) -> Phrases:
        return self.program.phrases.get(action, Phrases())

    def text(self, phrase: tree.Function | None, state: State, player: int, arguments: Values = ()) -> str:
        """Empty if there is no phrase, or if one of its formulas fails."""
        if phrase is None:
            return ""
        slots = new_slots(arguments, phrase.slots)
        state.player = player
        state.steps = 0
        try:
            words = "".join(
                for_players(state, self._value(part, state, slots), part.type, form)
                for part, form in self.program.vocabulary.parts(phrase.body)
            )
        except Fault:
            return ""
        return " ".join(words.split())

    def _value(self, part: tree.Formula, state: State, slots: Slots) -> Value:
        """A translation's own words are made anew each time, so they are not compiled and kept."""
        return part.value if isinstance(part, tree.Constant) else self._compiled(part)(state, slots)

    def says(self, action: str, state: State) -> str:
        return self.text(self._says.get((schema.ACTIONS.name, action)), state, state.active)

    def occasion(self, state: State) -> str:
        """Why the game waits: the words of the step or rule that asks, unless asking is all that it does."""
        frame = state.frames[-1]
        if len(frame.code) == 1:
            return ""
        says = self._says.get((schema.TURN.name, frame.rule)) or self._says.get((schema.RULES.name, frame.rule))
        return self.text(says, state, state.active)

    def told(self, answer: Answer, state: State) -> tuple[str, str]:
        """Of the state before it: what its player is told of a move, and what everyone is."""
        player = self.mentions.player(answer.decision.player)
        if answer.action is None:
            # To leave out a choice in one's own turn is too common to tell of.
            passed = "" if answer.decision.player == answer.active else _("{player} passed.", player=player)
            return passed, passed
        action = self.program.actions[answer.action]
        tells = self.phrases(answer.action).tells
        own = self.text(tells, state, answer.decision.player, answer.move)
        if not action.is_secret:
            sentence = own or self._in_general(answer, state)
            return sentence, sentence
        if tells and own and arguments_read(tells.body, len(answer.move)) <= set(range(len(action.moves.given))):
            return self._in_general(answer, state), own
        return own or self._in_general(answer, state), _("{player} made a secret choice.", player=player)

    def _in_general(self, answer: Answer, state: State) -> str:
        assert answer.action is not None
        arguments = self.program.actions[answer.action].moves.arguments
        vocabulary = self.program.vocabulary
        has_a_tile = any(argument.type == types.TILE for argument in arguments)
        choices = []
        for argument, value in zip(arguments, answer.move, strict=True):
            words = for_players(state, value, argument.type)
            if argument.type == types.ROTATION and has_a_tile:
                continue  # the picture shows it
            needs_its_name = argument.type.name not in (*_PICTURED, *_CHOOSE_BY_TYPE)
            choices.append(f"{vocabulary.name(argument.name)} {words}" if needs_its_name else words)
        player = self.mentions.player(answer.decision.player)
        action = action_name(answer.action, vocabulary)
        if not choices:
            return _("{player} chose “{action}”.", player=player, action=action)
        return _("{player} chose “{action}”: {choices}.", player=player, action=action, choices=", ".join(choices))
