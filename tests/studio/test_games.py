"""No move is lost or made by accident, and no hand is shown to the wrong player."""

import pytest
from playwright.sync_api import expect

from browsing import (
    button,
    centre_of,
    choices,
    click,
    click_through,
    go_to,
    logged_moves,
    open_file,
    press,
    start_game,
    type_at_the_end,
)
from support import run_json, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
HANDS = "examples/house-rules/hand-of-three.yaml"
# C is city on all four sides, and after these two turns no city is open.
RECORD = """
record: Long
rules: classic
players: 2
draws: {tiles: [U, E, C, K]}
turns:
  - place U 1,0 0
  - place E 0,-1 180
  - place K 1,1 270
"""


def plainly(names):
    return "Pass" if "Pass" in names else names[0]


def play_to_turn(page, turn):
    click_through(page, plainly, lambda: f"Turn {turn}" in page.locator("#play .bar h2").text_content())


def begin(page, rules="rulebook/classic.yaml", deal=1):
    page.goto("/#play")
    start_game(page, rules, deal=deal)


def replay(page, root, text=RECORD):
    write(root / "games" / "long.yaml", text)
    page.goto("/#replay")
    page.get_by_label("Record").select_option("my/games/long.yaml")
    expect(page.locator("#replay .tray")).to_contain_text("The start")


def save_over(page, name):
    press(page, "Save game")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Replace").check()
    press(page, "Save as a record")


def expect_a_hand_over(page, player):
    assert list(choices(page)) == [f"I am Player {player}"]
    expect(page.locator("#play .pile").locator("visible=true")).to_have_count(0)


def test_a_forgotten_tab_does_not_overwrite_the_game(new_tab):
    page = new_tab()
    begin(page)
    forgotten = new_tab()
    play_to_turn(page, 2)
    forgotten.goto("/#play")
    old_mark = next(iter(choices(forgotten).values()))
    play_to_turn(page, 4)
    played = logged_moves(page)
    click(forgotten, old_mark)
    forgotten.keyboard.press("u")
    page.reload()
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 4")
    assert logged_moves(page) == played
    press(forgotten, "Go on here")
    expect(forgotten.locator("#play .bar h2")).to_contain_text("Turn 4")
    assert logged_moves(forgotten) == played


def test_a_forgotten_new_game_dialog_asks_before_it_ends_a_game(new_tab):
    forgotten = new_tab()
    forgotten.goto("/#play")
    expect(forgotten.get_by_role("dialog")).to_be_visible()
    page = new_tab()
    begin(page)
    play_to_turn(page, 2)
    press(forgotten, "Start")
    expect(forgotten.get_by_role("alert")).to_contain_text("A game is in progress in another tab")
    page.reload()
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 2")


def test_save_game_in_replay_keeps_the_whole_game(page, root):
    replay(page, root)
    press(page, "On a turn")
    save_over(page, "Long")
    expect(page.locator("#notices")).to_contain_text("Saved as games/long.yaml")
    assert (root / "games" / "long.yaml").read_text().count("- place") == 3


def test_a_record_that_cannot_be_played_to_its_end_is_not_cut_unasked(page, root):
    replay(page, root, RECORD.replace("E 0,-1", "E 9,9"))
    save_over(page, "Long")
    expect(page.get_by_role("alert")).to_contain_text("2 moves of this game cannot be played")
    assert (root / "games" / "long.yaml").read_text().count("- place") == 3
    page.get_by_label("Save it without those moves").check()
    press(page, "Save as a record")
    expect(page.locator("#notices")).to_contain_text("Saved as")
    assert (root / "games" / "long.yaml").read_text().count("- place") == 1


def test_moves_that_changed_rules_refuse_are_not_dropped_unasked(page, root):
    rules = "rulebook: Mine\nextends: classic\n"
    write(root / "mine.yaml", rules)
    begin(page, "my/mine.yaml")
    play_to_turn(page, 4)
    played = logged_moves(page)

    write(root / "mine.yaml", rules + "mistake")
    page.reload()
    expect(page.locator("#play .tray")).to_contain_text("cannot be played yet")
    page.keyboard.press("u")

    write(root / "mine.yaml", rules + "game: {over: turn_number > 1}")
    expect(page.locator("#play .tray")).to_contain_text("The game has stopped")
    save_over(page, "Short")
    expect(page.get_by_role("alert")).to_contain_text("would be left out")
    press(page, "Cancel")
    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("Drop the rest of the game?")
    press(page, "Cancel")

    write(root / "mine.yaml", rules)
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 4")
    assert logged_moves(page) == played


def test_a_double_click_saves_a_game_once(page, root):
    begin(page)
    play_to_turn(page, 2)
    press(page, "Save game")
    page.get_by_label("Name").fill("Once")
    asked = []
    page.on("request", lambda request: request.url.endswith("/keep") and asked.append(request))
    press(page, "Save as a record", clicks=2)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(asked) == 1
    assert run_json("replay", root / "games" / "once.yaml")["problems"] == []


@pytest.mark.parametrize("counts_clicks", [True, False], ids=["mouse", "touch"])
def test_a_double_click_undoes_one_choice(page, counts_clicks):
    """Not every browser counts the taps of a finger."""
    begin(page)
    play_to_turn(page, 3)
    played = logged_moves(page)
    spot = centre_of(button(page, "Undo"))
    page.mouse.move(*spot)
    for count in (1, 2 if counts_clicks else 1):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if counts_clicks:
            choices(page)
    assert "Pass" in choices(page)
    assert logged_moves(page) == played


def test_the_second_half_of_a_double_click_chooses_nothing_on_the_board(page):
    begin(page, deal=2)
    click(page, next(iter(choices(page).values())))
    offered = choices(page)
    page.mouse.move(*next(spot for name, spot in offered.items() if name.startswith("Lay it")))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert list(choices(page)) == list(offered)


def test_a_second_or_a_held_enter_makes_no_second_choice(page):
    begin(page, deal=2)
    choices(page)
    page.keyboard.press("Enter")
    page.keyboard.down("Enter")
    for _ in range(4):
        page.wait_for_timeout(200)
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert any(name.startswith("Lay it") for name in choices(page))
    assert logged_moves(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#play .log li")).to_have_count(1)


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_repeated_press_does_not_take_the_screen(page, by):
    begin(page, HANDS)
    click_through(page, plainly, lambda: "Pass" in choices(page))
    # The press comes in the page itself, as the button appears, however busy this machine is.
    page.evaluate(
        """(byMouse) => new MutationObserver((_, observer) => {
          const ready = document.querySelector("#play .tray button.main");
          if (!ready?.textContent.startsWith("I am")) return;
          observer.disconnect();
          (byMouse ? ready : document.activeElement).click();
        }).observe(document.body, { childList: true, subtree: true })""",
        by == "mouse",
    )
    press(page, "Pass")
    expect_a_hand_over(page, 2)
    expect(button(page, "I am Player 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Player 1")).to_contain_text("3 face down")


def test_undo_during_a_hand_over_and_a_new_tab_show_no_hand(new_tab):
    page = new_tab()
    begin(page, HANDS)
    click_through(page, plainly, lambda: "I am Player 2" in choices(page))
    press(page, "Undo")
    expect_a_hand_over(page, 1)
    press(page, "I am Player 1")
    other = new_tab()
    other.goto("/#play")
    expect_a_hand_over(other, 1)


def test_a_discarded_tile_is_in_the_log_of_replay_and_of_play(page, root):
    def expect_the_discard(view):
        turn = page.locator(f"#{view} .log li").filter(has_text="Turn 3")
        expect(turn).to_contain_text("Player 1 discarded")
        expect(turn.get_by_role("img", name="C", exact=True)).to_be_visible()
        expect(page.locator(f"#{view} .log .discarded")).to_have_count(1)

    replay(page, root)
    expect(page.locator("#replay .log .discarded")).to_have_count(0)
    press(page, "To the end")
    expect_the_discard("replay")
    press(page, "Play on from here")
    press(page, "Start")
    expect_the_discard("play")


def test_a_board_goes_when_its_record_or_its_rules_cannot_be_read(page, root):
    replay(page, root)
    expect(page.locator("#replay .seam")).to_have_count(1)
    write(root / "games" / "long.yaml", "record: Long\nrules: absent")
    expect(page.locator("#replay .problems")).to_be_visible()
    expect(page.locator("#replay .seam, #replay .seat")).to_have_count(0)

    write(root / "mine.yaml", "rulebook: Mine\nextends: classic\n")
    open_file(page, "mine.yaml")
    press(page, "Play it")
    start_game(page, "my/mine.yaml")
    expect(page.locator("#play .seam")).to_have_count(1)
    go_to(page, "Edit")
    type_at_the_end(page, "\nmistake")
    go_to(page, "Play")
    expect(page.locator("#play .tray")).to_contain_text("cannot be played yet")
    expect(page.locator("#play .seam, #play .seat")).to_have_count(0)
