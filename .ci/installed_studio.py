"""Drives the studio of the command that is given: a house rule from an example, one turn of it, and the manual."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from browsing import chromium, click_through, logged_moves, press, start_game, studio

with studio("my-rules", sys.argv[1:]) as address, chromium() as browser:
    page = browser.new_page()
    page.goto(address)
    press(page, "New house rule")
    page.get_by_label("Name", exact=True).fill("Installed")
    page.get_by_role("dialog").get_by_label("Start from").select_option("examples/house-rules/hippos.yaml")
    press(page, "Create")
    page.get_by_text("No faults: rules for 84 tiles").wait_for()
    press(page, "Play it")
    start_game(page, "my/installed.yaml")
    click_through(page, lambda names: names[0], lambda: logged_moves(page))
    print("The studio played:", *logged_moves(page)[0])
    page.goto(f"{address}#manual/language")
    page.get_by_role("heading", name="The rule language").wait_for()
