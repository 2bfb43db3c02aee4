"""The Design and Test views as a person uses them, in Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from browsing import go_to, open_file, press, type_at_the_end
from support import EXAMPLES, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def test_from_a_new_house_rule_to_its_verdict(page, root):
    page.goto("/")
    press(page, "New house rule")
    page.get_by_label("Name").fill("Keen rangers")
    press(page, "Create")
    expect(page.locator("#edit .bar h2")).to_have_text("keen-rangers.yaml")

    type_at_the_end(page, "parameters:\n  ranger_pionts: 9")
    expect(page.locator(".cm-lintRange-error")).to_have_text("ranger_pionts")
    expect(page.locator(".faults")).to_contain_text("did you mean ranger_points?")
    for _ in "pionts: 9":
        page.keyboard.press("Backspace")
    page.keyboard.type("p")
    page.get_by_role("option", name="ranger_points").click()
    page.keyboard.type("9")
    expect(page.locator(".faults")).to_contain_text("No faults")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    page.keyboard.press("Control+s")
    expect(page.locator("#edit .state")).to_have_text("Saved")
    assert (root / "keen-rangers.yaml").read_text().endswith("parameters:\n  ranger_points: 9")

    go_to(page, "Test")
    page.get_by_label("Rules or tiles to test").select_option("my/keen-rangers.yaml")
    page.get_by_label("Games", exact=True).fill("30")
    page.get_by_label("Bots").select_option("greedy")
    press(page, "Compare")
    expect(page.get_by_label("Verdict")).to_contain_text("With Keen rangers, players score more")
    press(page, "A typical game")
    expect(page.locator("#replay .tray")).to_contain_text("The start")


def test_unsaved_text_outlives_a_reload_and_a_change_on_disk_is_noticed(page, root):
    path = root / "mine.yaml"
    write(path, "rulebook: Mine\nextends: safari\n")
    open_file(page, "mine.yaml")
    type_at_the_end(page, "tiles:\n  pond: 5 x bush N-E-S-W with lion")
    press(page, "Tiles")
    expect(page.get_by_label("Copies of pond")).to_have_value("5")
    write(path, "rulebook: Theirs\nextends: classic\n")
    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("pond: 5")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("has changed on disk")
    assert "Theirs" in path.read_text()
    press(page, "Keep mine")
    expect(page.locator("#edit .state")).to_have_text("Saved")
    assert "pond: 5" in path.read_text()


def test_a_counterexample_is_found_and_stepped_through(page, root):
    shutil.copy(EXAMPLES / "broken" / "rare-birds.yaml", root)
    open_file(page, "rare-birds.yaml")
    press(page, "Test it")
    page.get_by_label("Search").select_option("Very thorough")
    page.get_by_label("Rules or tiles to test").select_option("rulebook/safari.yaml")
    press(page, "Verify")
    expect(page.locator(".running")).to_contain_text("Searching")
    press(page, "Cancel")
    expect(page.locator(".results")).to_have_text("Cancelled.")

    page.get_by_label("Search").select_option("Quick")
    page.get_by_label("Rules or tiles to test").select_option("my/rare-birds.yaml")
    press(page, "Verify")
    expect(page.locator(".failure")).to_contain_text("divides by zero")
    press(page, "Step through it")
    expect(page.locator("#replay .tray")).to_contain_text("divides by zero")


# All that is read or heard, but for YAML, and for the cards and lists of games, some of which have no translation.
_OWN_WORDS = """() => {
  const page = document.body.cloneNode(true);
  const theirs = "[hidden], noscript, svg.store, pre, .cm-scroller, .gallery h3, .gallery p, optgroup option, .icons";
  for (const part of page.querySelectorAll(`${theirs}, .gallery button, .tiles`)) part.remove();
  const labels = ["aria-label", "label", "placeholder", "title"];
  const parts = [...page.querySelectorAll("*")];
  return [page.textContent, ...parts.flatMap((part) => labels.map((name) => part.getAttribute(name)))].join(" ");
}"""


def test_home_design_and_test_have_no_english_word_in_russian(browser, served, root):
    (root / "моё.yaml").write_text("rulebook: Моё\nextends: safari\n", encoding="utf-8")
    names = r"Tilewright|Fluent Emoji|\S*\.yaml|PDF|leaders|savanna"

    def english_once_there_is(selector):
        page.locator(selector).first.wait_for()
        return re.findall(r"[A-Za-z]{2,}", re.sub(names, "", page.evaluate(_OWN_WORDS)))

    with browser.new_context(base_url=served[1], locale="ru-RU") as context:
        page = context.new_page()
        page.goto("/")
        assert english_once_there_is(".games a:text-is('Каркассон: Сафари')") == []
        open_file(page, "моё.yaml")
        assert english_once_there_is(".setting") == []
        for label, selector in [
            ("Правила", ".tick"),
            ("Новое правило подсчёта", "dialog .clause"),
            ("Тайлы", ".tiles li"),
            ("Нарисовать тайл", ".brush"),
            ("Новая местность", "dialog select"),
            ("Печать", "dialog select"),
            ("Проверить", "#test select:has(option[value=bird_points])"),
        ]:
            press(page, label)
            assert english_once_there_is(selector) == [], label
            page.keyboard.press("Escape")
