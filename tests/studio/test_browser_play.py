"""The Play and Replay views as a person uses them, in Chromium."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from browsing import choices, click_through, go_to, logged_moves, open_file, press, start_game, type_at_the_end
from support import EXAMPLES, problems, run_json, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
ACTIONS = {"place", "return-ranger", "claim", "move-ranger", "dig", "extend", "boost"}


def scores(page, view="play"):
    return [int(score) for score in page.locator(f"#{view} .score").all_text_contents()]


def eager(seed, rarest_first=()):
    """It takes each of those actions once as soon as it can, and otherwise mostly claims."""
    chance, wanted = random.Random(seed), list(rarest_first)

    def pick(names):
        if action := next((each for each in wanted if each in names), None):
            wanted.remove(action)
            return action
        if "Pass" in names and not any(name in ACTIONS for name in names):
            names.remove("Pass")
        return "claim" if "claim" in names else "Pass" if "Pass" in names else chance.choice(names)

    return pick


def test_a_whole_game_is_played_saved_and_replayed(page, root):
    write(root / "keen-rangers.yaml", "rulebook: Keen rangers\nextends: safari\nparameters:\n  ranger_points: 9")
    open_file(page, "keen-rangers.yaml")
    press(page, "Play it")
    start_game(page, "my/keen-rangers.yaml")
    click_through(page, eager(1, ["extend", "dig", "move-ranger"]))
    assert {move[move[0][1:].isdecimal()] for move in logged_moves(page) if move} == ACTIONS
    expect(page.locator("#play .tray")).to_contain_text(re.compile("wins|share the win"))
    final = scores(page)

    press(page, "Save game")
    page.get_by_label("Name").fill("First game")
    press(page, "Save as a record")
    expect(page.locator("#notices")).to_contain_text("games/first-game.yaml")
    replayed = run_json("replay", root / "games" / "first-game.yaml")
    assert (replayed["problems"], replayed["finished"], replayed["scores"]) == ([], True, final)
    assert {event["points"] for event in replayed["events"] if event["rule"] == "meet-ranger"} == {9}

    page.locator("#play .paid").filter(has_text="A ranger stood on this square").get_by_role("link").first.click()
    expect(page.locator(".cm-activeLine")).to_contain_text("player scores ranger_points")

    go_to(page, "Replay")
    expect(page.locator("#replay .tray")).to_contain_text("The start")
    press(page, "On a turn")
    expect(page.locator("#replay .seam")).to_have_count(3 + 1)
    press(page, "To the end")
    expect(page.locator("#replay .tray")).to_contain_text("The game is over")
    assert scores(page, "replay") == final


@pytest.mark.parametrize(
    ("rules", "action", "turns"),
    [
        ("examples/house-rules/hand-of-three.yaml", "claim", 6),
        ("examples/house-rules/recall.yaml", "recall", 6),
        ("rulebook/classic.yaml", "claim", 6),
        ("examples/bolder-rules/quarry.yaml", "accuse", 3),
    ],
)
def test_other_rules_are_played_by_clicking(page, root, rules, action, turns):
    page.goto("/#play")
    start_game(page, rules)
    click_through(page, eager(2, [action]), lambda: page.locator("#play .log li").count() > turns)
    assert action in {move[0] for move in logged_moves(page) if move}
    press(page, "Save game")
    page.get_by_label("Name").fill("Clicked")
    press(page, "Save as a test")
    expect(page.locator("#notices")).to_contain_text("records/clicked.yaml")
    assert "winners" in (root / "records" / "clicked.yaml").read_text()
    assert problems(root / "records" / "clicked.yaml") == []


def test_a_hand_is_veiled_until_its_player_has_the_screen(page):
    page.goto("/#play")
    start_game(page, "examples/house-rules/hand-of-three.yaml")
    click_through(page, eager(1), lambda: "I am Player 2" in choices(page))
    expect(page.locator("#play .pile").locator("visible=true")).to_have_count(0)
    page.reload()
    assert list(choices(page)) == ["I am Player 2"]
    press(page, "I am Player 2")
    expect(page.get_by_role("region", name="Player 1")).to_contain_text("3 face down")


def test_against_a_bot_by_keyboard_on_a_tablet_with_undo_and_a_reload(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto("/#play")
    start_game(page, "rulebook/classic.yaml", ("human", "greedy"), deal=2)
    first = next(iter(choices(page)))
    expect(page.locator(":focus")).to_have_attribute("aria-label", first)
    page.keyboard.press("ArrowDown")
    expect(page.locator(":focus")).not_to_have_attribute("aria-label", first)
    square = page.locator(":focus").get_attribute("data-value")
    for key in ("Enter", "r", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#play [data-doing=claim]")).to_be_visible()
    page.keyboard.press("p")
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 3")
    played = logged_moves(page)
    assert played[0][2] == square
    assert page.evaluate("document.documentElement.scrollWidth") <= 768

    page.reload()
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 3")
    assert logged_moves(page) == played
    press(page, "Undo")
    expect(page.locator("#play [data-doing=claim]")).to_be_visible()
    assert logged_moves(page) == played[:1]


def test_the_board_pans_and_zooms_and_a_drag_is_no_click(page):
    page.goto("/#play")
    start_game(page, "rulebook/safari.yaml")
    name, (x, y) = next(iter(choices(page).items()))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y + 30, steps=4)
    page.mouse.up()
    assert choices(page)[name] == pytest.approx([x + 80, y + 30], abs=2)
    mark = page.get_by_role("button", name=name, exact=True)
    width = mark.bounding_box()["width"]
    press(page, "Zoom in")
    assert mark.bounding_box()["width"] == pytest.approx(1.3 * width, rel=0.05)
    press(page, "Tiles left: 71")
    expect(page.locator(".bag .thing")).not_to_have_count(0)


def test_markup_in_a_name_stays_text(page, root):
    markup = "<img/src=x/onerror=alert(1)><script>alert(2)</script>"
    body = f"""
    rulebook: {markup}
    extends: safari
    tiles:
      {markup}: 900 x bush N
    actions:
      place: {{says: {markup}}}
    rules:
      new tip:
        when: after place
        do: player scores 1 for "{markup}"
    invariants:
      {markup}: turn_number < 2
    """
    write(root / "mine.yaml", body)
    open_file(page, "mine.yaml")
    press(page, "Play it")
    start_game(page, "my/mine.yaml")
    expect(page.locator("#play .tray")).to_contain_text(markup)
    click_through(page, eager(1), lambda: page.locator("#play .paid").count())
    for part in (".bar h2", ".log"):
        expect(page.locator(f"#play {part}")).to_contain_text(markup)
    go_to(page, "Test")
    page.get_by_label("Search").select_option("Quick")
    page.get_by_label("Played by").select_option("random")
    press(page, "Tile report")
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_have_text(markup)
    assert [frame.locator("img[src^=x], script:not([src])").count() for frame in page.frames] == [0, 0]


def test_saving_a_game_and_playing_on_lose_nothing_unasked(page, root):
    for name in ("used", "other"):
        write(root / f"{name}.yaml", f"rulebook: {name}\nextends: safari\n")
    write(root / "games" / "taken.yaml", "mine")
    for name in ("other", "used"):
        open_file(page, f"{name}.yaml")
        type_at_the_end(page, "parameters: {meeples: 3}")
    press(page, "Play it")
    start_game(page, "my/used.yaml")
    click_through(page, eager(1), lambda: logged_moves(page))
    press(page, "Save game")
    page.get_by_label("Name").fill("Taken")
    press(page, "Save as a record")
    expect(page.get_by_role("alert")).to_contain_text("already exists")
    assert "meeples" not in (root / "used.yaml").read_text()
    page.get_by_label("Replace").check()
    press(page, "Save as a record")
    expect(page.locator("#notices")).to_contain_text("is saved too")
    assert ["meeples" in (root / f"{name}.yaml").read_text() for name in ("used", "other")] == [True, False]
    go_to(page, "Replay")
    expect(page.locator("#replay .tray")).to_contain_text("The start")
    press(page, "Play on from here")
    expect(page.get_by_role("dialog")).to_contain_text("This ends the game in progress")


def test_a_counterexample_is_stepped_through_and_saved(page, root):
    shutil.copy(EXAMPLES / "broken" / "rare-birds.yaml", root)
    open_file(page, "rare-birds.yaml")
    press(page, "Test it")
    page.get_by_label("Search").select_option("Quick")
    press(page, "Verify")
    press(page, "Step through it")
    expect(page.locator("#replay .tray")).to_contain_text("divides by zero")
    press(page, "Save game")
    page.get_by_label("Name").fill("No birds")
    press(page, "Save as a record")
    expect(page.locator("#notices")).to_contain_text("no-birds.yaml")
    assert problems(root / "counterexamples" / "no-birds.yaml")[0]["code"] == "division-by-zero"
    press(page, "To the start")
    expect(page.locator("#replay .seam")).to_have_count(3)
