"""Numbers, signs and letters as people type them are read as meant, or draw a message that names the cause."""

import pytest

from support import PONDS, house_rule, only_problem, problems, record, run_json, tile_set, write


def opening(effect):
    return house_rule(f"rules:\n  new bonus:\n    when: game starts\n    do: {effect}")


def opening_score(effect):
    result = run_json("replay", record(rules=opening(effect)))
    assert result["problems"] == []
    return result["scores"][0]


def table(written):
    return house_rule(f"parameters:\n  new table: {written}")


SPLIT_NUMBERS = [
    "[1,000, 2,000, 3,000, 4,000]",
    "[1,000,2,000]",
    "[1,000]",
    "[500, 1,500]",
    "[1,250,000, 2]",
    "[-1,000, 5]",
    "[2 * 1,000, 3]",
    "[1,500,\u00a02,500]",
]


@pytest.mark.parametrize("written", SPLIT_NUMBERS)
def test_a_comma_inside_a_number_is_named_wherever_the_list_stands(written):
    in_a_record = record(more=f"set:\n  hole_points: {written}")
    found = [
        only_problem(table(written)),
        only_problem(table(f"copies(2, {written})")),
        only_problem("safari", "--set", f"hole_points={written}"),
        only_problem(in_a_record),
    ]
    assert [each["code"] for each in found] == ["comma-in-number"] * 4


@pytest.mark.parametrize("written", ["max(1,000, 5)", "min(5, 1,500)", "range(1,000)"])
def test_a_comma_inside_a_number_in_a_call(written):
    assert problems(table(written))[0]["code"] == "comma-in-number"


@pytest.mark.parametrize(
    "written", ["[1,5, 2,5, 3,5, 4,5]", "[0,5, 1, 1,5, 2]", "[1, 2,5, 4]", "[100,200, 300]", "[1,500,2,500]"]
)
def test_a_comma_that_could_be_either_draws_a_warning(written):
    assert only_problem(table(written))["code"] == "doubtful-comma"


@pytest.mark.parametrize(
    ("written", "total"),
    [
        ("[3,4,5,6]", 18),
        ("[1,5]", 6),
        ("[0,100,200]", 300),
        ("[0,1,3, 6,10,15]", 35),
        ("[05,10,15]", 30),
        ("[x(square(1,2)), y(square(3,4))]", 5),
        ("[max(1,2), 3]", 5),
        ("[1,2,\n      3,4]", 10),
    ],
)
def test_other_lists_stay_as_they_are(written, total):
    assert opening_score(f"player scores sum({written})") == total
    assert "(" in written or problems(table(written)) == []  # YAML itself splits a call inside `[ ]`


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: table("1,000"), "write `1000`"),
        (lambda: table("1 000"), "write `1000`"),
        (lambda: table("1.000"), "write `1000`"),
        (lambda: table("[1'000, 2]"), "write `1000`"),
        (lambda: table("1,5"), "decimal comma"),
        (lambda: table("2.5"), "for a half"),
        (lambda: tile_set("tiles:\n  cap-M: 1,000"), "write `1000`"),
        (lambda: tile_set("tiles:\n  cap-M: 1 000"), "write `1000`"),
        (lambda: tile_set("tiles:\n  cap-M: 50%"), "percentage"),
        (lambda: write("r.yaml", "record: x\nrules: safari\nseed: 1,000"), "write `1000`"),
        (lambda: record("place end-Z 1,1 270 => 1,000 0"), "write `1000`"),
        (lambda: record(more="expect: {final: [1,000, 0]}"), "write `1000`"),
    ],
)
def test_a_number_with_a_mark_in_it(make, said):
    assert said in only_problem(make())["message"]


@pytest.mark.parametrize(
    "amount",
    [
        "200 * 50% + 1",
        "200 * 50%+1",
        "200 * 50 % - 1",
        "50%",
        "50 %",
        "(50%) * 2",
        "50% of 8",
        "50% meeples",
        "12.5%",
        "8 * meeples% + 1",
        "(2 + 3)% - 1",
        '50% for "half"',
        "50％",
    ],
)
def test_a_percentage_is_named(amount):
    assert only_problem(opening(f"player scores {amount}"))["code"] == "percentage"


def test_a_percentage_in_a_setting():
    assert only_problem("safari", "--set", "ranger_points=50%")["code"] == "percentage"


@pytest.mark.parametrize(
    ("amount", "points"),
    [
        ("7 % 4", 3),
        ("7%4", 3),
        ("7% 4", 3),
        ("7%(2 + 2)", 3),
        ("7 % -4", -1),
        ("seat(player)%2", 1),
        ('2 for "50%"', 2),
    ],
)
def test_a_remainder_stays(amount, points):
    assert opening_score(f"player scores {amount}") == points


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("«львы»", "львы"),
        ("« les lions »", "les lions"),
        ("»Löwen«", "Löwen"),
        ("„lwy”", "lwy"),
        ("「獅子」", "獅子"),
        ("«{1 + 1} (льва»", "2 (льва"),
        ('"он сказал «да»"', "он сказал «да»"),
        ('«a "b" c»', 'a "b" c'),
        ('"tile #1"', "tile #1"),
    ],
)
def test_any_language_s_quotation_marks(text, why):
    result = run_json("replay", record(rules=opening(f"|\n      player scores 2 for {text}")))
    assert [event["why"] for event in result["events"]] == [why]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("=>", ">="), ("=<", "<="), ("= >", ">="), ("> =", ">="), ("⇒", ">="), ("=!", "!="), ("<>", "!="), ("===", "==")],
)
def test_an_operator_the_wrong_way_round(written, meant):
    assert only_problem(table(f"1 {written} 2"))["message"].endswith(f"write `{meant}`")


def test_a_sign_after_an_equals_sign_is_the_value_s_own():
    """The release read it so."""
    assert opening_score("|\n      let total = 5\n      total =- 1\n      player scores total") == -1


@pytest.mark.parametrize(
    ("make", "letter", "meant"),
    [
        (lambda: opening("player sсores 2"), "`с` is a Cyrillic", "scores"),
        (lambda: opening("plаyer scores 2"), "`а` is a Cyrillic", "player"),
        (lambda: opening("'fоr p in players: p scores 1'"), "`о` is a Cyrillic", "for"),
        (lambda: table("true аnd true"), "`а` is a Cyrillic", "and"),
        (lambda: table('tile("cap-Μ")'), "`Μ` is a Greek", "cap-M"),
        (lambda: house_rule("pаrameters: {}"), "`а` is a Cyrillic", "parameters"),
        (lambda: house_rule("parameters: {mеeples: 3}"), "`е` is a Cyrillic", "meeples"),
        (lambda: house_rule("rules: {pay-bush: rеmove}"), "`е` is a Cyrillic", "remove"),
        (lambda: house_rule("rules:\n  nеw x: {when: turn ends, do: nothing}"), "`е` is a Cyrillic", "new"),
        (lambda: house_rule("", "sаfari"), "`а` is a Cyrillic", "safari"),
        (lambda: write("x.yaml", "rulebоok: x"), "`о` is a Cyrillic", "rulebook"),
        (lambda: tile_set("tiles: {cap-М: 3}"), "`М` is a Cyrillic", "cap-M"),
        (lambda: tile_set("tiles: {odd: bush Ν}"), "`Ν` is a Greek", "N"),
        (lambda: tile_set("tiles: {odd: bush N wіth lion}"), "`і` is a Cyrillic", "with"),
        (lambda: tile_set("symbols: {аnimal: [hippo]}"), "`а` is a Cyrillic", "animal"),
        (lambda: tile_set("symbols: [ёж]\ntiles: {odd: bush N with ëж}"), "`ë` is a Latin", "ёж"),
        (lambda: record("place cap-М 1,1 270"), "`М` is a Cyrillic", "cap-M"),
        (lambda: record("place end-Z 1,1 270; claim 1,1:Е"), "`Е` is a Cyrillic", "E"),
        (lambda: record("р1 place end-Z 1,1 270"), "`р` is a Cyrillic", "p1"),
    ],
)
def test_a_letter_of_another_alphabet_is_named(make, letter, meant):
    found = problems(make())
    assert found
    for each in found:
        assert letter in each["message"]
        assert each["message"].endswith(f"did you mean `{meant}`?")


@pytest.mark.parametrize(
    "make",
    [
        lambda: opening('player scores 2 for "tile #1"'),
        lambda: opening("player scores 2 for «tile #1»"),
        lambda: table('tile("cap #1")'),
        lambda: house_rule('rules:\n  new x: {when: turn ends, do: player scores 2 for "tile #1"}'),
        lambda: house_rule("invariants:\n  rule #1 holds: true"),
        lambda: house_rule("invariants:\n  sound: true\n  rule #1 holds: true"),
        lambda: write("x.yaml", f"record: Game #3\nrules: {PONDS}"),
    ],
)
def test_a_number_sign_that_begins_a_comment_is_named(make):
    message = only_problem(make())["message"]
    assert "`#`" in message
    assert "YAML" in message


def test_a_comment_is_still_a_comment():
    assert problems(house_rule('says: Few meeples # 4, to be "fair"\nparameters:\n  meeples: 4 #5 was too many')) == []
