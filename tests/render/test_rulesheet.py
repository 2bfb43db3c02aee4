"""Rule sheets and cards: what they hold, and in which formats."""

import re
from functools import cache
from pathlib import Path

import pypdfium2
import pytest

import tilewright
from support import EXAMPLES, EXPANSIONS, HOUSE_RULES, PONDS, house_rule, record, run, run_json, write

BUILT_IN = ["safari", "safari-official", "classic", "classic-inns", "classic-river", *EXPANSIONS]
FOLDERS = ("house-rules", "bolder-rules", "flawed")
VARIANTS = [path.as_posix() for folder in FOLDERS for path in sorted((EXAMPLES / folder).glob("*.yaml"))]
# A name with `_`, a call, an operator, a square, the language's own words, or a name that ends as a tile's id does.
NOTATION = re.compile(r"\w_\w|\w\(|[=<>*%\[\]{}`]|\d,-?\d|\binherited\b|\b[a-z]+-[A-Z]+\b|\bp\d\b|\d\d\d\d")


def told(*arguments):
    result = run("rules", *arguments)
    assert result.exit_code == 0
    return " ".join(result.stdout.split())


def pages_of(file):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(file)]


@cache
def base_sheet(name):
    return tilewright.rule_sheet(name)


def test_the_rules_give_the_real_values():
    assert "score 3 and return it" in base_sheet("safari").text
    assert "score 8 and return it" in told("safari", "--set", "ranger_points=8", "--full")


def test_a_card_holds_only_what_differs():
    card = told(house_rule("parameters: {ranger_points: 5}\nactions: {dig: remove}"))
    assert "score 5 and return it" in card
    assert "Points for meeting a ranger: 5, not 3." in card
    assert "No longer applies: “Dig:" in card
    assert "baobab" not in card


def test_an_empty_says_keeps_bookkeeping_off_the_card():
    body = 'counters: {tally: 0}\nrules:\n  new count: {when: turn ends, do: tally += 1, says: ""}'
    assert "Nothing differs" in told(house_rule(body, PONDS))


@pytest.mark.slow
def test_a_list_of_points_is_a_table_with_what_it_was():
    items = tilewright.rule_sheet(HOUSE_RULES / "hippos.yaml").to_dict()["items"]
    assert [item["table"] for item in items if item["table"]] == [
        [
            ["Different animals", "0", "1", "2", "3", "4", "5", "6"],
            ["Points", "0", "1", "3", "6", "10", "15", "21"],
            ["Before", "0", "1", "3", "6", "10", "15", ""],
        ]
    ]


def test_a_table_starts_where_its_formula_does():
    body = "parameters: {worth: [1, 4, 9]}\nrules:\n  pay-pond: {do: 'player scores worth[size(it) - 1]'}"
    assert "| Tiles | 1 | 2 | 3 |" in told(house_rule(body, PONDS), "--format", "markdown")


@pytest.mark.slow
def test_what_depends_on_the_number_of_players_is_given_for_each():
    rule = HOUSE_RULES / "fewer-meeples.yaml"
    assert "5 for each player in a game for 3; 4 for each player in a game for 4 or 5" in told(rule)
    assert "5 for each player, not 6" in told(rule, "--players", 3)


@pytest.mark.slow
def test_squares_are_told_by_the_way_to_them():
    card = told(house_rule('parameters: {ranger_squares: "[square(-2, 0), square(1, -1)]"}'))
    assert "the square 2 to the left of the start piece" in card
    assert "the square 1 to the right and 1 up from the start piece's top left square" in card


@pytest.mark.slow
def test_two_expansions_that_add_to_one_definition_keep_both_sentences():
    card = told("classic-hills+classic-siege")
    assert "vineyard around it" in card
    assert "besieged city pays" in card


@pytest.mark.slow
def test_the_page_has_pictures_of_symbols_pieces_and_the_set_up():
    page = base_sheet("safari")._page()
    for words in ("lion", "10 × zebra", "Meeples", "Rangers", "The table"):
        assert f'alt="{words}"' in page


def assert_in_players_words(sheet):
    assert sheet.problems == ()
    assert NOTATION.findall(re.sub(r"(?m)^=+$", "", sheet.text)) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*BUILT_IN, PONDS], ids=lambda rules: Path(rules).stem)
def test_every_game_and_expansion_is_in_players_words(rules):
    assert_in_players_words(tilewright.rule_sheet(rules))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*VARIANTS, "classic-dragon"], ids=lambda rules: Path(rules).stem)
def test_every_card_is_in_players_words_and_fits_on_one_page(rules):
    assert_in_players_words(tilewright.rule_sheet(rules, "card.pdf", paper="letter"))
    assert len(pages_of("card.pdf")) == 1


def test_the_format_follows_the_files_ending_and_text_stays_text():
    words = "<script>alert(1)</script> *no* <b>Львы</b> &amp;"
    rules = house_rule(f"says: {words}", PONDS)
    for name in ("card.html", "card.md", "card.PDF"):
        run("rules", rules, "-o", name)
    page = Path("card.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert Path("card.md").read_text(encoding="utf-8").startswith("# Test")
    assert r"\*no\*" in Path("card.md").read_text(encoding="utf-8")
    assert words in pages_of("card.PDF")[0]


@pytest.mark.slow
def test_a_sentence_longer_than_a_page_runs_on():
    rules = house_rule(f"rules:\n  pay-pond: {{says: {'Ponds pay well. ' * 900}The end.}}", PONDS)
    run("rules", rules, "-o", "card.pdf")
    assert "The end." in pages_of("card.pdf")[-1]


@pytest.mark.parametrize(
    "call",
    [
        "rules {rules} -o x.png",
        "rules {rules} --format html -o x.pdf",
        "rules {rules} --format pdf -o x.txt",
        "rules {rules} --format pdf",
        "kit {rules} -o x.html",
        "play {rules} --record x.pdf",
        "compare {rules} {rules} --html x.pdf",
        "compare {rules} {rules} --csv x.xlsx",
        "sweep {rules} --vary bank=1,2 --csv x.html",
        "balance {rules} --html x.png",
        "review game.yaml --html x.pdf",
        "tiles report {rules} -o x.pdf",
        "tiles import tiles.xml -o x.svg",
        "import game.jcz -o x.json",
    ],
)
def test_no_command_writes_one_format_under_anothers_ending(call):
    assert run(*(word.format(rules=PONDS) for word in call.split())).exit_code == 2
    assert list(Path().iterdir()) == []


def test_a_game_at_the_keyboard_goes_on_after_a_name_is_refused():
    result = run("play", PONDS, "--bots", "human,random", typed="save x.pdf\nsave x.yaml\nquit\n")
    assert "call it `x.yaml`" in result.output
    assert "Saved to x.yaml" in result.output


def test_an_ending_that_says_nothing_takes_any_format():
    assert run_json("rules", PONDS, "--format", "html", "-o", "card.out")["exit"] == 0
    assert Path("card.out").read_text(encoding="utf-8").startswith("<!doctype html>")


# ---- Kits

HERONS = """
tiles: {heron-bank: 2 x pond N with 2 ducks, bay: 1}
parameters: {feed: {value: 3, says: Points for feeding}}
pieces: {new heron: {shared: 1}, new boat: {each: 2}}
bags: {new food: "copies(5, duck)"}
rules:
  new bonus: {when: pond completed, do: 'player scores feed for "feeding at {it}, by {last(laid)}"'}
"""


def test_a_kit_has_the_card_the_changes_to_the_box_an_example_and_things_to_cut_out():
    rules = house_rule(HERONS, PONDS)
    record("place bank 0,-1 180 => 52 0", rules="./rule.yaml", more="set: {feed: 50}", name="game.yaml")
    record("place bank 0,-1 180", rules=PONDS, name="another-game.yaml")
    made = run_json("kit", rules, "-o", "kit.pdf", "--players", 3)
    assert (made["file"], made["record"], made["problems"]) == ("kit.pdf", "game.yaml", [])
    assert (made["tiles"], made["tokens"], made["pieces"]) == (2, 5, 1 + 3 * 2)
    card, box, cut_outs = pages_of("kit.pdf")
    assert "The player whose turn it is scores 3 points." in card
    assert re.search("Add to the box Tiles 2 in all.*Take out of the box Tiles 2 in all", box)
    assert "Player 1 scores 3 points — feeding at pond, by a square." in box
    assert "Without these changes, player 1 would score 2 points." in box
    assert "100 mm" in cut_outs
    assert NOTATION.findall(card + box + cut_outs) == []


def test_a_kit_writes_nothing_unasked_and_says_when_it_has_no_example():
    made = tilewright.kit(house_rule("parameters: {new unused: 1}", PONDS))
    assert made.pdf.startswith(b"%PDF")
    assert (made.file, made.record) == (None, None)
    assert "no scoring example" in str(made)
    assert [path.name for path in Path().iterdir()] == ["rule.yaml"]


def test_a_kit_replaces_no_file_and_names_a_fault_in_the_record_that_it_is_given():
    rules = house_rule("", PONDS)
    write("kit.pdf", "mine")
    assert run_json("kit", rules, "-o", "kit.pdf")["problems"][0]["code"] == "file-exists"
    game = record("place bank 0,-1 0", rules="./rule.yaml")
    assert run_json("kit", rules, "-o", "new.pdf", "--record", game)["problems"][0]["code"] == "illegal-move"


@pytest.mark.slow
def test_the_kit_of_an_example_finds_its_record():
    box = pages_of(tilewright.kit(HOUSE_RULES / "hippos.yaml", size=20).pdf)[1]
    assert "What is new on the tiles hippo" in box
    assert "Player 1 scores 21 points" in box
