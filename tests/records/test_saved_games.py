"""JCloisterZone's saved games. Each score is worked out from the rules, and each save is written here."""

import json
import random
from pathlib import Path

import pytest

import tilewright
from support import house_rule, only_problem, problems, record, run, run_json, write
from tilewright.reading import limits

FUZZED_SAVES = 60
PASS = {"type": "PASS", "payload": {}}
COMMIT = {"type": "COMMIT", "payload": {}}
UNDO = {"type": "UNDO", "payload": {}}


def message(type, **payload):
    return {"type": type, "payload": payload}


def tile(id, x, y, rotation=0):
    return message("PLACE_TILE", tileId=id, position=[x, y], rotation=f"R{rotation}")


def part(x, y, feature, location):
    return {"position": [x, y], "feature": feature, "location": location}


def deploy(figure, *where):
    return message("DEPLOY_MEEPLE", meepleId=f"{figure}.1", pointer=part(*where))


def take_back(source, figure, *where):
    return message("RETURN_MEEPLE", source=source, pointer={"featurePointer": part(*where), "meepleId": f"{figure}.1"})


def token(name, *where):
    return message("PLACE_TOKEN", token=name, pointer=part(*where))


def turn(placement, *moves):
    return [placement, *(moves or [PASS]), COMMIT]


def road(x, *moves):
    return turn(tile("BA/RFr", x, 0), *moves)


def game(*turns, sets=(), elements=(), rules=(), players=("Alice", "Bob"), **more):
    setup = {
        "sets": {"basic:1": 1, **dict.fromkeys(sets, 1)},
        "elements": {"small-follower": 7, "farmers": True, **dict(elements)},
        "rules": dict(rules),
    }
    return {
        "appVersion": "5.12.0",
        "setup": setup,
        "players": [{"name": name, "slot": 2 * seat} for seat, name in enumerate(players)],
        "replay": [{**each, "clock": 1} for messages in turns for each in messages],
        **more,
    }


def save(*turns, **options):
    return write("game.jcz", json.dumps(game(*turns, **options), indent=1))


def scores(path, key="scores"):
    result = run_json("replay", path)
    assert result["problems"] == []
    return result[key]


def refusal(path):
    """Its code, the text at its place, and its message."""
    found = only_problem(path)
    line = Path(path).read_text(encoding="utf-8").split("\n")[found["line"] - 1]
    return found["code"], line[found["column"] - 1 :], found["message"]


SMALL_CITY = turn(tile("BA/C", 0, -1, 180), deploy("0.small", 0, -1, "City", "S"))
BOBS_ROAD = road(1, deploy("1.small", 1, 0, "Road", "WE"))


def test_a_save_replays_and_becomes_a_record():
    path = save(SMALL_CITY, BOBS_ROAD)
    assert (scores(path), scores(path, "final")) == ([4, 0], [4, 2])
    assert run_json("import", path, "-o", "game.yaml")["file"] == "game.yaml"
    text = Path("game.yaml").read_text()
    assert "rules: classic\n" in text
    assert "players: [Alice, Bob]\n" in text
    assert scores("game.yaml", "final") == [4, 2]
    assert tilewright.import_game(path).record == text


def test_import_replaces_a_file_only_when_told_to():
    write("game.yaml", "mine")
    assert run("import", save(SMALL_CITY), "-o", "game.yaml").exit_code == 1
    assert Path("game.yaml").read_text() == "mine"
    assert run("import", "game.jcz", "-o", "game.yaml", "--force").exit_code == 0


@pytest.mark.parametrize("players", [("Al", "al"), ("p2", "p1"), ("place E", "Bob"), ("a: [b", "\x1b[2J"), ("", "Bob")])
def test_names_that_a_record_cannot_hold_are_left_out(players):
    assert "players: 2\n" in tilewright.import_game(save(SMALL_CITY, players=players)).record


def test_a_turn_scores_only_once_it_is_confirmed():
    path = save(SMALL_CITY[:-1])
    assert scores(path) == [0, 0]
    assert run_json("moves", path)["moves"] == ["confirm"]


def test_what_was_undone_is_not_played():
    assert scores(save([*SMALL_CITY[:2], UNDO, PASS, COMMIT])) == [0, 0]


def test_a_game_that_is_cut_short_has_its_final_scoring():
    path = save(SMALL_CITY, BOBS_ROAD, gameAnnotations={"endTurn": 2})
    assert (scores(path), scores(path, "finished")) == ([4, 2], True)


def test_a_rule_of_the_save_is_a_parameter():
    assert scores(save(SMALL_CITY, rules={"tiny-city-scoring": "2"})) == [2, 0]


def test_a_builder_brings_a_second_turn():
    turns = [
        road(1, deploy("0.small", 1, 0, "Road", "WE")),
        road(2),
        road(3, deploy("0.builder", 3, 0, "Road", "WE")),
        road(4),
        road(5),
        SMALL_CITY,
    ]
    assert scores(save(*turns, elements={"builder": 1})) == [4, 0]


def test_an_abbot_is_recalled():
    turns = [
        turn(tile("BA/L", 0, 1), deploy("0.abbot", 0, 1, "Monastery", "I")),
        road(1),
        road(-1, take_back("ABBOT_RETURN", "0.abbot", 0, 1, "Monastery", "I")),
    ]
    assert scores(save(*turns, elements={"abbot": 1})) == [4, 0]


def test_a_follower_escapes_a_siege():
    turns = [
        turn(tile("SI.CA/Cc", 0, -1, 180), deploy("0.small", 0, -1, "City", "SE")),
        turn(tile("BA/L", -1, -1)),
        [*road(1), take_back("SIEGE_ESCAPE", "0.small", 0, -1, "City", "SE")],
        turn(tile("BA/C", 1, -1, 270), deploy("1.small", 1, -1, "City", "W")),
    ]
    assert scores(save(*turns, sets=["siege/cathars"], elements={"siege": True, "escape": True})) == [0, 3]


def test_a_tunnel_is_dug_before_or_after_a_meeple_is_placed():
    turns = [
        turn(tile("TU/RCR", 1, 0), deploy("0.small", 1, 0, "Road", "W"), token("TUNNEL_B", 1, 0, "Road", "W")),
        turn(tile("BA/LR", -1, 0, 270), PASS, PASS),
        turn(tile("TU/RR", 0, 1), token("TUNNEL_B", 0, 1, "Road", "S"), PASS),
        turn(tile("BA/LR", 0, 2, 180), PASS, PASS),
    ]
    assert scores(save(*turns, sets=["tunnel"], elements={"tunnel": 1})) == [5, 0]


def test_a_tunnel_may_join_a_new_follower_to_an_occupied_road():
    turns = [
        turn(tile("TU/RCR", 1, 0), deploy("0.small", 1, 0, "Road", "W"), PASS),
        turn(tile("BA/L", 0, 1), token("TUNNEL_A", 1, 0, "Road", "W"), PASS),
        turn(tile("BA/L", 1, 1), PASS, PASS),
        turn(tile("TU/RR", 0, 2), deploy("1.small", 0, 2, "Road", "S"), token("TUNNEL_A", 0, 2, "Road", "S")),
    ]
    assert scores(save(*turns, sets=["tunnel"], elements={"tunnel": 1}), "final") == [3, 3]


def test_a_bridge_that_a_tile_needs_has_no_message():
    turns = [turn(tile("BA/L", 1, 0), deploy("0.small", 1, 0, "Road", "WE")), turn(tile("BA/LR", 2, 0, 90))]
    assert scores(save(*turns, turn(tile("BA/LR", -1, 0, 270)), elements={"bridge": 1})) == [4, 0]


def test_a_castle_waits_for_the_confirmation_too():
    closing = [tile("BA/CFC.2", 0, -1), deploy("0.small", 0, -1, "City", "S"), token("CASTLE", 0, -1, "City", "S")]
    assert run_json("moves", save(closing, elements={"castle": 1}))["moves"] == ["confirm"]


def test_the_tiles_of_a_bazaar_are_found_from_who_places_them():
    def bid(index, price):
        return message("BAZAAR_BID", supplyIndex=index, price=price)

    turns = [
        turn(tile("BB/F.b", 0, 1)),
        [bid(2, 1), PASS, bid(2, 3), message("BAZAAR_BUY_OR_SELL", value="SELL")],  # Alice pays Bob 3
        [bid(1, 2), PASS],  # Cleo pays the bank 2
        road(1),
        turn(tile("BA/C", 0, -1, 180), deploy("2.small", 0, -1, "City", "S")),
        turn(tile("BA/L", 1, 1)),
    ]
    options = {"sets": ["bridges-castles-and-bazaars:1"], "elements": {"bazaar": True}}
    assert scores(save(*turns, players=["Alice", "Bob", "Cleo"], **options)) == [-3, 3, 2]


@pytest.mark.slow
def test_sheep_are_drawn_by_the_saved_random_numbers():
    turns = [
        road(1, deploy("0.shepherd", 1, 0, "Field", "ER.SL.SR.WL"), message("SHEPHERD_CONFIRM", random=0.8)),
        road(2),
        road(3, PASS, message("FLOCK_EXPAND_OR_SCORE", value="EXPAND", random=0.0)),
        road(4),
        road(5, PASS, message("FLOCK_EXPAND_OR_SCORE", value="SCORE")),
    ]
    # Token 14 of 18, counted from 0, has four sheep. The first has one.
    assert scores(save(*turns, elements={"shepherd": 1})) == [5, 0]
    result = run_json("replay", save(turns[0][:2], elements={"shepherd": 1}))
    assert (result["exit"], [problem["code"] for problem in result["problems"]]) == (0, ["not-imported"])


@pytest.mark.slow
def test_a_pass_shows_who_lays_the_last_abbey():
    ring = [
        road(1),
        road(-1),
        turn(tile("BA/L", 1, 1)),
        turn(tile("BA/L", -1, 1)),
        turn(tile("BA/L", 1, 2)),
        turn(tile("BA/L", 0, 2)),
    ]
    abbey = turn(tile("AM/A", 0, 1), deploy("1.small", 0, 1, "Monastery", "I"))
    path = save(*ring, [PASS], abbey, elements={"abbey": 1}, gameAnnotations={"endTurn": 6})
    assert (scores(path), scores(path, "finished")) == ([0, 8], True)


def test_a_river_may_bend_as_older_versions_let_it():
    turns = [turn(tile("RI.2/III", 1, 0, 180)), turn(tile("RI.2/RrII", 2, 0), deploy("1.small", 2, 0, "Road", "NE"))]
    assert scores(save(*turns, sets=["river/2:1"]), "final") == [0, 1]


@pytest.mark.parametrize(
    ("options", "place", "name"),
    [
        ({"sets": ["under-the-big-top"]}, "1", "under-the-big-top"),
        ({"elements": {"mage": 1}}, "1", "mage"),
        ({"elements": {"ferry": "on"}}, '"on"', "ferry"),
        ({"rules": {"tiny-city-scoring": "3"}}, '"3"', "tiny-city-scoring"),
    ],
)
def test_what_we_lack_is_refused_by_name(options, place, name):
    code, text, words = refusal(save(SMALL_CITY, **options))
    assert (code, text) == ("unknown-expansion", place)
    assert f"`{name}`" in words


def test_an_expansion_that_is_off_is_no_obstacle():
    assert scores(save(SMALL_CITY, elements={"mage": 0, "gold": False})) == [4, 0]


@pytest.mark.parametrize(
    ("messages", "code", "place", "words"),
    [
        ([tile("BA/C", 0, -1)], "illegal-move", "{", "every touching side matches"),
        ([tile("IC/CCC", 0, -1)], "unknown-tile", '"IC/CCC",', "none of this game's sets"),
        ([tile("BA/C", 0, "up")], "bad-value", '"up"', "a whole number"),
        ([SMALL_CITY[0], deploy("1.small", 0, -1, "City", "S"), COMMIT], "illegal-move", "{", "player 1 who decides"),
        ([UNDO], "bad-value", "{", "nothing to undo"),
        ([message("SCORE_ACROBATS")], "unknown-expansion", "{", "SCORE_ACROBATS"),
    ],
)
def test_a_bad_message_is_located(messages, code, place, words):
    found = refusal(save(messages))
    assert found[:2] == (code, place)
    assert words in found[2]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "not-a-save"),
        ('{"setup": ', "not-a-save"),
        ("<game/>", "not-a-save"),
        ('{"setup": {"sets": {}}}', "not-a-save"),
        ("[" * (limits.NESTING + 1), "limit"),
        ("1" * 5_000, "limit"),
        ("0" * 3_000_000, "limit"),
        (json.dumps(game(players="ABCDEFGHI")), "limit"),
        (json.dumps(game()).replace('"basic:1": 1', '"basic:1": 30'), "limit"),
    ],
    ids=range(9),
)
def test_what_is_no_save_or_too_large_is_refused(text, code):
    assert only_problem(write("game.jcz", text))["code"] == code


def test_a_missing_save():
    assert only_problem("absent.jcz")["code"] == "file-not-found"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_a_windows_editor(encoding):
    text = json.dumps(game(SMALL_CITY, players=["Анна", "Борис"]), indent=1, ensure_ascii=False)
    path = write("GAME.JCZ", text.replace("\n", "\r\n").encode(encoding))
    assert tilewright.replay(path).scores == (4, 0)


def test_an_action_is_not_taken_for_one_that_is_named_like_its_move():
    actions = """
    actions:
      new put: {menu: act, choose: {kind: "[meeple]", points: "[1]"}, do: player scores 1}
      new put-meeple: {menu: act, choose: {points: "[1]"}, do: player scores 2}
    """
    rules = house_rule(actions, "classic")
    turns = ["place U 1,0 0; put meeple 1 => 1 0", "place U 2,0 0; put-meeple 1 => 1 2"]
    assert problems(record(*turns, rules=f"./{rules}")) == []


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    0.5,
    10**30,
    float("nan"),
    "",
    "_",
    "I",
    "N.",
    "\ud800",
    "{x}",
    "9.small.1",
    [],
    [0],
    {},
]


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged(whole, chance):
    copy = json.loads(json.dumps(whole))
    places = list(places_in(copy))
    for holder, key in chance.sample(places, chance.choice([1, 1, 2])):
        other, other_key = chance.choice(places)
        holder[key] = json.loads(json.dumps(chance.choice([*ODD_VALUES, *[other[other_key]] * 6])))
    if isinstance(copy["replay"], list) and chance.random() < 0.3:
        copy["replay"] = [each for each in copy["replay"] if chance.random() < 0.9]
    text = json.dumps(copy, indent=1)
    cut = chance.randrange(len(text))
    return text[:cut] + text[cut + 1 :] if chance.random() < 0.1 else text


@pytest.mark.slow
def test_a_damaged_save_is_read_or_refused_at_a_place_in_it():
    chance = random.Random(0)
    shepherd = road(2, deploy("0.shepherd", 2, 0, "Field", "ER.SL.SR.WL"), message("SHEPHERD_CONFIRM", random=0.5))
    whole = game(SMALL_CITY, BOBS_ROAD, shepherd, elements={"shepherd": 1}, gameAnnotations={"drawOrder": ["BA/C"]})
    outcomes = set()
    for _ in range(FUZZED_SAVES):
        text = damaged(whole, chance)
        errors = [each for each in tilewright.check(write("game.jcz", text)).problems if each.severity == "error"]
        for error in errors:
            assert error.file == "game.jcz", text
            assert 1 <= error.line <= text.count("\n") + 1, text
        outcomes.add(errors[0].code if errors else "read")
    assert {"read", "bad-value", "illegal-move"} <= outcomes
