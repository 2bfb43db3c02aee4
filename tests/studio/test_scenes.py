"""What the Play and Replay views are told of a game, without a browser."""

import json
import re
from pathlib import Path

import pytest

from support import problems, run, run_json, write
from tilewright.studio.dispatch import answer
from tilewright.studio.folder import Folder, RequestError

CLASSIC = "rulebook/classic.yaml"
SAFARI = "rulebook/safari.yaml"
AUCTION = "examples/bolder-rules/auction.yaml"
SMALL_CITY = ["place E 0,-1 180", "claim 0,-1:S"]


def ask(question, **details):
    return json.loads(json.dumps(answer(question, details, Folder(Path.cwd()), lambda _: None)))


def game(rules, moves=(), tiles="", **more):
    players = {"seats": ["human"] * 2, "names": ["Anna", "Boris"]}
    return {"rules": [rules], **players, "seed": "1", "moves": list(moves), "draws": {"tiles": tiles.split()}, **more}


def scene(*arguments, **more):
    found = ask("game", **game(*arguments, **more))
    assert found["problems"] == []
    return found


def mine(body, base="classic"):
    write("mine.yaml", f"rulebook: Mine\nextends: {base}\n{body}")
    return "my/mine.yaml"


def text(parts):
    """A picture is its label in brackets."""
    return "".join(part["text"] or f"[{part['label']}]" for part in parts)


def log(shown):
    return [text(line["parts"]) for turn in shown["log"] for line in turn["lines"]]


def test_the_log_is_sentences_and_the_board_shows_what_happened():
    shown = scene(CLASSIC, ["place G 0,-1 90", "claim 0,-1:S", "place E 0,-2 180", "pass"], "G E")
    assert log(shown) == [
        "Anna laid [G].",
        "Anna put a meeple on the city.",
        "Boris laid [E].",
        "City: 3 tiles",
        "Anna got [Anna's meeple] back.",
    ]
    news = shown["news"]
    assert news["laid"] == [{"x": 0, "y": -2, "player": 1}]
    ((paid,), (gone,)) = news["points"], news["left"]
    assert (paid["player"], paid["points"], paid["at"]["x"], paid["at"]["y"]) == (0, 6, 0.5, -0.5)
    assert (gone["x"] // 1, gone["y"] // 1) == (0, -1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["safari-rangers", "safari-holes", "classic-abbey-barn"])
def test_no_coordinate_is_in_the_log_and_replay_still_gives_them(name):
    record = f"rulebook/records/{name}.yaml"
    shown = ask("game", **ask("record", file=record)["game"], watching=True)
    events = run_json("replay", Path(__file__).parents[2] / record)["events"]
    coordinate = re.compile(r"[0-9],-?[0-9]")
    assert [line for line in log(shown) if coordinate.search(line)] == []
    paid = [line for turn in shown["log"] for line in turn["lines"] if line["sort"] == "paid"]
    assert [bool(line["at"]) for line in paid] == [bool(coordinate.search(event["why"])) for event in events]
    assert any(line["at"] for line in paid)


def test_the_game_ends_with_its_points_by_source():
    moves = [*SMALL_CITY, "place U 1,0 0", "claim 1,0:E", "place B 0,1 0", "claim 0,1:monastery"]
    shown = scene(mine("game: {over: turn_number == 3}"), moves, "E U B")
    assert [(each["final"], each["name"], each["points"]) for each in shown["sources"]] == [
        (False, "City", [4, 0]),
        (True, "Unfinished monastery", [3, 0]),
        (True, "Unfinished road", [0, 2]),
    ]
    assert shown["verdict"] == "Anna wins."


def test_teams_and_a_game_for_one_have_their_own_ending():
    rules = mine("game: {players: 4, team: seat(player) % 2, over: turn_number == 1}")
    shown = scene(rules, SMALL_CITY, "E", seats=["human"] * 4, names=["Anna", "Boris", "Clara"])
    assert [(team["name"], team["score"]) for team in shown["teams"]] == [
        ("Anna and Clara", 4),
        ("Boris and Player 4", 0),
    ]
    rules = mine('game: {players: 1, over: turn_number == 1, winners: "[p for p in players if score(p) > 9]"}')
    assert scene(rules, SMALL_CITY, "E", seats=["human"])["verdict"] == "Anna does not win this time."


WITHOUT_WORDS = """
actions:
  new survey:
    menu: act
    choose:
      to (a square with a tile): laid
      steps: range(1, 2)
    do: nothing
"""


@pytest.mark.parametrize("phrases", ["", '    asks: "{1 / score(player)}"\n    tells: "{1 / score(player)}"\n'])
def test_an_action_with_no_words_or_with_words_that_fail_gets_general_ones(phrases):
    rules = mine(WITHOUT_WORDS + phrases)
    offer = scene(rules, ["place U 1,0 0"], "U")["offers"][-1]
    assert (offer["name"], offer["asks"]) == ("Survey", [])
    assert [each["instruction"] for each in offer["arguments"]] == ["Choose a square with a tile.", "Choose the steps."]
    assert log(scene(rules, ["place U 1,0 0", "survey 1,0 2"], "U"))[-1] == "Anna chose “Survey”: this square, steps 2."


def test_a_preview_is_given_for_the_first_choice_that_settles_it():
    (offer,) = scene("examples/house-rules/priced-market.yaml", tiles="end-Z cap-M")["offers"]
    prices = {tile: text(parts) for tile, parts in offer["previews"]["texts"].items()}
    assert (offer["previews"]["reads"], prices["end-Z"], prices["cap-M"]) == ([0], "Price: 0", "Price: 1")


def test_an_auction_is_private_only_while_someone_bids_and_tells_no_bid_to_another():
    moves = [*SMALL_CITY, "place B 0,1 0", "pass", "bid 3", "bid 0"]
    scenes = [scene(AUCTION, moves[:count], "E B V") for count in range(len(moves) + 1)]
    assert [each["is_private"] for each in scenes] == [False] * 4 + [True, True, False]
    assert "[V] is for sale" in text(scenes[4]["offers"][0]["asks"])
    assert "3" not in json.dumps(scenes[5]["log"][-1]["lines"][-1])
    assert log(scenes[6])[-1] == "Anna got [V]."
    own_bid = next(line for line in scenes[6]["log"][-1]["lines"] if line.get("secret"))
    assert ("3" in text(own_bid["parts"]), "3" in text(own_bid["secret"])) == (False, True)


def test_a_secret_move_keeps_its_sentence_and_its_place_to_itself():
    rules = mine(WITHOUT_WORDS + '    seen by: owner\n    tells: "{player} took {steps} steps."')
    moves = ["place U 1,0 0", "survey 1,0 2"]
    line = scene(rules, moves, "U")["log"][0]["lines"][-1]
    assert (text(line["parts"]), line["secret"], "at" in line) == ("Anna made a secret choice.", None, False)
    assert log(scene(rules, moves, "U", watching=True))[-1] == "Anna took 2 steps."


def test_a_covered_tile_leaves_no_outline_behind():
    recorded = ask("record", file="examples/records/cover.yaml")["game"]
    shown = ask("game", **recorded, watching=True)
    assert any("covered a tile" in line for line in log(shown))
    outlines = [(x, y, art, turns) for x, y, art, turns, _, _ in shown["regions"]]
    assert len(set(outlines)) == len(outlines) > 0


def test_a_piece_is_drawn_on_the_corner_that_was_chosen_for_it():
    recorded = ask("record", file="rulebook/records/classic-abbey-barn.yaml")["game"]
    count, move = next((at, move) for at, move in enumerate(recorded["moves"], 1) if move.startswith("raise-barn"))
    shown = ask("game", **recorded | {"moves": recorded["moves"][:count]}, watching=True)
    assert [f"raise-barn {each['x']:.0f},{each['y']:.0f}:NW" for each in shown["news"]["arrived"]] == [move]


@pytest.mark.slow
def test_a_game_from_the_table_asks_for_each_draw_and_saves_no_guess():
    def entered(moves, tokens, tiles):
        return game(SAFARI, moves, from_table=True, draws={"tokens": tokens.split(), "tiles": tiles.split()})

    def question(*told):
        awaited = ask("game", **entered(*told))["awaited"]
        return awaited and text(awaited["question"])

    dealt = "lion lion zebra monkey"
    moves = ["place baobab 0,-1 0", "claim 0,-1:baobab"]
    assert question([], "", "") == question([], "lion", "") == "Which token did Anna draw?"
    assert question([], "lion lion", "") == "Which token did Boris draw?"
    assert question([], dealt, "") == "Which tile did Anna draw?"
    assert question([], dealt, "baobab") is None
    assert question(moves, dealt, "baobab") == "Which token did Anna draw?"
    for last in ("zebra", "giraffe"):  # the second, after an undo
        assert question(moves, f"{dealt} lion {last}", "baobab") == "Which tile did Boris draw?"
        anna = ask("game", **entered(moves, f"{dealt} lion {last}", "baobab"))["seats"][0]
        assert {each["label"]: each["count"] for each in anna["things"]} == {"Anna's meeple": 5, "lion": 3, last: 1}

    ask("keep", **entered(moves, f"{dealt} lion giraffe", "baobab"), file="my/table.yaml")
    saved = Path("table.yaml").read_text(encoding="utf-8")
    assert ("tiles: [baobab]" in saved, "players: [Anna, Boris]" in saved) == (True, True)
    assert problems("table.yaml") == []


def test_a_roll_at_the_table_is_asked_for():
    rules = mine(
        "parameters: {die: 'range(1, 3)'}\nrules:\n  new go: {when: after place, do: [roll die as n, player scores n]}"
    )
    awaited = scene(rules, ["place U 1,0 0"], "U", from_table=True)["awaited"]
    assert (text(awaited["question"]), [each["value"] for each in awaited["options"]]) == (
        "What did Anna roll?",
        ["1", "2", "3"],
    )
    shown = scene(rules, ["place U 1,0 0"], from_table=True, draws={"tiles": ["U"], "die": ["3"]})
    assert (shown["seats"][0]["score"], log(shown)[-1]) == (3, "The die shows 3.")


@pytest.mark.parametrize("names", [["O'Brien, Jr.", "Ёж: 🦔"], ["place", "no"], ["true", "<b>"], ["", "Fair bot"]])
def test_names_come_back_from_a_saved_game(names):
    ask("keep", **game(CLASSIC, SMALL_CITY, "E", names=names), file="my/named.yaml")
    recorded = ask("record", file="my/named.yaml")
    assert (recorded["problems"], recorded["game"]["names"]) == ([], [name or "Player 1" for name in names])


def test_names_that_a_record_could_not_hold_are_refused_at_the_start():
    assert "two players are called" in ask("seating", rules=[CLASSIC], names=["Anna", "anna"])["problems"][0]["message"]
    with pytest.raises(RequestError, match="needs a letter"):
        ask("seating", rules=[CLASSIC], names=["1", "2"])


@pytest.mark.slow
def test_only_what_suits_a_game_is_offered_for_its_stack():
    write("a-broken.yaml", "rulebook: Broken\nextends: [")
    write("a-lost.yaml", "rulebook: Lost\nextends: absent")
    write("sound.yaml", "rulebook: Sound\nextends: classic")
    layers = set(ask("layers", file="rulebook/classic-hills.yaml")["layers"])
    assert {id for id in layers if id.startswith("my/")} == {"my/sound.yaml"}
    assert {"rulebook/classic-inns.yaml", "examples/bolder-rules/teams.yaml", AUCTION} < layers
    assert not {CLASSIC, SAFARI, "rulebook/classic-hills.yaml", "examples/house-rules/hippos.yaml"} & layers


def test_the_terminal_gives_the_teams_totals():
    write(
        "teams.yaml",
        "rulebook: T\nextends: classic\ngame: {players: 4, team: seat(player) % 2, over: turn_number == 1}",
    )
    output = run("play", "teams.yaml", "--bots", "random", "--engine", "reference").output
    assert re.search(r"Teams: p1\+p3 [0-9]+, p2\+p4 0\.", " ".join(output.split()))
