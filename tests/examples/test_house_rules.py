import pytest

from support import EXAMPLES, HOUSE_RULES, loaded, problems, record, run_json, write

NAMES = sorted(path.stem for path in HOUSE_RULES.glob("*.yaml"))
ON_CLASSIC = ("tiny-city", "no-farmers", "first-edition-farms")
STACKS = [
    "hand-of-three+no-gaps+longest-trail",
    "safari-official+swamp+hippos+recall",
    "swamp+ties-pay-nobody+all-or-nothing",
]


def rules_of(stack):
    return "+".join((HOUSE_RULES / f"{name}.yaml").as_posix() if name in NAMES else name for name in stack.split("+"))


def record_of(name):
    return EXAMPLES / "records" / f"{name}.yaml"


def test_there_are_26_and_none_is_long():
    lengths = [len((HOUSE_RULES / f"{name}.yaml").read_text().splitlines()) for name in NAMES]
    assert len(lengths) == 26
    assert max(lengths) <= 40
    assert sum(length < 15 for length in lengths) > 13


@pytest.mark.parametrize("stack", NAMES + STACKS)
def test_it_checks(stack):
    assert problems(rules_of(stack)) == []


@pytest.mark.slow
@pytest.mark.parametrize("stack", NAMES + STACKS)
def test_it_plays_whole_games(stack):
    rules = rules_of(stack)
    allowed = loaded(rules).players
    for players in (allowed[0], allowed[-1]):
        result = run_json("play", rules, "--players", players, "--seed", players)
        assert (result["exit"], result["finished"], len(result["scores"])) == (0, True, players)


@pytest.mark.parametrize("name", NAMES)
def test_its_record_passes_and_fails_under_the_base_rules(name):
    assert problems(record_of(name)) == []
    assert run_json("replay", record_of(name), "--rules", "classic" if name in ON_CLASSIC else "safari")["exit"] == 1


@pytest.mark.parametrize(
    ("stack", "name"),
    [(STACKS[0], "hand-of-three"), (STACKS[1], "swamp"), (STACKS[1], "hippos"), (STACKS[1], "recall")]
    + [(STACKS[2], name) for name in STACKS[2].split("+")],
)
def test_a_layer_keeps_its_effect_in_a_stack(stack, name):
    result = run_json("replay", record_of(name), "--rules", rules_of(stack))
    assert result["problems"] == []


@pytest.mark.parametrize("name", ["auction", "dragon", "quarry", "capture", "cover", "solo", "teams"])
def test_the_bolder_rules(name):
    rules = EXAMPLES / "bolder-rules" / f"{name}.yaml"
    assert problems(rules) == problems(record_of(name)) == []
    assert run_json("play", rules, "--players", loaded(str(rules)).players[-1], "--seed", 1)["finished"]


def test_the_swamp_obeys_ties_pay_nobody_and_all_or_nothing():
    turns = (
        "place swamp-cap 0,-1 0; claim 0,-1:N",
        "place swamp-cap 1,-1 0; claim 1,-1:N",
        "place swamp-corner 0,-2 90",
        "place swamp-corner 1,-2 180",
    )
    alone, stacked = (
        record(*turns, rules=rules_of(stack), name=f"{len(stack)}.yaml") for stack in ("swamp", STACKS[2])
    )
    assert run_json("replay", alone)["scores"] == [4, 4]
    assert run_json("replay", stacked)["scores"] == [0, 0]
    assert run_json("replay", record(*turns[:3], rules=rules_of(STACKS[2])))["final"] == [2, 2]


def test_below_the_cooperative_target_everyone_loses():
    path = record("place end-Z 1,1 270; claim 1,1:N", rules=rules_of("cooperative"), more="expect: {winners: []}")
    assert problems(path) == []


@pytest.mark.parametrize(("name", "size"), [("hand-of-three", 3), ("tile-market", 3), ("priced-market", 5)])
def test_tiles_of_which_none_fits_are_discarded_together(name, size):
    write("lava.yaml", "tileset: Lava\nextends: safari\nterrains: {lava: area}\ntiles: {volcano: 5 x lava N-E-S-W}")
    others = ["baobab", "baobab", "cap-G"] if name == "hand-of-three" else []
    draws = ", ".join(["volcano"] * size + others + ["end-Z"])
    turn = "place end-Z 1,1 270; claim 1,1:N => 3 0"
    text = f"record: Test\nrules: [{rules_of(name)}, ./lava.yaml]\ndraws: {{tiles: [{draws}]}}\nturns:\n  - {turn}"
    assert problems(write("record.yaml", text)) == []


@pytest.mark.parametrize(
    ("name", "players", "tiles"),
    [("hand-of-three", 5, 72), ("tile-market", 2, 72), ("short-game", 3, 36), ("double-deck", 2, 144)],
)
def test_how_many_tiles_are_played(name, players, tiles):
    """With a seed at which nothing is discarded."""
    game = loaded(rules_of(name)).new_game(players=players, seed=3)
    while not game.finished:
        game.play("pass" if game.can_pass else game.legal_moves()[0])
    assert game.turn == tiles


def test_a_hand_of_three_is_hidden_from_the_others():
    game = loaded(rules_of("hand-of-three")).new_game(seed=1)

    def hand(seen):
        return frozenset(move.arguments[0] for move in seen.legal_moves())

    assert {hand(game.view(1, seed=seed)) for seed in range(5)} == {hand(game)}
    assert len({hand(game.view(2, seed=seed)) for seed in range(5)}) == 5
