"""What the form shows of a house rule, and the text that its changes leave."""

from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

import tilewright
from support import EXAMPLES, ROOT, house_rule, problems, tile_set, write
from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import builder, phrases, renaming, settings, stacking, tiles
from tilewright.api.internal.design.builder import Built, Condition
from tilewright.api.internal.design.design import Design
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report

HEAD = "rulebook: Test\nextends: safari\n"


def opened(name="rule.yaml"):
    return Design(name, Library(Report()))


def saved(change, *arguments, name="rule.yaml", **options):
    """Makes the change on disk, and gives the file's text."""
    for path, text in change(opened(name), *arguments, **options).items():
        Path(path).write_text(text, encoding="utf-8")
    return Path(name).read_text(encoding="utf-8")


def test_numbers_come_with_their_value_and_what_it_was():
    house_rule("parameters:\n  meeples: 8 - len(players)\n  bird_points: 2\n  new tip: 4  # for the guide\n")
    numbers = {each["name"]: each for each in settings.numbers(opened())}
    assert [numbers["bird_points"][key] for key in ("value", "was", "is_changed")] == [2, 1, True]
    assert [numbers["end_bird_points"][key] for key in ("value", "is_changed")] == [2, False]
    assert numbers["meeples"]["by_players"] == {2: 6, 3: 5, 4: 4, 5: 3}
    assert (numbers["hole_points"]["value"], numbers["ranger_squares"]["control"]) == ([3, 4, 5, 6], "formula")
    assert numbers["tip"]["meaning"] == "for the guide"
    assert all(each["meaning"] for each in numbers.values())


@pytest.mark.slow
def test_a_number_that_is_put_back_leaves_no_line_unless_it_follows_another():
    house_rule("")
    assert saved(settings.set_number, "bird_points", 2) == HEAD + "parameters:\n  bird_points: 2\n"
    assert saved(settings.set_number, "end_bird_points", 1).endswith("  bird_points: 2\n  end_bird_points: 1\n")
    saved(settings.reset_number, "end_bird_points")
    assert saved(settings.set_number, "bird_points", 1) == HEAD


def test_a_list_keeps_the_lines_of_its_other_entries():
    body = "parameters:\n  hole_points:\n    - 3  # dug\n    - 4\n    - 5\n    - {}  # full\n"
    house_rule(body.format(7))
    assert saved(settings.set_number, "hole_points", [3, 4, 5, 9]) == HEAD + body.format(9)


def test_a_switch_goes_off_and_on_and_never_takes_the_users_own_lines():
    house_rule("actions:\n  claim: {says: Mine.}\n")
    assert saved(settings.switch, "actions", "dig", on=False).endswith("{says: Mine.}\n  dig: remove\n")
    states = {each["name"]: (each["is_on"], each["is_locked"]) for each in settings.switches(opened())}
    assert (states["dig"], states["claim"], states["pay-hole"]) == ((False, False), (True, True), (True, False))
    with pytest.raises(ArgumentError, match="Take that out"):
        saved(settings.switch, "actions", "claim", on=False)
    assert saved(settings.switch, "actions", "dig", on=True) == HEAD + "actions:\n  claim: {says: Mine.}\n"


@pytest.mark.slow
def test_a_stack_offers_only_what_fits_the_game():
    house_rule("", base="classic-inns")
    write("child.yaml", "rulebook: Child\nextends: ./rule.yaml\n")
    write("faulty.yaml", "rulebook: [")
    write("either.yaml", "rulebook: Either\nextends: safari or classic\n")
    inns, river = (str(ROOT / "rulebook" / f"classic-{name}.yaml") for name in ("inns", "river"))
    offered = ["faulty.yaml", "child.yaml", "rule.yaml", str(EXAMPLES / "house-rules/hippos.yaml"), "either.yaml"]
    found = stacking.layers(opened(), [*offered, inns, river])
    assert [(each["path"], each["is_on"]) for each in found] == [("either.yaml", False), (inns, True), (river, False)]
    assert saved(stacking.stack, river, on=True).endswith("extends: [classic-inns, classic-river]\n")
    saved(stacking.stack, inns, on=False)
    assert saved(stacking.stack, river, on=False).endswith("extends: classic\n")


@pytest.mark.slow
def test_a_change_that_suits_only_one_of_two_games_holds_the_file_to_that_one():
    design = opened(house_rule("", base="safari or classic"))
    for name, game in [("meeples", "safari or classic"), ("bird_points", "safari")]:
        texts, _ = stacking.made(design, settings.set_number(design, name, 4))
        assert texts == {design.path: f"rulebook: Test\nextends: {game}\nparameters:\n  {name}: 4\n"}


@pytest.mark.slow
def test_a_house_rules_tiles_move_to_a_set_of_its_own_when_it_needs_one():
    house_rule("tiles:\n  D: 5  # more\n", base="classic-inns")
    from_inns = list(opened().tileset.tiles)[-1]
    saved(tiles.set_count, from_inns, 3)
    assert "tiles: ./rule-tiles.yaml" in saved(tiles.add_symbol, "Fox")
    saved(tiles.add_tile, "den", 2, "city N with fox")
    assert Path("rule-tiles.yaml").read_text() == dedent(f"""\
        tileset: Test tiles
        extends: [classic, classic-inns]
        symbols:
          fox: [fox]
        tiles:
          D: 5  # more
          {from_inns}: 3
          den: 2 x city N with fox
        """)
    assert problems("rule-tiles.yaml") == []
    assert [opened().tileset.tiles[id].count for id in ("D", from_inns, "den")] == [5, 3, 2]


@pytest.mark.slow
def test_a_set_that_others_may_share_is_not_changed_from_a_house_rule():
    shared = Path(tile_set("tiles:\n  den: 2 x bush N with 3 lions\n")).read_text()
    house_rule("tiles: ./set.yaml\n")
    assert saved(tiles.set_count, "den", 4).endswith("tiles: [./set.yaml, ./rule-tiles.yaml]\n")
    assert (Path("set.yaml").read_text(), opened().tileset.tiles["den"].count) == (shared, 4)
    saved(tiles.set_count, "den", 2)
    assert "den" not in Path("rule-tiles.yaml").read_text()


@pytest.mark.slow
def test_a_built_rule_scores_as_it_reads():
    house_rule("", base="classic")
    built = Built(
        "road completed: ", (Condition("size(it)", ">=", 3),), receiver="leaders(it)", number=2, each="size(it)"
    )
    assert saved(builder.add_rule, "Long road", built).endswith(
        dedent("""\
        parameters:
          long_road_points: 2
        rules:
          new long-road:
            says: When a road is completed, if the number of tiles in it is at least 3, each of its leaders scores \
{long_road_points} for each tile in it.
            when: road completed
            if: size(it) >= 3
            do: |
              for p in leaders(it):
                p scores long_road_points * size(it) for "long road"
        """)
    )
    # Two monasteries close the start tile's road: 3 by the usual rule, and 2 for each of its 3 tiles.
    turns = "turns:\n  - place A 1,0 90; claim 1,0:W\n  - place A -1,0 270\n"
    write("game.yaml", f"record: Game\nrules: ./rule.yaml\nplayers: 2\n{turns}")
    assert tilewright.replay("game.yaml").scores == (9, 0)
    ((keys, _),) = builder.own_rules(opened())
    assert saved(builder.remove_rule, keys) == "rulebook: Test\nextends: classic\n"


@pytest.mark.slow
@pytest.mark.parametrize(("written_in", "changed_in"), [("en", "ru"), ("ru", "en")])
def test_a_built_rule_s_sentence_follows_a_change_that_is_made_in_another_language(written_in, changed_in):
    sentences = {
        "en": "When a trail is completed, every player loses 2 for each lion in it.",
        "ru": "Когда завершена тропа, каждый игрок теряет очки: 2 за каждого льва в этом объекте.",
    }
    house_rule("")
    built = Built("trail completed: ", receiver="players", number=2, each="count(lion, it)")
    with tilewright.in_language(written_in):
        saved(builder.add_rule, "Львы", built)
    with tilewright.in_language(changed_in):
        ((keys, read),) = builder.own_rules(opened())
        saved(builder.change_rule, keys, replace(read, verb="loses"))
        assert opened().rules.says("rules", "львы") == sentences[changed_in]


def test_a_rule_that_was_typed_is_read_back_only_if_all_of_it_can_be_shown():
    body = """
    rules:
      new plain: {when: bush completed, if: size(it) > 3, do: player scores 2}  # mine
      new two-lines:
        when: turn ends
        do: |
          player scores 1
          player scores 2
      new mixed: {when: bush completed, if: size(it) > 3 and size(it) < 9 or turn_number == 1, do: player scores 2}
      new sum: {when: bush completed, do: player scores 2 * size(it) + 1}
      new noted:
        when: turn ends
        do: |
          player scores 1  # a note
    """
    text = Path(house_rule(body)).read_text()
    (keys, plain), *others = builder.own_rules(opened())
    assert plain == Built("bush completed: ", (Condition("size(it)", ">", 3),), receiver="player", number=2)
    assert [rule.built for rule in others] == [None] * 4
    changed = saved(builder.change_rule, keys, Built(**{**vars(plain), "number": 5}))
    says = "When a bush is completed, if the number of tiles in it is more than 3, the active player scores 5."
    assert changed == text.replace("scores 2}  # mine", f'scores 5, says: "{says}"}}  # mine')


@pytest.mark.slow
@pytest.mark.parametrize("game", ["safari", "classic"])
def test_every_phrase_that_is_offered_checks_and_plays(game):
    design = opened(house_rule("", base=game))
    text = design.text + "rules:\n"
    written = {}
    events = (each for each in phrases.occasions(design.rules) if not each.action)
    unlike = {frozenset(phrases.offers(design.rules, each).amounts): each for each in events}
    for number, occasion in enumerate(unlike.values()):
        offered = phrases.offers(design.rules, occasion)
        tests = [*(Condition(each.code, ">=", -99) for each in offered.amounts), *map(Condition, dict(offered.truths))]
        # A test that fails would hide those after it, so they are added up.
        every = ", ".join(f"{code} {comparison} {least}" if comparison else code for code, comparison, least in tests)
        receiver, verb = (options[number % len(options)].code for options in (offered.receivers, offered.verbs))
        written[f"rule{number}"] = Built(occasion.id, (tests[0], tests[-1]), "or", receiver, verb, 1)
        effect = f"{occasion.loop}: " * bool(occasion.loop) + f"active scores count([{every}])"
        text += f"  new all{number}:\n    when: {occasion.when}\n    do: |\n      {effect}\n"
    design.text = text
    for name, built in written.items():
        design.text = builder.add_rule(design, name, built)[design.path]
    write("rule.yaml", design.text)
    read = {builder.name_of(keys): built for keys, built in builder.own_rules(opened()) if built}
    assert {name: Built(**{**vars(built), "parameter": "", "reason": ""}) for name, built in read.items()} == written
    assert tilewright.simulate("rule.yaml", games=1, bots="random", engine="reference", workers=1).problems == ()


@pytest.mark.slow
def test_a_restriction_refuses_in_its_own_words_and_can_be_changed():
    house_rule("", base="classic")
    no_fields = Built("claim: ", (Condition("terrain(feature) != field"),))
    assert saved(builder.add_rule, "", no_fields).endswith(
        "actions:\n  claim:\n    require:\n      new the feature is not a field: terrain(feature) != field\n"
    )
    write("game.yaml", "record: Game\nrules: ./rule.yaml\nplayers: 2\nturns:\n  - place B 0,1 0; claim 0,1:NNW\n")
    assert "the feature is not a field" in problems("game.yaml")[0]["message"]
    ((keys, built),) = builder.own_rules(opened())
    assert built == no_fields
    changed = saved(builder.change_rule, keys, Built("claim: ", (Condition("size(feature)", "<=", 4),)))
    assert changed.endswith("require:\n      new the number of tiles in the feature is at most 4: size(feature) <= 4\n")


def test_names_follow_a_file_that_moves():
    write("old.yaml", HEAD)
    moves = {str(Path("old.yaml").resolve()): "new.yaml"}
    text = "record: Old  # old.yaml\nrules: [safari+../old.yaml, ../old, ../older.yaml]\n"
    write("games/game.yaml", text)
    moved = renaming.with_files_moved(text, Path("games"), moves)
    assert moved == "record: Old  # old.yaml\nrules: [safari+../new.yaml, ../new.yaml, ../older.yaml]\n"
