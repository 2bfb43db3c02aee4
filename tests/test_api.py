import pickle
import pkgutil

import networkx as nx
import pytest

import tilewright
from support import PONDS, ROOT, house_rule, record, write


@pytest.fixture
def game():
    text = "record: Start\nrules: safari\ndraws: {tiles: [end-Z], tokens: [lion, zebra, monkey, giraffe]}"
    return tilewright.replay(write("start.yaml", text))


def test_every_public_name_is_documented_and_is_no_subpackage():
    docs = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in tilewright.__all__ if f"`{name}" not in docs] == []
    assert {each.name for each in pkgutil.iter_modules(tilewright.__path__)}.isdisjoint(tilewright.__all__)


def test_a_turn(game):
    assert (game.turn, game.player, game.can_pass, game.finished) == (1, 1, False, False)
    game.play("place end-Z 1,1 270")
    (claim,) = game.legal_moves("claim")
    assert (claim.player, claim.action, claim.arguments) == (1, "claim", ("1,1:N",))
    game.play(claim)
    game.play("pass")
    assert (game.turn, game.player, game.scores, game.final_scores(), game.winners) == (2, 2, (3, 0), (5, 2), ())


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("place end-Z 1,1", tilewright.MalformedMoveError),
        ("place end-Z 1,1 0", tilewright.IllegalMoveError),
        ("claim 0,0:S", tilewright.IllegalMoveError),
        ("pass", tilewright.IllegalMoveError),
    ],
)
def test_a_refused_move_changes_nothing(game, move, error):
    before = game.legal_moves()
    with pytest.raises(error):
        game.play(move)
    assert game.legal_moves() == before
    with pytest.raises(IndexError):
        game.undo()


def test_the_graph(game):
    game.play("place end-Z 0,-1 0")
    game.play("claim 0,-1:E")
    assert game.graph().nodes["0,-1:E"] == {
        "square": (0, -1),
        "terrain": "trail",
        "tile": "end-Z",
        "symbols": ("zebra",),
        "pieces": (("meeple", 1),),
    }
    game.undo()
    game.undo()
    game.play("place end-Z 1,1 270")
    components = sorted(map(sorted, nx.connected_components(game.graph())))
    assert components == [["0,0:S"], ["1,0:S", "1,1:N"], ["2,0:E"], ["2,0:N"]]


def test_parameters_are_python_values():
    parameters = {"species_points": (0, 1, 8, 9, 10, 11), "meeples": "len(players)"}
    assert tilewright.replay(record("place end-Z 1,1 270; claim 1,1:N"), parameters=parameters).scores == (8, 0)


def test_errors_are_data_that_survive_a_process():
    rules = tilewright.load(house_rule("rules:\n  new odd: {when: game starts, do: player scores 1 / 0}", PONDS))
    with pytest.raises(tilewright.RuleError) as raised:
        rules.new_game()
    error = pickle.loads(pickle.dumps(raised.value))
    assert [(problem.code, problem.line) for problem in error.problems] == [("division-by-zero", 4)]
    assert error.record.startswith("record:")
