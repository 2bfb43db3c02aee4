"""Every diagnostic fires, at the right place."""

from pathlib import Path
from unittest import mock

import pytest

from support import PONDS, house_rule, problems, record, run, run_json, tile_set, write
from tilewright.reading.catalogue import Code
from tilewright.simulation.job import Simulation
from tilewright.studio.dispatch import answer
from tilewright.studio.folder import Folder


def checking(make, *arguments, **options):
    return lambda: problems(make(*arguments, **options))


def rule(body, base="safari"):
    return checking(house_rule, body, base)


def face(text):
    return checking(tile_set, f"tiles:\n  odd: {text}")


def file(text):
    return checking(write, "file.yaml", text)


def effect(text, more=""):
    """On line 7, from column 7."""
    body = f"rules:\n  new odd:\n    when: turn starts\n    do: |\n      {text}\n{more}"
    return lambda: run_json("play", house_rule(body, PONDS), "--seed", 0)["problems"]


def turns(*lines, **options):
    return checking(record, *lines, **options)


def stale_translation():
    house_rule("")
    return run_json("check", write("rule.ru.yaml", "translation: T\nnouns:\n  flamingo: фламинго"))["problems"]


def rivals():
    names = [house_rule(f"parameters: {{meeples: {n}}}", name=f"{n}.yaml") for n in (4, 5)]
    return problems("+".join(names))


def out_of_memory():
    with mock.patch.object(Simulation, "play", side_effect=MemoryError):
        return run_json("simulate", PONDS, "--games", 1, "--bots", "random", "--engine", "reference")["problems"]


def saving_to(path):
    return lambda: write("taken.yaml", "mine") and run_json("play", PONDS, "--record", path)["problems"]


def with_rules(body, rules):
    return lambda: problems(tile_set(body), "--rules", rules)


def importing(xml):
    return lambda: run_json("tiles", "import", write("in.xml", xml), "-o", "out.yaml")["problems"]


LAVA = "terrains: {lava: area}\ntiles:\n"
WITH_A_COUNT = '{"players": [{}], "replay": [], "setup": {"elements": {}, "sets": {\n "count": 1}}}'
ENDLESS = "game: {over: false}"


# What makes it fire, then the line and the column, then a part of the message.
def fenced(text):
    def fire():
        write("mine.yaml", text)
        return answer("check", {"file": "my/mine.yaml"}, Folder(Path().resolve()), print)["problems"]

    return fire


def verified(body, *more):
    return lambda: run_json("verify", house_rule(body, PONDS), "--games", 200, "--players", 2, *more)["problems"]


def typed_with_a_guess():
    rules = house_rule("rules: {new lions: {when: game ends, do: 'player scores count(lion, player)'}}")
    typed = Path("typed.yaml")
    typed.write_text(f"record: X\nrules: ./{rules}\nturns:\n  - place cap-M 0,1 270\n")
    return run_json("replay", typed)["problems"]


CASES = {
    Code.FILE_NOT_FOUND: (rule("", "safary"), 2, 10, "did you mean `safari`?"),
    Code.FILE_EXISTS: (saving_to("taken.yaml"), 1, 1, "--force"),
    Code.CANNOT_WRITE: (saving_to("taken.yaml/game.yaml"), 1, 1, "taken.yaml"),
    Code.NOT_TEXT: (file(b"PK\x03\x04"), 1, 1, "plain text"),
    Code.GUESSED_ENCODING: (file("tileset: Львы\nextends: safari".encode("cp1251")), 1, 10, "Cyrillic"),
    Code.UNKNOWN_KIND: (file("rulebok: Mine"), 1, 1, "did you mean `rulebook`?"),
    Code.WRONG_KIND: (checking(tile_set, "", PONDS), 2, 10, "a tile set is needed"),
    Code.NEWER_FORMAT: (rule("format: 2"), 3, 9, "upgrade"),
    Code.LIMIT: (checking(tile_set, "tiles: {cap-M: 1999}"), 3, 9, "2,000"),
    Code.EXTENDS_CYCLE: (rule("", "./rule.yaml"), 2, 10, "rule.yaml"),
    Code.OTHER_GAME: (lambda: problems("classic+" + house_rule("")), 2, 10, "extends another game"),
    Code.YAML_SYNTAX: (rule("parameters:\n  meeples: 4\n bird_points: 2"), 5, 2, "line up"),
    Code.TAB_INDENT: (file("rulebook: Mine\nparameters:\n\tmeeples: 4"), 3, 1, "indent with spaces"),
    Code.STRAY_COLON: (turns("place end-Z 1,1 270; claim 1,1: N"), 7, 35, "leave out the space"),
    Code.CUT_AT_HASH: (rule("parameters:\n  meeples: 2 * #tiles"), 4, 16, "#"),
    Code.SPLIT_AT_COMMA: (rule("parameters: {meeples: max(1, 2)}"), 3, 23, "comma"),
    Code.YAML_TAG: (rule("game:\n  over: ! closed"), 4, 9, "write `not`"),
    Code.YAML_ALIAS: (rule("parameters:\n  meeples: &many 9"), 4, 12, "alias"),
    Code.REPEATED_KEY: (checking(tile_set, "tiles:\n  a-b: bush N\n  A–B: bush N"), 5, 3, "line 4"),
    Code.UNKNOWN_KEY: (rule("paramters: {}"), 3, 1, "did you mean `parameters`?"),
    Code.MISSING_KEY: (rule("rules:\n  new odd: {do: nothing}"), 4, 3, "`when`"),
    Code.BAD_VALUE: (rule("hands:\n  hand: {seen by: ownr}"), 4, 19, "did you mean `owner`?"),
    Code.BAD_NAME: (checking(tile_set, "tiles:\n  my tile: baobab"), 4, 3, "no spaces"),
    Code.UNKNOWN_NAME: (rule("define:\n  strength(p, f): count(girafe, f)"), 4, 25, "did you mean `giraffe`?"),
    Code.LOOK_ALIKE: (checking(tile_set, "tiles:\n  cap-М: bush N-E-S"), 4, 3, "did you mean `cap-M`?"),
    Code.COMMA_IN_NUMBER: (rule("parameters:\n  hole_points: [1,000, 2, 3, 4]"), 4, 17, "write `1000`"),
    Code.DOUBTFUL_COMMA: (rule("parameters:\n  hole_points: [1, 2,5, 4]"), 4, 20, "decimal comma"),
    Code.PERCENTAGE: (rule("parameters:\n  ranger_points: 50%"), 4, 18, "`... * 50 / 100`"),
    Code.DOUBTFUL_HASH: (rule("says: Our rule #2"), 3, 16, "only `Our rule` is read"),
    Code.BAD_FACE: (face("bush NE"), 4, 13, "did you mean `N-E`?"),
    Code.BAD_COUNT: (face("1.5 x baobab"), 4, 8, "`odd`"),
    Code.UNKNOWN_TERRAIN: (face("trial N"), 4, 8, "did you mean `trail`?"),
    Code.UNKNOWN_SYMBOL: (face("trail N with loin"), 4, 21, "did you mean `lion`?"),
    Code.UNKNOWN_TILE: (face("3"), 4, 3, "`odd`"),
    Code.SIDE_TAKEN: (face("bush N; trail N-S"), 4, 16, "side N"),
    Code.CROSSING: (face("trail N-S; trail E-W"), 4, 19, "over trail"),
    Code.BAD_TARGET: (face("trail N to bush"), 4, 19, "there is none"),
    Code.BAD_GROUND: (face("bush N; savanna E-S"), 4, 8, "nothing covers WSW and WNW"),
    Code.START_MISMATCH: (checking(tile_set, "start:\n  0,0: bush E\n  1,0: baobab"), 5, 3, "against bush"),
    Code.FACE_REPLACED: (checking(tile_set, "tiles:\n  cap-M: bush N-E"), 4, 3, "cap-M"),
    Code.BAD_PICTURE: (checking(tile_set, "icons: {lion: ./set.yaml}"), 3, 15, "cannot be read as an SVG"),
    Code.SAME_FACE: (face("bush W with monkey"), 4, 3, "`cap-M: 3`"),
    Code.NEVER_FITS: (checking(tile_set, LAVA + "  odd: lava N-E-S-W"), 5, 3, "shows lava"),
    Code.NEVER_COMPLETE: (checking(tile_set, LAVA + "  odd: 9 x lava N-S"), 3, 12, "`2 x lava N`"),
    Code.UNUSED_WORD: (with_rules(LAVA + "  odd: 2 x lava N", "safari"), 3, 12, "`features`"),
    Code.NO_TOKENS: (rule("bags:\n  tokens: copies(9, [elephant, giraffe, lion, monkey])"), 18, 45, "`zebra`"),
    Code.SHORT_TABLE: (with_rules("symbols: {animal: [hippo]}", "safari"), 3, 20, "`species_points: inherited + "),
    Code.NOT_XML: (importing("<a>\n<b></a>"), 2, 6, "mismatched tag"),
    Code.NOT_A_SAVE: (checking(write, "game.jcz", '{\n "setup" 1}'), 2, 10, "JSON"),
    Code.UNKNOWN_EXPANSION: (checking(write, "game.jcz", WITH_A_COUNT), 2, 11, "`count`"),
    Code.NOT_IMPORTED: (importing('<a>\n <tile id="T1" group="x"/></a>'), 2, 2, "tile `T1`"),
    Code.SOURCE_MISTAKE: (importing('<a>\n <tile id="T1" count="two"/></a>'), 2, 2, "`two` is no count"),
    Code.SYNTAX: (rule("parameters:\n  meeples: 2 + * 3"), 4, 16, "*"),
    Code.WRONG_TYPE: (rule("parameters:\n  meeples: [1, 2]"), 4, 12, "a number"),
    Code.WRONG_ARGUMENTS: (rule("define:\n  paid_at_end(f): leaders(f, 2)"), 4, 19, "`leaders(f)`"),
    Code.NOT_INHERITED: (rule("rules:\n  bonus: {when: turn ends, do: nothing}"), 4, 3, "new bonus"),
    Code.NAME_CLASH: (rule("counters:\n  new lion: 0"), 4, 3, "already a symbol"),
    Code.HIDES_BUILTIN: (rule("parameters:\n  new frontier: 3"), 4, 3, "frontier"),
    Code.OVERLAY_CONFLICT: (rivals, 3, 23, "4.yaml:3"),
    Code.CYCLE: (rule("define:\n  strength(p, f): len(leaders(f))"), 4, 23, "leaders"),
    Code.NOT_CONSTANT: (rule("parameters:\n  meeples: turn_number"), 4, 12, "fixed before play"),
    Code.NO_WORDS: (lambda: run_json("rules", house_rule("game: {next: first(players)}"))["problems"], 3, 14, "`says`"),
    Code.UNUSED_TRANSLATION: (stale_translation, 3, 3, "`rule.yaml` has no `flamingo`"),
    Code.NEVER_OFFERED: (rule("actions:\n  new rest: nothing"), 4, 3, "menu: act"),
    Code.BAD_MOVE: (turns("place end-Z 1,1 45"), 7, 21, "0, 90, 180 or 270"),
    Code.ILLEGAL_MOVE: (turns("place end-Z 1,1 0"), 7, 5, "turn 1"),
    Code.NOT_REFUSED: (turns("place end-Z 1,1 270; not claim 1,1:N"), 7, 30, "the rules allow it"),
    Code.MISSING_MOVE: (turns("place baobab -1,0 0"), 7, 5, "return-ranger SQUARE"),
    Code.IMPOSSIBLE_DRAW: (turns("place end-Z 0,-1 0", "place end-Z 0,-2 0"), 5, 24, "none is left"),
    Code.WRONG_SCORE: (turns("place end-Z 1,1 270 => 3 0"), 7, 28, "are 0 0"),
    Code.PLAYER_COUNT: (turns(players=6), 3, 10, "2 to 5"),
    Code.GUESSED_DRAWS: (typed_with_a_guess, 4, 5, "rest on a guess"),
    Code.RULES_CHANGED: (turns(more="fingerprint: abc"), 7, 14, "changed"),
    Code.DIVISION_BY_ZERO: (effect("player scores 1 / score(player)"), 7, 21, "zero"),
    Code.INDEX_OUT_OF_RANGE: (effect("player scores [1, 2][turn_number]"), 7, 21, "turn 2"),
    Code.OVERFLOW: (effect("player scores 2000000000"), 7, 7, "turn 3"),
    Code.MISSING_VALUE: (effect("chief scores 1", "counters: {chief: nobody}"), 7, 7, "nobody"),
    Code.NONE_LEFT: (effect("move duck from box to player"), 7, 7, "has none"),
    Code.IMPOSSIBLE_EFFECT: (effect("lay first(tiles) from tiles on square(0, 0) turned 0"), 7, 7, "already a tile"),
    Code.NO_LEGAL_MOVE: (effect("player must place"), 7, 7, "no legal move"),
    Code.STEP_BUDGET: (effect("repeat 2000000000 times: nothing"), 7, 7, "1,000,000"),
    Code.ENDLESS_GAME: (effect("nothing", ENDLESS), 8, 14, "10,000 turns"),
    Code.BOT_FAILED: (lambda: run_json("play", PONDS, "--bots", "absent.py")["problems"], 1, 1, "cannot be loaded"),
    Code.INVARIANT_BROKEN: (effect("player scores 9", "invariants: {modest: score(player) < 9}"), 8, 22, "modest"),
    Code.OUTSIDE_FOLDER: (fenced("rulebook: X\nextends: ../other.yaml"), 2, 10, "inside its folder"),
    Code.ICON_NOT_READ: (fenced("tileset: X\nextends: safari\nicons: {lion: ../mine.svg}"), 3, 15, "badge"),
    Code.MACHINE: (out_of_memory, 1, 1, "not enough memory"),
    Code.CLUSTER: (lambda: run_json("simulate", PONDS, "--cluster", "")["problems"], 1, 1, "dask scheduler"),
    Code.PROPERTY_BROKEN: (verified("features: {pond: size(it) > 1}"), 3, 18, "already completed"),
    Code.NOT_REACHED: (verified("reachable: {a debt: score(active) < 0}"), 3, 21, "a debt"),
    Code.RULES_DIFFER: (verified("game: {winners: '[]'}", "--against", PONDS), 3, 18, "the win goes to nobody"),
    Code.NEVER_USED: (verified("rules: {new idle: {when: turn ends, if: false, do: nothing}}"), 3, 9, "never fired"),
}


SLOW = (Code.CLUSTER, Code.PROPERTY_BROKEN, Code.NOT_REACHED, Code.RULES_DIFFER, Code.NEVER_USED)


@pytest.mark.parametrize(
    "code", [pytest.param(code, id=code.label, marks=pytest.mark.slow if code in SLOW else ()) for code in Code]
)
def test_it_fires(code):
    fire, line, column, words = CASES[code]
    (found,) = fire()
    assert (found["code"], found["severity"], found["line"], found["column"]) == (
        code.label,
        code.severity,
        line,
        column,
    )
    assert words in found["message"]


def test_a_fault_shows_its_line_and_the_mend():
    shown = run("check", house_rule("define:\n  strength(p, f): count(girafe, f)")).stderr
    assert shown.splitlines()[:4] == [
        "error[unknown-name]: nothing here is called `girafe`",
        "  --> rule.yaml:4:25",
        "4 |   strength(p, f): count(girafe, f)",
        "  |                         ^^^^^^ did you mean `giraffe`?",
    ]


def test_all_faults_come_in_one_pass():
    tile_set("tiles:\n  a: trial N\n  b: bush N with loin")
    body = "tiles: ./set.yaml\nparameters:\n  meeples: 2 +\n  bird_points: lion\ngame:\n  over: ! x\n  nxt: player"
    places = [(Path(found["file"]).name, found["line"]) for found in problems(house_rule(body))]
    assert sorted(places) == [("rule.yaml", line) for line in (5, 6, 8, 9)] + [("set.yaml", 4), ("set.yaml", 5)]


def test_a_comma_that_cuts_a_sentence_in_braces_is_named():
    (found,) = problems(house_rule("actions:\n  claim: {says: Claim a trail, or bush.}"))
    assert (found["code"], found["line"]) == ("split-at-comma", 4)


def chain(length):
    for link in range(length):
        name = house_rule("", f"./{link - 1}.yaml" if link else "safari", f"{link}.yaml")
    return name


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: write("big.yaml", "rulebook: Big\n" + "#" * 2**21), "2 MB"),
        (lambda: house_rule("parameters:\n  meeples: " + "[" * 60 + "]" * 60), "50"),
        (lambda: house_rule("parameters:\n  meeples: " + "(" * 60 + "1" + ")" * 60), "50"),
        (lambda: house_rule("bags: {tiles: 'copies(30, deck)'}"), "2,000"),
        (lambda: house_rule("game: {players: 2 to 9}"), "8"),
        (lambda: record(players=9), "8"),
        (lambda: chain(25), "20"),
    ],
)
def test_limits_are_refused_by_name(make, named):
    (found,) = problems(make())
    assert (found["code"], named in found["message"]) == ("limit", True)
