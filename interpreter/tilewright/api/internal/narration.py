"""A game told in lines of text: what has happened, and who has what. Nothing is told that the viewer may not know."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import PurePath

from tilewright.api.internal.text import Drawing, Line, Styled, board
from tilewright.engine.hidden import is_hidden_from
from tilewright.engine.match import Match
from tilewright.engine.player_wording import for_players
from tilewright.engine.state import Discard, Event, Place, State
from tilewright.engine.transcript import Answer
from tilewright.engine.wording import segment_name
from tilewright.language import types
from tilewright.language.program import Action, Program
from tilewright.render.rulesheet import action_sentences
from tilewright.render.terminal import Picture, draw_rotations
from tilewright.tileset.geometry import SLOTS, Square
from tilewright.tileset.model import GROUND
from tilewright.translation import Catalogue, listed

_ = Catalogue("play").gettext
ngettext = Catalogue("play").ngettext


def _source(happening: Event | Discard) -> str:
    return f"{PurePath(happening.file).name}:{happening.line} {happening.rule}"


def event_line(event: Event) -> str:
    reason = f"{event.why}   {_source(event)}" if event.why else _source(event)
    return f"p{event.player} {event.points:<+4} {reason}"


def turn_label(happening: Event | Discard) -> str:
    if happening.final:
        return _("the end")
    return _("turn {turn}", turn=happening.turn) if happening.turn else _("set-up")


def discard_line(discard: Discard) -> str:
    why = f": {discard.why}" if discard.why else ""
    what = _("tile {tile} leaves the game", tile=discard.tile) + why
    return f"{turn_label(discard):<8} p{discard.player}  {what}   {_source(discard)}"


def scores_line(scores: Sequence[int]) -> str:
    return ", ".join(f"p{seat} {score}" for seat, score in enumerate(scores, 1))


def teams_of(state: State) -> list[list[int]]:
    """The seats of each. There are none where everyone plays alone."""
    firsts = state.setup.teams
    teams = [[seat for seat, own in enumerate(firsts) if own == first] for first in dict.fromkeys(firsts)]
    return teams if len(teams) < len(firsts) else []


def verdict(state: State, names: Sequence[str]) -> str:
    """Of a finished game."""
    winners = list(state.winners)
    if not winners:
        return _("{names} does not win this time.", names=names[0]) if state.setup.players == 1 else _("Nobody wins.")
    named = listed(names[seat] for seat in winners)
    if len(winners) == 1:
        return _("{names} wins.", names=named)
    if winners in teams_of(state):
        return _("{names} win as a team.", names=named)
    return _("{names} share the win.", names=named)


def result_line(state: State) -> str:
    sentences = [_("Final scores: {scores}.", scores=scores_line(state.scores))]
    if teams := teams_of(state):
        totals = (
            f"{'+'.join(f'p{seat + 1}' for seat in team)} {sum(state.scores[seat] for seat in team)}" for team in teams
        )
        sentences.append(_("Teams: {totals}.", totals=", ".join(totals)))
    names = [_("Player {seat}", seat=seat + 1) for seat in range(state.setup.players)]
    return " ".join([*sentences, verdict(state, names)])


def move_text(move: Answer, program: Program, viewer: int | None) -> str:
    player = move.decision.player
    if program.actions[move.action or ""].is_secret and viewer not in (None, player):
        return _("p{seat} {action} (in secret)", seat=player + 1, action=move.action)
    return move.text


class Narrator:
    """It remembers how much of the match it has told."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.answers_told = 0
        self.events_told = 0
        self.discards_told = 0

    def mark_as_told(self) -> None:
        self.answers_told = len(self.match.answers)
        self.events_told = len(self.match.state.events)
        self.discards_told = len(self.match.state.discards)

    def news(self, viewer: int | None = None) -> Iterator[Line]:
        """The moves, points and discards since the last call."""
        match = self.match
        answers = match.answers[self.answers_told :]
        events = deque(match.state.events[self.events_told :])
        discards = deque(match.state.discards[self.discards_told :])
        self.mark_as_told()
        for turn, group in groupby(answers, lambda answer: answer.line):
            while events and events[0].turn < turn and not events[0].final:
                yield _points(events.popleft())
            while discards and discards[0].turn <= turn and not discards[0].final:
                yield _discarded(discards.popleft())
            if moves := [answer for answer in group if answer.action]:
                texts = "; ".join(move_text(move, match.machine.program, viewer) for move in moves)
                yield f"{_('turn {turn}', turn=turn):<8} p{moves[0].active + 1}  {texts}"
        while events and not events[0].final:
            yield _points(events.popleft())
        yield from map(_discarded, discards)
        yield from map(_points, events)

    def ending(self) -> Iterator[Line]:
        yield from self.news()
        yield from board(self.match.state)
        yield Styled(result_line(self.match.state), "bold")


def _points(event: Event) -> Styled:
    return Styled(f"{_('the end') if event.final else '':<12} {event_line(event)}", "green")


def _discarded(discard: Discard) -> Styled:
    return Styled(discard_line(discard), "yellow")


def decision_lines(match: Match) -> Iterator[Line]:
    """All that the player who must decide sees: the table, the tiles to choose from, and the actions on offer."""
    state = match.state
    decision = state.decision
    assert decision is not None
    actions = match.machine.program.actions
    yield from board(state)
    yield from _holdings(state, decision.player)
    yield ""
    tiles = (
        value
        for choice in match.choices()
        for value, argument in zip(choice.move, actions[choice.action or ""].moves.arguments, strict=True)
        if argument.type == types.TILE
    )
    for tile in dict.fromkeys(tiles):
        yield Styled(tile, "bold")
        yield Drawing(partial(_rotations, state, tile))
    values = {"turn": state.line, "seat": decision.player + 1, "scores": scores_line(state.scores)}
    if decision.required:
        yield Styled(_("Turn {turn}: player {seat} must make a move. ({scores})", **values), "bold")
    else:
        yield Styled(_("Turn {turn}: player {seat} may make a move, or `pass`. ({scores})", **values), "bold")
    says = action_sentences(state, match.machine)
    for offer in decision.offers:
        yield f"  {_usage(actions[offer.action], match.machine.program)}   {says.get(offer.action, '')}".rstrip()


def _usage(action: Action, program: Program) -> str:
    """The action's name is typed, so only those of its arguments are translated."""
    called = program.vocabulary.called
    return " ".join([action.name, *("-".join(called(each.name).upper().split()) for each in action.moves.arguments)])


def _rotations(state: State, tile: str, width: int | None) -> Picture:
    return draw_rotations(state.setup.program.tileset.every_tile[tile], state)


def _holdings(state: State, viewer: int) -> Iterator[Line]:
    program = state.setup.program
    for feature in state.board.in_order(place[1] for place in state.held["piece"] if place[0] == "feature"):
        symbols = state.board.features[feature].printed + state.held["symbol"].get(("feature", feature), ())
        pieces = for_players(state, state.held["piece"]["feature", feature], types.list_of(types.PIECE))
        showing = f"; {_symbols(state, symbols)}" if symbols else ""
        yield f"  {for_players(state, feature, types.FEATURE)}: {pieces}{showing}"
    hands = [name for name, pile in program.piles.items() if pile.per_player]
    for player, score in enumerate(state.scores):
        parts = [ngettext("{n:,} point", "{n:,} points", score), *_things(state, ("player", player))]
        parts += filter(None, (_pile(state, ("pile", name, player), viewer) for name in hands))
        yield Styled(f"p{player + 1}: {'; '.join(parts)}", "bold" if player == viewer else "")
    rows = [_pile(state, ("pile", name, None), viewer) for name in program.piles if name not in hands]
    sizes = {name: len(state.held[bag.item.name].get(("pile", name, None), ())) for name, bag in program.bags.items()}
    called = program.vocabulary.called
    left = ", ".join(_("{size} in `{bag}`", size=size, bag=called(name)) for name, size in sizes.items())
    yield "; ".join([*filter(None, rows), _("left: {bags}", bags=left or _("no bags"))])


def square_lines(state: State, square: Square) -> Iterator[str]:
    """All that the picture has no room for."""
    laid = state.board.tiles.get(square)
    if laid is None:
        yield _("{square}: empty", square=str(square))
    else:
        yield _("{square}: {tile}, turned {rotation}", square=str(square), tile=laid.tile.id, rotation=laid.rotation)
        for index, segment in enumerate(laid.face.segments):
            if segment.role != GROUND or segment.terrain in state.board.ranks or segment.symbols:
                sides = "-".join(SLOTS[slot] for slot in segment.contacts)
                symbols = _("with {symbols}", symbols=_symbols(state, segment.symbols)) if segment.symbols else ""
                words = " ".join(filter(None, [for_players(state, segment.terrain, types.TERRAIN), sides, symbols]))
                yield f"  {segment_name(state, laid.first_segment + index)}  {words}"
        if laid.face.marks:
            yield "  " + _("with {symbols}", symbols=_symbols(state, laid.face.marks))
    for text in _things(state, ("square", square)):
        yield f"  {text}"


def _symbols(state: State, symbols: tuple[str, ...]) -> str:
    return for_players(state, symbols, types.list_of(types.SYMBOL))


def _things(state: State, place: Place) -> list[str]:
    """In a player's own supply, their pieces go by kind alone."""
    pieces = state.held["piece"].get(place, ())
    lists = {
        types.KIND: tuple(piece.kind for piece in pieces if ("player", piece.owner) == place),
        types.PIECE: tuple(piece for piece in pieces if ("player", piece.owner) != place),
        types.SYMBOL: state.held["symbol"].get(place, ()),
        types.TILE: state.held["tile"].get(place, ()),
    }
    return [for_players(state, things, types.list_of(type)) for type, things in lists.items() if things]


def _pile(state: State, place: Place, viewer: int) -> str:
    name = place[1]
    size = len(state.held[state.setup.program.piles[name].item.name].get(place, ()))
    is_hidden = is_hidden_from(state, place, viewer)
    contents = _("{size} face down", size=size) if is_hidden else ", ".join(_things(state, place))
    return f"{state.setup.program.vocabulary.called(name)}: {contents}" if size else ""
