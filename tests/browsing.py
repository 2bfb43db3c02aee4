"""A studio in a process of its own, and a real browser on it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

CHROMIUM = os.environ.get("TILEWRIGHT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def studio(folder, command=(sys.executable, "-m", "tilewright")):
    """Gives its address."""
    call = [*command, "studio", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()


def go_to(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def start_game(page, rules, seats=("human", "human"), deal=1):
    form = page.get_by_role("dialog")
    form.get_by_label("Rules").select_option(rules)
    for number, seat in enumerate(seats, 1):
        form.get_by_label(f"Player {number}").select_option(seat)
    form.get_by_label("Deal number").fill(str(deal))
    press(page, "Start")
    form.wait_for(state="detached")


# Waits until something can be clicked, and says what and where. It finds a spot of each that nothing else covers.
_CHOICES = """async () => {
  const spotOf = (element) => {
    element.closest(".tray") && element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    return element.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
  };
  for (const deadline = Date.now() + 60000; Date.now() < deadline; await new Promise((go) => setTimeout(go, 2))) {
    const found = [...document.querySelectorAll("#play .mark:not(.rotate), #play .tray button:enabled")];
    const choices = found.filter((each) => !["Back", "Stop"].includes(each.textContent));
    if (choices.length && !document.querySelector("#play[aria-busy]")) {
      return choices.map((each) => (
        { name: each.dataset.action ?? each.getAttribute("aria-label") ?? each.textContent, spot: spotOf(each) }));
    }
  }
  throw new Error(document.querySelector("#play .tray").textContent);
}"""


def choices(page):
    return {each["name"]: each["spot"] for each in page.evaluate(_CHOICES) if each["spot"]}


def click_through(page, pick, is_done=lambda: False):
    """With the mouse, until the game is over. `pick` takes the names of what can be clicked."""
    while "New game" not in (found := choices(page)) and not is_done():
        page.mouse.click(*found[pick(list(found))])


def logged_moves(page):
    return [move.split() for turn in page.locator("#play .moves").all_text_contents() for move in turn.split("; ")]
