"""What is on screen is about the file that it names, as that file stands."""

import pytest
from playwright.sync_api import expect

from browsing import button, go_to, open_file, press, type_at_the_end
from support import write
from tilewright.api.internal.studio.findings import without_flags

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@pytest.mark.parametrize("first_line", ["rulebok: Mine", "Mine", "tile: Mine"])
def test_a_file_with_a_mistyped_first_line_is_the_one_tested(page, root, first_line):
    write(root / "another.yaml", "rulebook: Another\nextends: safari\n")
    write(root / "mine.yaml", f"{first_line}\nextends: safari\n")
    open_file(page, "mine.yaml")
    press(page, "Test it")
    expect(page.get_by_label("Rules or tiles to test")).to_have_value("my/mine.yaml")
    press(page, "Verify")
    expect(page.locator(".results")).to_contain_text("This cannot be tested yet")
    expect(page.locator(".subject")).to_have_text("Verify: mine.yaml")
    write(root / "mine.yaml", "rulebook: Mine\nextends: safari\n")
    expect(page.locator("#test .banner")).to_contain_text("Out of date: mine.yaml")


def test_a_result_names_its_files_and_is_marked_when_one_that_it_read_changes(page, root):
    base = "rulebook: Base\nextends: safari\n"
    write(root / "base.yaml", base)
    write(root / "mine.yaml", "rulebook: Mine\nextends: ./base.yaml\n")
    write(root / "other.yaml", "rulebook: Other\nextends: safari\n")
    open_file(page, "mine.yaml")
    type_at_the_end(page, "\nparameters: {ranger_points: 9}")
    press(page, "Test it")
    page.get_by_label("Games", exact=True).fill("4")
    page.get_by_label("Against").select_option("rulebook/classic.yaml")
    page.get_by_label("Against").select_option("my/base.yaml")
    page.get_by_label("Bots").select_option("greedy")
    press(page, "Compare")
    expect(page.get_by_label("Verdict")).to_be_visible()
    expect(page.locator(".subject")).to_have_text("Compare: Mine (mine.yaml), against Base (base.yaml)")
    warning = page.locator("#test .banner")

    go_to(page, "Edit")
    press(page, "Save")
    expect(page.locator("#edit .state")).to_have_text("Saved")
    write(root / "other.yaml", "changed")
    write(root / "base.yaml", base + "parameters: {meeples: 3}")
    go_to(page, "Test")
    expect(warning).to_have_text("Out of date: base.yaml changed after this test began. Run it again.")
    write(root / "base.yaml", base)
    expect(warning).to_be_hidden()

    page.get_by_label("Rules or tiles to test").select_option("my/base.yaml")
    expect(warning).to_have_text("This result is not about Base (base.yaml).")
    go_to(page, "Edit")
    type_at_the_end(page, "\n# unsaved")
    go_to(page, "Test")
    expect(warning).to_contain_text("Out of date: mine.yaml")


def test_tiles_and_faults_go_with_their_cause(page, root):
    write(root / "mine.yaml", "rulebook: Mine\nextends: ./base.yaml\n")
    tiles = page.locator(".tiles li").locator("visible=true")
    page.goto("/#edit")
    press(page, "Tiles")
    expect(tiles.first).to_be_visible()
    page.goto("/#edit/my/mine.yaml")
    expect(page.locator("#edit .bar h2")).to_have_text("mine.yaml")
    press(page, "Tiles")
    expect(page.locator(".faults")).to_contain_text("base.yaml")
    expect(tiles).to_have_count(0)

    write(root / "base.yaml", "rulebook: Base\nextends: safari\n")
    expect(page.locator(".faults")).to_contain_text("No faults")
    expect(page.locator(".cm-lint-marker-error")).to_have_count(0)
    expect(tiles.first).to_be_visible()
    type_at_the_end(page, "\nmistake")
    expect(button(page, "Paint a new tile")).to_be_disabled()


@pytest.mark.parametrize(("inconclusive", "shown"), [(False, "✔ Headline"), (True, "Headline")])
def test_only_a_search_that_got_far_enough_is_ticked(page, inconclusive, shown):
    nothing = {key: [] for key in ("read", "particulars", "failures", "gaps", "reachable", "problems", "notices")}
    answer = nothing | {"headline": "Headline", "inconclusive": inconclusive}
    page.route("**/_/ask/verify", lambda route: route.fulfill(json=answer))
    page.goto("/#test")
    press(page, "Verify")
    expect(page.locator(".report h2")).to_have_text(shown)


@pytest.mark.parametrize(
    ("advice", "shown"),
    [
        ("One game can show nothing. Play more with --games.", "One game can show nothing. Play more games."),
        ("The time ran out first. --seconds gives it more.", "The time ran out first."),
        (
            "not reached; if it is rare, try more --games, or leave out --players",
            "not reached; if it is rare, try a more thorough search",
        ),
        ("It is open. More --games may settle it. So it is.", "It is open. So it is."),
        ("`a--b` scores 2 -- or 3.", "`a--b` scores 2 -- or 3."),
    ],
)
def test_advice_names_no_flag(advice, shown):
    assert without_flags(advice) == shown


def test_a_difference_is_no_failure_and_a_gap_becomes_a_tile(page, root):
    write(root / "mine.yaml", "rulebook: Mine\nextends: safari\nactions:\n  dig: remove\n")
    open_file(page, "mine.yaml")
    press(page, "Test it")
    page.get_by_label("Search").select_option("Quick")
    press(page, "Find a difference")
    expect(page.locator(".difference")).to_contain_text("a move of “Dig” is legal under")
    expect(page.locator(".results")).not_to_contain_text("✖")

    page.get_by_label("Played by").select_option("random")
    press(page, "Tile report")
    press(page, "Add this tile")
    expect(page.locator("#test .banner")).to_contain_text("Out of date: mine.yaml")
    page.reload()
    page.get_by_label("Earlier results").select_option(index=1)
    expect(page.locator(".difference")).to_be_visible()
    go_to(page, "Edit")
    expect(page.locator(".cm-content")).to_contain_text("filler: 1 x")
    expect(page.locator(".faults")).to_contain_text("rules for 73 tiles")
