"""A studio in a process of its own, and a real browser on it."""

import math
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

CHROMIUM = os.environ.get("TILEWRIGHT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


# The page takes two clicks on one spot for a double click, unless they are further apart than this.
_DOUBLE_CLICK_SECONDS = 0.45
_DOUBLE_CLICK_PIXELS = 8
_last_click = {"spot": (0, 0), "time": 0}


@contextmanager
def studio_process(folder, command=(sys.executable, "-m", "tilewright"), port=0, env=None):
    """Gives the process and its address."""
    call = [*command, "studio", str(folder), "--port", str(port), "--no-browser"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


@contextmanager
def studio(*arguments, **options):
    """Gives its address."""
    with studio_process(*arguments, **options) as (_, address):
        yield address


def with_startup_code(folder, code):
    """An environment in which the studio and its workers first run `code`, to stand for another machine."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(code)
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


def _avoid_a_double_click(spot):
    if math.dist(spot, _last_click["spot"]) < _DOUBLE_CLICK_PIXELS:
        time.sleep(max(0, _last_click["time"] + _DOUBLE_CLICK_SECONDS - time.monotonic()))


def click(page, spot):
    _avoid_a_double_click(spot)
    page.mouse.click(*spot)
    _last_click.update(spot=spot, time=time.monotonic())


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true").first


def centre_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, name, clicks=1):
    spot = centre_of(button(page, name))
    _avoid_a_double_click(spot)
    button(page, name).click(click_count=clicks)
    _last_click.update(spot=spot, time=time.monotonic())


def open_file(page, name):
    page.goto("/icon.svg")  # so that the page is loaded afresh
    page.goto(f"/#edit/my/{name}")
    page.locator("#edit .bar h2").get_by_text(name, exact=True).wait_for()


def type_at_the_end(page, text):
    if button(page, "Text").is_visible():
        press(page, "Text")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def go_to(page, view):
    """By its address, which for Design is `edit`."""
    page.locator(f'header a[href="#{view.lower()}"]').click()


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
        click(page, found[pick(list(found))])


def logged_moves(page):
    """As a record writes them."""
    moves = page.locator("#play .log [data-move]").evaluate_all("(lines) => lines.map((line) => line.dataset.move)")
    return [move.split() for move in moves]
