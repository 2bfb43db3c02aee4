"""A browser that asks for Russian plays a game of Safari with no English word on the page."""

import re

import pytest
from playwright.sync_api import expect

from browsing import choices, click, press
from support import write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

TAKE_UP = """async ([file, unplayed]) => {
  const { game } = await (await import("/server.js")).ask("record", { file });
  const moves = game.moves.slice(0, game.moves.length - unplayed);
  (await import("/storage.js")).allTabs.set("game", { ...game, moves });
  (await import("/files.js")).announce("play", {});
}"""


@pytest.fixture
def page(new_tab):
    page = new_tab()
    page.context.set_extra_http_headers({"accept-language": "ru"})
    page.goto("/#play")
    page.get_by_role("dialog", name="Новая партия").wait_for()
    page.keyboard.press("Escape")
    return page


def english_in(page):
    return re.findall("[A-Za-z]+", page.locator("#play").inner_text())


def test_a_whole_game_with_its_prompts_log_and_result(page):
    for name, unplayed in (
        ("safari-holes", 1),
        ("safari-five-species", 1),
        ("safari-rangers", 2),
        ("safari-whole-game", 2),
    ):
        page.evaluate(TAKE_UP, [f"rulebook/records/{name}.yaml", unplayed])
        choices(page)
        assert english_in(page) == []
    while "Новая партия" not in (offered := choices(page)):
        assert english_in(page) == []
        click(page, next(iter(offered.values())))
    expect(page.locator("#play .log li").filter(has_text="Ход 72")).to_have_count(1)
    expect(page.locator("#play .sources")).to_contain_text("Всего")
    assert english_in(page) == []
    press(page, "Правила")
    expect(page.frame_locator("dialog iframe").locator("body")).to_contain_text("саванн")


def test_points_take_the_form_that_suits_their_number(page, root):
    rule = "new gifts: {when: game starts, do: 'for n in [1, 2, 5, 21]: active scores n'}"
    write(root / "gifts.yaml", f"rulebook: Дары\nextends: safari\nrules:\n  {rule}")
    write(root / "game.yaml", "record: Дары\nrules: ./gifts.yaml\nturns: []")
    page.evaluate(TAKE_UP, ["my/game.yaml", 0])
    choices(page)
    titles = page.locator("#play .paid > b").evaluate_all("(all) => all.map((each) => each.title)")
    assert titles == ["1 очко", "2 очка", "5 очков", "21 очко"]
