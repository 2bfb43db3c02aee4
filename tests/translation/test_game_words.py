"""A game's words, in files beside its rulebook. The Russian forms expected here are those of any grammar."""

import re
from pathlib import Path

import pypdfium2
import pytest

import tilewright
from support import EXAMPLES, ROOT, run, run_json, write

TRANSLATIONS = sorted([*ROOT.glob("rulebook/*.ru.yaml"), *EXAMPLES.rglob("*.ru.yaml")])
SWAMP = EXAMPLES / "house-rules/swamp.yaml"
BONUS = """\
rulebook: Bonus
extends: safari
parameters: {bonus: 2}
rules:
  new bonus:
    says: Each tile pays {bonus}.
    when: after place
    do: player scores bonus for "a tile, for {bonus}"
"""
IN_RUSSIAN = """\
translation: Bonus
sentences:
  Bonus: Премия
  "Each tile pays {bonus}.": "Каждый тайл — это {bonus:очко|очка|очков}."
  "a tile, for {bonus}": "тайл, за {bonus:очко|очка|очков}"
"""


def card(rules="bonus.yaml", **options):
    return " ".join(tilewright.rule_sheet(rules, language="ru", **options).text.split())


def pdf_text(data):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))


@pytest.fixture
def bonus():
    write("bonus.yaml", BONUS)
    write("bonus.ru.yaml", IN_RUSSIAN)


@pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda path: path.name)
def test_what_comes_translated_is_whole_and_current_and_says_who_translated_it(path):
    name = path.name.removesuffix(".ru.yaml")
    rules = name if path.parent.name == "rulebook" else path.parent.parent / f"{name}.yaml"
    lacking = tilewright.translate(rules, language="ru")
    assert (tilewright.check(path).problems, lacking.nouns, lacking.names, lacking.sentences) == ((), (), (), ())
    text = card(rules, full=True)
    assert re.findall("[A-Za-z]+", text) == []
    assert "языковой моделью" in text


def test_a_translation_is_no_built_in_rulebook():
    assert "there is no file or built-in" in tilewright.check("safari.ru").problems[0].message


@pytest.mark.parametrize("points", ["1 очко", "2 очка", "5 очков", "11 очков", "21 очко"])
def test_a_number_chooses_its_word(bonus, points):
    parameters = {"bonus": int(points.split()[0])}
    assert f"Каждый тайл — это {points}." in card(parameters=parameters)


def test_a_changed_number_is_told_against_the_old_one_though_its_noun_changes_too():
    write("five.yaml", "rulebook: Five\nextends: safari\nparameters: {ranger_points: 5}")
    assert "получите 5 очков" in card("five.yaml")
    assert "Очки за встречу с внедорожником: 5, а не 3." in card("five.yaml")


def test_a_translation_changes_neither_the_game_nor_its_record(bonus):
    rules = {"parameters": {"tokens_per_species": 2}, "seed": 4}
    russian = tilewright.play("bonus.yaml", language="ru", **rules)
    Path("bonus.ru.yaml").unlink()
    english = tilewright.play("bonus.yaml", **rules)
    with tilewright.in_language("ru"):
        russian.game.save("ru.yaml")
    english.game.save("en.yaml")
    assert Path("ru.yaml").read_bytes() == Path("en.yaml").read_bytes()
    assert [each.points for each in russian.events] == [each.points for each in english.events]
    assert "тайл, за 2 очка" in [each.why for each in russian.events]


def test_a_sentence_that_has_changed_is_shown_as_written_and_check_says_so(bonus):
    write("bonus.yaml", BONUS.replace("Each tile pays", "Every tile pays"))
    assert "Every tile pays 2." in card()
    (problem,) = tilewright.check("bonus.ru.yaml").problems
    assert (problem.code, problem.line) == ("unused-translation", 4)
    assert 'it now says "Every tile pays {bonus}."' in problem.message
    assert tilewright.translate("bonus.yaml", language="ru").sentences == ("Every tile pays {bonus}.",)


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ('"{score(player)}"', "the original has no `{score(player)}`"),
        ('"{bonus:vocative}"', "there is no form `vocative`"),
        ("ничего", "leaves out `{bonus}`"),
        ("[a, b]", "must be text"),
        ("я" * 5_001, "limit of 5,000"),
    ],
    ids=range(5),
)
def test_a_faulty_line_is_located_and_is_left_out_with_a_warning(bonus, words, fault):
    write("bonus.ru.yaml", IN_RUSSIAN.replace('"Каждый тайл — это {bonus:очко|очка|очков}."', words))
    (problem,) = tilewright.check("bonus.ru.yaml").problems
    assert (problem.severity, problem.line, fault in problem.message) == ("error", 4, True)
    sheet = tilewright.rule_sheet("bonus.yaml", language="ru")
    assert (sheet.title, "Each tile pays 2." in " ".join(sheet.text.split())) == ("Премия", True)
    assert [(each.severity, each.line) for each in sheet.problems] == [("warning", 4)]


def test_the_starting_file_is_sound_and_a_new_language_needs_nothing_else():
    write("bonus.yaml", BONUS)
    run("translate", "bonus.yaml", "--language", "de", "-o", "bonus.de.yaml")
    assert tilewright.check("bonus.de.yaml").problems == ()
    text = Path("bonus.de.yaml").read_text(encoding="utf-8")
    filled = text.replace('pays {bonus}.":\n    ""', 'pays {bonus}.":\n    "Jedes bringt {bonus:Punkt|Punkte}."')
    Path("bonus.de.yaml").write_bytes(b"\xef\xbb\xbf" + filled.replace("\n", "\r\n").encode())
    assert "After you place (new): Jedes bringt 2 Punkte." in run("rules", "bonus.yaml", "--language", "de").stdout


def test_a_rule_with_russian_names_is_told_in_russian():
    write("set.yaml", "tileset: Н\nextends: safari\nterrains: {река: area}\nsymbols: [выдра]\ntiles: {р: 2 x река N}")
    rule = "{when: река completed, do: 'player scores 2 * count(выдра, it) + 5 * count(lion, it)'}"
    head = "rulebook: Река\nextends: safari\ntiles: ./set.yaml\nfeatures: {река: {complete: open_sides(it) == 0}}\n"
    write("река.yaml", f"{head}rules:\n  new улов: {rule}")
    assert re.findall("[A-Za-z]+", card("река.yaml")) == []
    nouns = (
        "  река: {gender: feminine, one: [река, реки]}\n  выдра: {gender: feminine, one: [выдра, выдры, выдре, выдру]}"
    )
    write("река.ru.yaml", f"translation: Река\nnouns:\n{nouns}")
    told = "При завершении реки (новое): Активный игрок получает 2 очка за каждую выдру в этом объекте, плюс 5 очков"
    assert f"{told} за каждого льва в этом объекте." in card("река.yaml")


def test_text_from_a_translation_stays_text_in_the_page_and_the_pdf(bonus):
    markup = "<b>&amp;<img src='x'/>"
    translated = IN_RUSSIAN.replace("Каждый тайл", markup).replace("Премия", markup)
    write("bonus.ru.yaml", f"{translated}says: {markup}\nnames:\n  place: {markup}")
    page = tilewright.rule_sheet("bonus.yaml", "card.html", language="ru").text
    assert ("<img src='x'" not in page, page.count("&lt;b&gt;&amp;amp;") >= 4, 'lang="ru"' in page) == (True,) * 3
    tilewright.rule_sheet("bonus.yaml", "card.pdf", language="ru")
    assert "".join(pdf_text(Path("card.pdf").read_bytes()).split()).count(markup.replace(" ", "")) == 4


def test_the_system_s_language_is_for_people_and_json_waits_to_be_asked(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru_RU:ru")
    assert run("rules", SWAMP).stdout.startswith("Болото")
    assert run("rules", SWAMP, "--language", "en").stdout.startswith("Swamp")
    english, russian = run_json("rules", SWAMP), run_json("rules", SWAMP, "--language", "ru")
    assert (english["title"], russian["title"], tilewright.rule_sheet(SWAMP).title) == ("Swamp", "Болото", "Swamp")
    assert [item["key"] for item in russian["items"]] == [item["key"] for item in english["items"]]


def test_a_result_keeps_its_language():
    with tilewright.in_language("ru"):
        sheet = tilewright.rule_sheet(SWAMP)
    assert sheet.to_rows()[0]["chapter"] == sheet.to_dict()["items"][0]["chapter"] == "Что понадобится"


@pytest.mark.slow
def test_a_kit_has_no_english():
    text = pdf_text(tilewright.kit(SWAMP, language="ru").pdf)
    assert set(re.findall("[A-Za-z]+", text)) == {"Tilewright", "Fluent", "Emoji", "MIT"}
    assert "Игрок 1 получает 4 очка" in text
