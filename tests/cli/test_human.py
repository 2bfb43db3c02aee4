from pathlib import Path

from support import EXAMPLES, PONDS, run, run_json, write

START = "record: Start\nrules: safari\ndraws:\n  tiles: [end-Z, cap-M]\n  tokens: [lion, zebra, monkey, giraffe]"


def session(*typed, bots="human"):
    result = run("play", write("start.yaml", START), "--bots", bots, typed="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0
    return result.stdout


def test_typed_moves_are_played_and_quitting_saves_them():
    shown = session("place end-Z 1,1 270", "CLAIM 1, 1:n", "boost 1,1:N lion", "quit")
    assert "3 species = 6" in shown
    assert run_json("replay", "saved-game.yaml")["scores"] == [6, 0]


def test_a_refused_move_says_why_and_is_asked_again():
    shown = session("place end-Z 1,1 0", "plaice", "99", "place end-Z 1,1 270", "claim 1,1:N", "pass")
    assert "every touching side matches" in shown
    assert "did you mean `place`?" in shown
    assert run_json("replay", "saved-game.yaml")["scores"] == [3, 0]


def test_undo_goes_back_past_the_bots():
    session("place end-Z 0,-1 0", "pass", "undo", "undo", "save mine.yaml", bots="human,random")
    assert "place" not in Path("mine.yaml").read_text()


def test_a_secret_choice_is_not_shown_to_another_seat():
    rules = EXAMPLES / "bolder-rules" / "quarry.yaml"
    shown = run("play", rules, "--bots", "random,human", typed="quit\n").stdout
    assert "turn 1   p1  p1 keep (in secret)\n" in shown
    assert "secret: 1 face down" in shown


def test_a_whole_game_by_numbers():
    shown = run("play", PONDS, "--bots", "human,random", "--seed", 1, typed="1\n" * 40).stdout
    assert "Final scores" in shown
