"""Our own words. The Russian forms expected here are those of any grammar."""

import ast
import subprocess
import sys

import pytest
from babel.messages import Catalog

import tilewright
from tilewright.translation import Catalogue, fill, listed, number, update
from tilewright.translation.current import preferred, system_language


def test_each_of_our_strings_has_russian_with_the_same_placeholders():
    faults = [fault for wanted in update.extracted().values() for fault in update.faults("ru", wanted)]
    assert not faults, "Run `python -m tilewright.translation.update ru`, and translate:\n" + "\n".join(faults)


def test_a_missing_translation_and_a_lost_placeholder_are_noticed(monkeypatch):
    wanted = Catalog(domain="play")
    russian = Catalog("ru")
    for message in ("new", "{who} won", ("a point", "{n} points")):
        wanted.add(message)
    russian.add("{who} won", "победа")
    russian.add(("a point", "{n} points"), ("очко", "{n} очка", "{n} очков"))
    monkeypatch.setattr(update, "read_catalogue", lambda *_: russian)
    kinds = [fault.split(": ")[1] for fault in update.faults("ru", wanted)]
    assert kinds == ["no translation", "other placeholders", "other placeholders"]


def test_no_function_hides_gettext_or_gives_it_a_formatted_string():
    for _, path, text in update.sources():
        for scope in ast.walk(ast.parse(text if path.suffix == ".py" else "")):
            if not isinstance(scope, ast.FunctionDef):
                continue
            nodes = list(ast.walk(scope))
            calls = [each for each in nodes if isinstance(each, ast.Call) and ast.unparse(each.func) == "_"]
            bound = [each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
            bound += [each.arg for each in nodes if isinstance(each, ast.arg)]
            assert not (calls and "_" in bound), f"{path}: {scope.name}"
            assert not any(isinstance(call.args[0], ast.JoinedStr) for call in calls), f"{path}: {scope.name}"


@pytest.mark.parametrize("language", ["ru", "de"])
def test_what_has_no_translation_stays_in_english(language):
    with tilewright.in_language(language):
        assert Catalogue("play").gettext("{who} sneezed.", who="Аня") == "Аня sneezed."
        assert Catalogue("play").ngettext("{n} sneeze", "{n} sneezes", 21) == "21 sneezes"


def test_lists_and_numbers_are_the_language_s():
    with tilewright.in_language("ru_RU.UTF-8"):
        assert (listed("абв"), listed("аб", "or"), number(1234.5, ",.1f")) == ("а, б и в", "а или б", "1\xa0234,5")
    assert (listed("abc"), number(1234.5, ",.1f")) == ("a, b and c", "1,234.5")


def test_a_placeholder_cannot_reach_into_its_value_and_a_value_is_not_filled_again():
    assert fill("{a.__class__} {a:gen} {b}", {"a": "{b}", "b": 1}) == "{a.__class__} {b} 1"


@pytest.mark.parametrize(
    ("tags", "expected"),
    [("ru-RU,en;q=0.5", "ru"), ("en-US,ru", "en"), ("uk,ru;q=0.8,en", "ru"), ("de,en,ru", "de"), ("*", "en")],
)
def test_a_browser_s_preferences(tags, expected):
    assert preferred(tags.split(",")) == expected


@pytest.mark.parametrize(("everything", "expected"), [("", "ru"), ("C.UTF-8", "en"), ("POSIX", "en")])
def test_the_system_s_language(monkeypatch, everything, expected):
    for name, value in {"LANGUAGE": "", "LC_ALL": everything, "LC_MESSAGES": "", "LANG": "ru_RU.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected


def test_english_needs_no_babel():
    code = "import sys, tilewright.cli.app; tilewright.check('safari'); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
