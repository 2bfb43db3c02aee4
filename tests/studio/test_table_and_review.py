"""Starting a game with names and a stack, entering one from a real table, and reviewing one."""

import pytest
from playwright.sync_api import expect

from browsing import choices, click_through, logged_moves, press, start_game
from support import run_json, write
from tilewright.studio.dispatch import answer
from tilewright.studio.folder import Folder

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

# Four turns with no tiles, in each of which the player may take 2 points. In the third, that is 40.
JACKPOT = """
rulebook: Jackpot
extends: classic
game: {over: turn_number == 4}
turn: {draw: remove, lay: remove}
actions:
  claim: remove
  new take:
    menu: act
    tells: "{player} took the points."
    do: player scores 40 if turn_number == 3 else 2
"""


def test_a_new_game_has_names_a_stack_its_deal_and_its_rules_a_click_away(page):
    page.goto("/#play")
    form = page.get_by_role("dialog")
    form.get_by_label("Rules").select_option("rulebook/classic.yaml")
    form.get_by_label("Add to the game").select_option("rulebook/classic-inns.yaml")
    form.get_by_label("Name in seat 1").fill("Anna")
    form.get_by_label("Player 2").select_option("random")
    deal = form.get_by_label("Deal number").input_value()
    press(page, "Start")
    expect(page.locator("#play .bar h2")).to_contain_text(f"Deal {int(deal)}")
    expect(page.locator("#play .seat .name")).to_have_text(["Anna", "Random bot"])
    expect(page.get_by_role("img", name="Anna's big meeple")).to_be_visible()
    press(page, "Rules")
    expect(page.frame_locator("dialog iframe").locator("body")).to_contain_text("big meeple")


def test_a_game_is_entered_from_the_table_with_an_undo_and_a_reload(page, root):
    page.goto("/#play")
    page.get_by_label("Enter a game from a real table").check()
    page.get_by_role("dialog").get_by_label("Rules").select_option("rulebook/classic.yaml")
    press(page, "Start")
    expect(page.locator("#play .tray")).to_contain_text("Which tile did Player 1 draw?")
    press(page, "Monastery")
    expect(page.locator("#play .draws button").locator("visible=true")).to_have_count(2)
    press(page, "A")
    expect(page.locator("#play [data-doing=place]")).to_be_visible()
    press(page, "Undo")
    press(page, "B")
    click_through(page, lambda names: names[0], lambda: "Monastery" in choices(page) and logged_moves(page))
    page.reload()
    click_through(page, lambda names: names[0], lambda: "E" in choices(page))
    expect(page.locator("#play .tray")).to_contain_text("Which tile did Player 2 draw?")
    press(page, "Save game")
    page.get_by_label("Name").fill("Ours")
    press(page, "Save as a record")
    expect(page.locator("#notices")).to_contain_text("Saved as")
    assert "tiles: [B]\n" in (root / "games" / "ours.yaml").read_text()
    assert run_json("replay", root / "games" / "ours.yaml")["final"] == [2, 0]  # a monastery, and the start tile


def test_a_game_is_reviewed_and_replay_keeps_that_and_its_place_over_a_reload(page, root, brief_training):
    def review_here(route):
        """In this process, where training is brief."""
        route.fulfill(json=answer("review", route.request.post_data_json, Folder(root), lambda _: None))

    write(root / "jackpot.yaml", JACKPOT)
    page.route("**/_/ask/review", review_here, times=1)
    page.goto("/#play")
    start_game(page, "my/jackpot.yaml")
    for choice in ("Take", "Take", "Pass", "Take"):
        choices(page)
        press(page, choice)
    expect(page.locator("#play .sources tfoot td")).to_have_text(["2", "4"])
    press(page, "Review this game")
    review = page.locator("#replay .review")
    expect(review).to_contain_text("Player 1 gave up about 40 points in turn 3.")
    press(page, "A better move")
    expect(page.locator("#replay .caption")).to_contain_text("A better move in turn 3")
    expect(page.locator("#replay .score")).to_have_text(["42", "2"])
    press(page, "What was played")
    expect(page.locator("#replay .score")).to_have_text(["2", "2"])

    page.reload()
    expect(page.locator("#replay .caption")).to_contain_text("Turn 3 of 4")
    expect(review).to_contain_text("gave up about 40 points")
    expect(review.get_by_text("have changed since this review")).to_be_hidden()
    write(root / "jackpot.yaml", JACKPOT + "parameters: {meeples: 3}")
    expect(review.get_by_text("have changed since this review")).to_be_visible()
