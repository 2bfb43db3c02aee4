"""What a game is played with: how many of each thing there are, the table at the start, and the score tables."""

from collections import Counter
from collections.abc import Sequence

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import SHARED, Piece, Setup, State
from tilewright.language import types
from tilewright.language.program import OpenPile
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.problems import TilewrightError
from tilewright.reading.words import fold
from tilewright.render.sheets.index import Head, Index
from tilewright.render.sheets.model import Emblem, Item, Picture, Scene, Table
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import capitalised, joined, listed, noun, say
from tilewright.tileset.model import SITE

LEGEND = "legend"
_PILES = {
    (True, "everyone"): Phrase.HAND_FACE_UP,
    (True, "owner"): Phrase.HAND_HIDDEN,
    (True, "nobody"): Phrase.HAND_FACE_DOWN,
    (False, "everyone"): Phrase.ROW_FACE_UP,
    (False, "nobody"): Phrase.ROW_FACE_DOWN,
}
_ON_THE_TABLE = ("square", "point", "feature")
_WIDEST_TABLE = 16


def pieces_in_words(table: State, kind: str) -> str:
    owners = Counter(piece.owner for there in table.held["piece"].values() for piece in there if piece.kind == kind)
    each = [owners[player] for player in range(table.setup.players)]
    usual = each[-1]
    parts = [say(Phrase.FOR_SEAT, number=number, seat=seat) for seat, number in enumerate(each, 1) if number != usual]
    if usual:
        parts.append(say(Phrase.FOR_EACH_OTHER_PLAYER if parts else Phrase.FOR_EACH_PLAYER, number=usual))
    if owners[SHARED]:
        parts.append(say(Phrase.FOR_NOBODY, n=owners[SHARED]))
    return listed(parts) or say(Phrase.NONE)


def piece_picture(tables: list[State], kind: str) -> tuple[Picture, ...]:
    owners = {piece.owner for there in tables[-1].held["piece"].values() for piece in there if piece.kind == kind}
    return (Picture(Piece(max(min(owners), 0) if owners != {SHARED} else SHARED, kind)),) if owners else ()


def bag_in_words(table: State, bag: str) -> str:
    """How much is in it, and of what unless its name says so."""
    sort = Phrase.TILE if table.setup.program.bags[bag].item == types.TILE else Phrase.TOKEN
    number = len(table.setup.bag_contents[bag])
    if not number:
        return say(Phrase.NONE)
    return str(number) if fold(bag) in ("tiles", "tokens") else str(noun(sort).times(number))


def pile_in_words(pile: OpenPile) -> str:
    return say(
        _PILES[pile.per_player, pile.seen_by], things=noun(Phrase.TILE if pile.item == types.TILE else Phrase.TOKEN)
    )


def teams_in_words(table: State) -> str:
    teams: dict[object, list[int]] = {}
    for seat, team in enumerate(table.setup.teams, 1):
        teams.setdefault(team, []).append(seat)
    return joined((say(Phrase.SEATS, seats=listed(seats), n=len(seats)) for seats in teams.values()), Phrase.AGAINST)


def legend(words: Sequence[str], index: Index, vocabulary: Vocabulary) -> Item:
    """Terrains and symbols. A player should not have to wonder about one that no rule looks at."""
    tileset = index.program.tileset
    things = {word: vocabulary.thing(word) for word in words}
    idle = [word for word in words if tileset.terrains.get(word, SITE) == SITE and word not in index.words_read]
    text = (
        capitalised(say(Phrase.ONLY_DECORATION, things=listed(f"{things[word]:many}" for word in idle))) if idle else ""
    )
    pictures = tuple(Picture(Emblem(word), str(thing), str(thing)) for word, thing in things.items())
    return Item(Phrase.NEEDS, LEGEND, say(Phrase.ON_THE_TILES), text, pictures=pictures)


def opening_scene(machine: Machine, table: State) -> Scene:
    """With what the rules put on the table, unless that is left to chance."""
    setups = (Setup(machine.program, table.setup.players, seed) for seed in range(3))
    try:
        scenes = [scene_of(Match(machine, setup, checks_invariants=False).state) for setup in setups]
    except TilewrightError:
        return scene_of(table)
    return scenes[0] if all(scene == scenes[0] for scene in scenes) else scene_of(table)


def scene_of(state: State) -> Scene:
    tiles = sorted((square, repr(laid.face.look)) for square, laid in state.board.tiles.items())
    things = sorted(
        repr(each) for places in state.held.values() for each in places.items() if each[0][0] in _ON_THE_TABLE
    )
    return Scene(state, (*tiles, *things))


def score_table(head: Head, values: tuple[int, ...], label: str, vocabulary: Vocabulary) -> Table | None:
    if not 0 < len(values) <= _WIDEST_TABLE:
        return None
    things = {"size": noun(Phrase.TILE), "players": noun(Phrase.PLAYER), "count": vocabulary.thing(head.thing)}
    thing = things.get(head.key) or noun(Phrase.KIND_OF, thing=vocabulary.thing(head.thing))
    title = say(Phrase.TOKENS_THERE) if head.key == "tokens" else capitalised(f"{thing:many}")
    return Table(((title, *map(str, range(head.first, head.first + len(values)))), (label, *map(str, values))))
