"""No error points only into a built-in file, which its reader cannot edit."""

import pytest

from support import PONDS, ROOT, house_rule, only_problem, problems, record, run_json, tile_set, write


@pytest.mark.parametrize(
    ("make", "file", "line"),
    [
        (lambda: ["classic+" + house_rule("parameters: {meeples: 6}")], "rule.yaml", 2),
        (lambda: [house_rule(""), "--rules", "classic"], "rule.yaml", 2),
        (lambda: [house_rule("", "[classic, safari-official]")], "rule.yaml", 2),
        (lambda: ["safari+" + house_rule("", PONDS)], "rule.yaml", 2),
        (lambda: [record(rules="[safari, classic-inns]")], "record.yaml", 2),
        (lambda: ["safari+classic"], "safari+classic", 1),
    ],
)
def test_a_layer_of_another_game_is_one_error(make, file, line):
    found = only_problem(*make())
    assert (found["code"], found["file"], found["line"]) == ("other-game", file, line)


def test_a_copy_of_the_same_game_can_stand_under_its_house_rules():
    copy = write("copy.yaml", (ROOT / "rulebook" / "safari.yaml").read_bytes())
    assert only_problem(f"{copy}+safari-official")["code"] == "overlay-conflict"


@pytest.mark.parametrize(
    "change",
    [
        "parameters: {meeples: remove}",
        "parameters: {meeples: -1}",
        "define: {'strength(p, f)': p}",
        "actions: {place: {choose: {rotation: remove}}}",
        "pieces: {meeple: remove}",
        "features: {hole: remove}",
        "procedures: {pay: remove}",
    ],
)
def test_a_change_that_breaks_the_base_is_blamed(change):
    found = only_problem(house_rule(f"says: Something else.\n{change}"))
    assert (found["file"], found["line"]) == ("rule.yaml", 4)
    assert "safari.yaml:" in found["message"]


def test_a_setting_that_breaks_the_base_is_blamed():
    assert only_problem("safari", "--set", "meeples=-1")["file"] == "--set"


def test_a_word_that_a_later_built_in_needs_is_blamed():
    found = problems("classic+" + tile_set("terrains: {inn: site}", "classic") + "+classic-inns")
    assert {(each["file"], each["line"]) for each in found} == {("set.yaml", 3)}


def test_a_fault_in_play_names_the_change():
    (found,) = run_json("play", house_rule("parameters: {species_points: [0]}"), "--seed", 1)["problems"]
    assert "`species_points`, which is changed at rule.yaml:3" in found["message"]
