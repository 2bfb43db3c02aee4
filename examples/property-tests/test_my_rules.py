"""One test for each strategy. Run them, and the records, with: pytest --tilewright-records examples"""

import tempfile
from pathlib import Path

from hypothesis import given, settings

import tilewright
from tilewright.testing import faces, games, positions, tile_sets

RECALL = Path(__file__).parent.parent / "house-rules" / "recall.yaml"
quick = settings(max_examples=10, deadline=None)


def safari_with(tiles):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tiles.yaml")
        path.write_text(tiles, encoding="utf-8")
        return tilewright.load(f"safari+{path}")


@quick
@given(faces("safari"))
def test_any_face_can_join_the_deck(face):
    assert safari_with(f"tileset: One more\nextends: safari\ntiles:\n  extra: {face}\n").new_game().legal_moves()


@quick
@given(tile_sets("safari"))
def test_everyone_starts_level_whatever_the_tiles(tiles):
    assert safari_with(tiles).new_game().final_scores() == (2, 2)


@quick
@given(positions(RECALL))
def test_recalling_scores_nothing(game):
    for move in game.legal_moves("recall"):
        after = game.copy()
        after.play(move)
        assert all(event.rule != "recall" for event in after.events)


@quick
@given(games(RECALL, players=2))
def test_every_point_has_a_reason(game):
    assert sum(game.scores) == sum(event.points for event in game.events)
