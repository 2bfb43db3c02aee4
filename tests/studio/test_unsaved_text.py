"""No text is dropped without a question, and the editor says truly whether it is saved."""

import hashlib
import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browsing import (
    button,
    centre_of,
    choices,
    logged_moves,
    open_file,
    press,
    start_game,
    studio,
    type_at_the_end,
    with_startup_code,
)

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
RULES = "rulebook: Mine\nextends: safari\n"


@pytest.fixture
def path(root):
    (root / "mine.yaml").write_bytes(RULES.encode())
    return root / "mine.yaml"


@pytest.fixture
def editing(new_tab, path):
    """Gives a new tab with the file open."""

    def open_tab():
        page = new_tab()
        open_file(page, "mine.yaml")
        return page

    return open_tab


def shown(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def editor(page):
    return page.locator(".cm-content")


def status(page):
    return page.locator("#edit .state")


def retype(page, text):
    editor(page).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def reload(page):
    page.reload()
    expect(page.locator("#edit .bar h2")).to_have_text("mine.yaml")


def test_each_tab_saves_what_it_shows_and_keeps_its_own_text(editing, path):
    a = editing()
    b = editing()
    type_at_the_end(a, "# from A")
    expect(editor(b)).to_contain_text("# from A")
    retype(b, RULES + "# from B")
    press(a, "Save")
    expect(status(a)).to_have_text("Saved")
    assert path.read_text() == shown(a) == RULES + "# from A"
    reload(a)
    reload(b)
    assert (shown(a), shown(b)) == (RULES + "# from A", RULES + "# from B")
    press(b, "Save")
    expect(b.get_by_role("dialog")).to_contain_text("has changed on disk")
    assert path.read_text() == RULES + "# from A"
    press(b, "Keep mine")
    expect(editor(a)).to_contain_text("# from B")
    assert path.read_text() == RULES + "# from B"


def test_the_texts_of_two_closed_tabs_are_both_offered(editing):
    a = editing()
    type_at_the_end(a, "# from A")
    b = editing()
    retype(b, RULES + "# from B")
    expect(button(a, "See it")).to_be_visible()
    for tab in (a, b):
        tab.goto("about:blank")
        tab.close()
    page = editing()
    assert shown(page) == RULES + "# from B"
    for text in ("# from A", "# from B"):
        press(page, "See it")
        expect(page.get_by_role("dialog")).to_contain_text(text)
        press(page, "Switch to it")
        expect(editor(page)).to_contain_text(text)
    press(page, "See it")
    press(page, "Discard it")
    expect(page.locator("#edit .banner")).to_have_count(0)
    assert shown(page) == RULES + "# from B"


def test_a_text_that_another_tab_saved_is_saved_here_too(editing):
    a = editing()
    type_at_the_end(a, "# shared")
    b = editing()
    press(b, "Save")
    expect(status(a)).to_have_text("Saved")
    assert shown(a) == shown(b) == RULES + "# shared"


def test_discarding_in_one_tab_leaves_the_others_text(editing):
    a = editing()
    type_at_the_end(a, "# from A")
    b = editing()
    press(b, "Discard")
    press(b, "Discard my changes")
    expect(editor(b)).not_to_contain_text("from A")
    reload(a)
    assert shown(a) == RULES + "# from A"


def test_drafts_and_a_game_kept_by_the_release_open_whole(page, root, path):
    """The keys and values are as version 0.1.0 wrote them."""
    text = RULES + "# Łódź 🦁\nparameters: {meeples: 3}"
    moves = ["place U 1,0 0", "pass", "place E 0,-1 180", "pass"]
    game = {"rules": ["rulebook/classic.yaml"], "seats": ["human"] * 2, "seed": "5", "moves": moves}
    kept = {
        "draft my/mine.yaml": {"text": text, "version": hashlib.sha256(RULES.encode()).hexdigest()[:16]},
        "draft my/gone for good.yaml": {"text": "rulebook: Gone", "version": "0123456789abcdef"},
        "drafted": ["my/gone for good.yaml", "my/mine.yaml"],
        "open": "my/mine.yaml",
        "game": game | {"draws": {"tiles": ["U", "E"]}},
        "seen by": 0,
    }
    page.goto("/icon.svg")
    entries = {f"tilewright {root} {name}": json.dumps(value) for name, value in kept.items()}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.goto("/#edit")
    reload(page)
    assert shown(page) == text
    press(page, "Save")
    expect(status(page)).to_have_text("Saved")
    assert path.read_text(encoding="utf-8") == text
    reload(page)
    expect(status(page)).to_have_text("Saved")
    page.goto("/#home")
    page.get_by_title("my/gone for good.yaml").click()
    expect(editor(page)).to_have_text("rulebook: Gone")
    page.goto("/#play")
    expect(page.locator("#play .bar h2")).to_contain_text("Turn 3")
    assert logged_moves(page) == [["place", "U", "1,0", "0"], ["place", "E", "0,-1", "180"]]


@pytest.mark.parametrize("width", [1360, 768])
def test_save_stays_where_it_was(editing, path, width):
    page = editing()
    page.set_viewport_size({"width": width, "height": 820})
    spot = centre_of(button(page, "Save"))
    type_at_the_end(page, "#")
    assert centre_of(button(page, "Save")) == spot
    page.mouse.click(*spot)
    expect(status(page)).to_have_text("Saved")
    assert path.read_text() == RULES + "#"


def test_discard_asks_and_does_not_say_saved(editing, path):
    page = editing()
    type_at_the_end(page, "# precious")
    press(page, "Discard", clicks=2)
    expect(page.get_by_role("dialog")).to_contain_text("Discard your changes to mine.yaml?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert shown(page) == RULES + "# precious"
    press(page, "Discard")
    press(page, "Discard my changes")
    expect(status(page)).to_have_text("Changes discarded")
    assert shown(page) == path.read_text() == RULES


@pytest.mark.parametrize("line", ["a: 1 x bush E", "a: 1 x bush", "a: 1 x bush N with lion"])
def test_enter_makes_a_new_line_while_words_are_offered(editing, line):
    page = editing()
    expect(page.locator(".faults")).to_contain_text("No faults")
    type_at_the_end(page, "tiles:\n  ")
    page.keyboard.type(line)
    expect(page.locator(".cm-tooltip-autocomplete")).to_be_visible()
    page.wait_for_timeout(200)  # the list is deaf for its first moments
    page.keyboard.press("Enter")
    assert shown(page) == f"{RULES}tiles:\n  {line}\n  "


@pytest.mark.parametrize("key", ["ArrowDown", "Control+Space"])
def test_a_word_that_is_chosen_by_keyboard_is_completed(editing, key):
    page = editing()
    expect(page.locator(".faults")).to_contain_text("No faults")
    type_at_the_end(page, "tiles:\n  a: 1 x bush N with ")
    page.keyboard.type("eleph")
    expect(page.locator(".cm-tooltip-autocomplete")).to_be_visible()
    page.wait_for_timeout(200)
    page.keyboard.press(key)
    expect(page.locator(".cm-tooltip-autocomplete [aria-selected]")).to_contain_text("elephant")
    page.wait_for_timeout(200)
    page.keyboard.press("Enter")
    assert shown(page).endswith("with elephant")


def test_a_deleted_file_is_not_called_saved_and_save_brings_it_back(editing, path):
    page = editing()
    path.unlink()
    expect(status(page)).to_contain_text("gone from disk")
    reload(page)
    expect(page.locator(".faults")).to_contain_text("No faults")
    press(page, "Save")
    expect(status(page)).to_have_text("Saved")
    assert path.read_text() == RULES


def test_save_writes_a_file_whose_deletion_was_not_yet_noticed(editing, path):
    page = editing()
    page.route("**/_/stamp", lambda route: route.abort())
    path.unlink()
    with page.expect_response(lambda response: response.request.method == "PUT"):
        press(page, "Save")
    assert path.read_text() == RULES


def test_saving_twice_at_once_is_no_conflict(editing, path):
    page = editing()
    type_at_the_end(page, "# one")
    press(page, "Save", clicks=2)
    expect(status(page)).to_have_text("Saved")
    type_at_the_end(page, " two")
    page.keyboard.press("Control+s")
    page.keyboard.insert_text(" three")
    page.keyboard.press("Control+s")
    expect(status(page)).to_have_text("Saved")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert path.read_text() == RULES + "# one two three"


NO_ROOM = re.compile("No space left|disk is full")
FULL_DISK = """
import errno, os
fsync = os.fsync
def fail_when_full(file):
    if os.path.exists({flag!r}):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    fsync(file)
os.fsync = fail_when_full
"""


def test_a_full_disk_gives_one_message_and_loses_nothing(page, root, path, folder):
    flag = folder / "full"
    with studio(root, env=with_startup_code(folder / "startup", FULL_DISK.format(flag=str(flag)))) as address:
        page.goto(address + "#play")
        start_game(page, "my/mine.yaml")
        choices(page)
        flag.touch()
        press(page, "Save game")
        page.get_by_label("Name").fill("Game")
        press(page, "Save as a record")
        expect(page.get_by_role("alert")).to_contain_text(NO_ROOM)
        press(page, "Cancel")

        page.goto(address + "#home")
        page.get_by_title("my/mine.yaml").click()
        expect(status(page)).to_have_text("Saved")
        type_at_the_end(page, "# more")
        for _ in range(2):
            press(page, "Save")
            expect(page.get_by_role("alert")).to_contain_text(NO_ROOM)
        expect(page.get_by_text(NO_ROOM)).to_have_count(1)
        assert [(file, file.read_text()) for file in root.rglob("*") if file.is_file()] == [(path, RULES)]
        reload(page)
        expect(status(page)).to_have_text("● Not saved")
        press(page, "Save")
        expect(page.get_by_role("alert")).to_be_visible()
        flag.unlink()
        press(page, "Save")
        expect(status(page)).to_have_text("Saved")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert path.read_text() == RULES + "# more"


def test_text_outlives_a_stopped_studio_whose_fault_goes_when_it_is_back(page, root, path):
    with studio(root) as address:
        page.goto(address)
        page.get_by_title("my/mine.yaml").click()
        expect(status(page)).to_have_text("Saved")
    type_at_the_end(page, "# offline")
    press(page, "Save")
    expect(page.locator(".faults")).to_contain_text("The studio has stopped")
    expect(page.get_by_role("alert")).to_contain_text("The studio has stopped")
    with studio(root, port=urlsplit(address).port):
        expect(page.locator(".faults")).to_contain_text("No faults")
        expect(page.get_by_text("The studio has stopped")).to_have_count(0)
        press(page, "Save")
        expect(status(page)).to_have_text("Saved")
    assert path.read_text() == RULES + "# offline"
