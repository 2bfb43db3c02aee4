"""Designing in Chromium, with no typing but names and numbers."""

import re
from textwrap import dedent

import pytest
from playwright.sync_api import expect

from browsing import button, click_through, go_to, logged_moves, open_file, press, start_game
from support import problems, run_json, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def presses(page, *names):
    for name in names:
        press(page, name)


def set_number(page, label, number):
    page.get_by_label(label, exact=True).fill(str(number))
    page.keyboard.press("Tab")


def save(page):
    press(page, "Save")
    expect(page.locator("#edit .state")).to_have_text("Saved")


def test_a_house_rule_with_painted_tiles_is_made_played_and_weighed(page, root):
    page.goto("/")
    expect(page.locator(".gallery h3").get_by_text("Carcassonne: Safari", exact=True)).to_have_count(1)
    press(page, "New house rule")
    page.get_by_label("Name", exact=True).fill("Hippo pools")
    press(page, "Create")
    set_number(page, "Ranger points", 5)

    presses(page, "Rules", "New scoring rule")
    page.get_by_label("Name", exact=True).fill("Lion pride")
    page.get_by_label("When", exact=True).select_option(label="a player has done “Place”")
    page.get_by_label("For each").select_option(label="for each lion on the tile")
    page.get_by_label("Who", exact=True).select_option(label="the player")
    page.get_by_label("How many").fill("3")
    expect(page.locator("dialog pre")).to_contain_text("lion_pride_points: 3")
    presses(page, "Add it", "Tiles", "Paint a new tile", "New symbol")
    page.get_by_label("Name", exact=True).fill("Hippo")
    press(page, "Add the symbol")
    expect(button(page, "Hippo")).to_have_attribute("aria-pressed", "true")
    presses(page, "Bush", "Top side: savanna", "Hippo", "Bush at the top", "Add the tile")
    presses(page, "Paint a new tile", "Trail", "Left side: savanna", "Right side: savanna", "Baobab")
    presses(page, "Hippo", "Trail at the right and left", "Add the tile")
    presses(page, "Paint a new tile", "Right side: savanna", "Trail", "Left side: savanna")
    presses(page, "Join", "Trail at the left", "Bush at the right", "Hippo", "Trail at the left")
    page.get_by_label("Copies", exact=True).fill("2")
    press(page, "Add the tile")
    expect(page.locator(".faults")).to_contain_text("Add to it under Numbers")
    page.get_by_role("button", name="Numbers").click()
    press(page, "Add an entry to Species points")
    set_number(page, "Species points, entry 7", 21)
    save(page)

    assert (root / "hippo-pools.yaml").read_text() == dedent("""\
        rulebook: Hippo pools
        extends: safari
        tiles: ./hippo-pools-tiles.yaml
        parameters:
          ranger_points: 5
          lion_pride_points: 3
          species_points: [0, 1, 3, 6, 10, 15, 21]
        rules:
          new lion-pride:
            says: When a player has done “Place”, the player scores {lion_pride_points} for each lion on the tile.
            when: after place
            do: player scores lion_pride_points * count(lion, printed(tile)) for "lion pride"
        """)
    assert (root / "hippo-pools-tiles.yaml").read_text() == dedent("""\
        tileset: Hippo pools tiles
        extends: safari
        symbols:
          animal: [hippo]
        tiles:
          bush-hippo: 1 x bush N with hippo
          trail-baobab-hippo: 1 x trail E-W with hippo; baobab
          bush-trail-hippo: 2 x bush E; trail W to bush with hippo
        """)
    assert [problems(file) for file in root.iterdir()] == [[], []]

    press(page, "Play it")
    start_game(page, "my/hippo-pools.yaml", ("human", "random"))
    click_through(page, lambda names: "Pass" if "Pass" in names else names[0], lambda: len(logged_moves(page)) > 12)
    expect(page.locator("#play .log")).to_contain_text(re.compile("lion pride", re.IGNORECASE))

    go_to(page, "Test")
    page.locator("#test").get_by_label("Bots").select_option("random")
    page.get_by_label("Games", exact=True).fill("20")
    page.get_by_role("spinbutton", name="Players").fill("2")
    press(page, "Balance")
    verdict = page.get_by_label("Verdict").locator("p").first.inner_text()
    page.reload()
    expect(page.get_by_label("Verdict")).to_contain_text(verdict)
    command = run_json("balance", root / "hippo-pools.yaml", "--bots", "random", "--games", 20, "--players", 2)
    assert verdict == next((each["message"] for each in command["findings"]), "Nothing stands out.")


def tab_to(page, name):
    for _ in range(80):
        if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent") == name:
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def by_keyboard(page, *names):
    for name in names:
        button(page, name).wait_for()
        page.keyboard.press("Shift")  # or the next Enter would count as a double press
        tab_to(page, name)
        page.keyboard.press("Enter")


def test_a_tile_with_a_fault_and_an_own_icon_is_painted_by_keyboard_on_a_phone(page, root, folder):
    write(root / "mine.yaml", "tileset: Mine  # a comment\nextends: classic-river\n")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><circle r="9"/></svg>'
    page.set_viewport_size({"width": 390, "height": 720})
    open_file(page, "mine.yaml")
    by_keyboard(page, "Paint a new tile", "New symbol")
    page.keyboard.type("fox")
    page.get_by_label("Or a picture of your own").set_input_files(write(folder / "fox.svg", svg))
    page.keyboard.press("Enter")
    expect(button(page, "Fox")).to_have_attribute("aria-pressed", "true")
    by_keyboard(page, "River", "Right side: field", "Left side: field", "Road", "Top side: field", "Bottom side: field")
    expect(page.locator(".easel .faulty")).to_have_count(2)
    expect(button(page, "Add the tile")).to_be_disabled()
    by_keyboard(page, "Bridge: road at the top and bottom", "Fox", "Road at the top and bottom")
    expect(page.get_by_label("Tile's name")).to_have_attribute("placeholder", "river-road-fox")
    by_keyboard(page, "Add the tile")
    expect(page.get_by_label("Copies of river-road-fox")).to_have_value("1")
    page.keyboard.press("Control+s")
    expect(page.locator("#edit .state")).to_have_text("Saved")
    (icon,) = (root / "icons").iterdir()
    assert (root / "mine.yaml").read_text() == dedent(f"""\
        tileset: Mine  # a comment
        extends: classic-river
        symbols:
          fox: [fox]
        icons:
          fox: ./icons/{icon.name}
        tiles:
          river-road-fox: 1 x river E-W; road N-S over river with fox
        """)
    assert problems(root / "mine.yaml") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_file_is_stacked_renamed_duplicated_and_deleted_and_nothing_is_lost(page, root):
    markup = "<img/src=x/onerror=alert(1)>"
    write(root / "old.yaml", "rulebook: Old\nextends: safari\ntiles: ./old-tiles.yaml\n")
    write(
        root / "old-tiles.yaml", f"tileset: Old tiles\nextends: safari\ntiles:\n  {markup}: 1 x bush N with 3 lions\n"
    )
    write(root / "user.yaml", "rulebook: User\nextends: ./old.yaml  # mine\n")
    open_file(page, "old.yaml")
    text = page.locator(".cm-content")
    press(page, "Stack")
    page.get_by_role("checkbox", name="Priced market").check()
    expect(text).to_contain_text("extends: [safari, ./examples/house-rules/priced-market.yaml]")
    press(page, "Rules")
    page.get_by_role("checkbox", name="Dig Dig a watering hole").uncheck()
    expect(text).to_contain_text("dig: remove")
    press(page, "Undo")
    expect(text).not_to_contain_text("dig")
    press(page, "Tiles")
    expect(page.locator(".tiles li").first).to_contain_text(markup)
    set_number(page, f"Copies of {markup}", 4)

    presses(page, "More", "Rename")
    page.get_by_label("Name", exact=True).fill("New")
    page.keyboard.press("Enter")
    expect(page.locator("#edit .bar h2")).to_have_text("new.yaml")
    assert (root / "user.yaml").read_text() == "rulebook: User\nextends: ./new.yaml  # mine\n"
    assert "market" not in (root / "new.yaml").read_text()
    save(page)
    presses(page, "More", "Duplicate")
    page.get_by_label("Name", exact=True).fill("Twin")
    page.keyboard.press("Enter")
    expect(text).to_contain_text("tiles: ./twin-tiles.yaml")
    names = ["new-tiles", "new", "twin-tiles", "twin", "user"]
    assert sorted(file.name for file in root.glob("*.yaml")) == [f"{name}.yaml" for name in names]
    assert run_json("check", root / "twin.yaml")["problems"] == []
    assert ": 4 x bush" in (root / "twin-tiles.yaml").read_text()

    before = (root / "twin.yaml").read_bytes()
    presses(page, "More", "Delete")
    expect(page.get_by_label("Your files").get_by_role("link")).to_have_count(4)
    assert not (root / "twin.yaml").exists()
    press(page, "Undo")
    expect(page.locator("#edit .state")).to_have_text("Saved")
    expect(text).to_be_visible()
    assert (root / "twin.yaml").read_bytes() == before


def test_a_word_leads_to_its_help_and_the_manual_and_the_kit_is_a_download(page, root):
    write(root / "mine.yaml", "rulebook: Mine\nextends: safari\nparameters:\n  meeples: inherited + 1")
    open_file(page, "mine.yaml")
    expect(page.locator(".faults")).to_contain_text("No faults")
    page.locator(".cm-line").get_by_text("meeples").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Meeples for each player")
    with page.expect_download() as download:
        presses(page, "Print it", "Make the PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    page.locator(".cm-content").focus()
    for key in ("Control+End", *["ArrowLeft"] * 6, "F1"):
        page.keyboard.press(key)
    page.get_by_role("tooltip").get_by_role("link", name="In the manual").click()
    expect(page.locator(".article").get_by_role("heading", name="House rules")).to_be_in_viewport()
    page.get_by_label("Search the manual").fill("bleed")
    page.get_by_role("link", name="Pictures and printing:").first.click()
    expect(page.locator(".article h1")).to_have_text("Pictures and printing")
