"""Text that is not UTF-8, coming in and going out."""

import os
import subprocess
import sys

import pytest

from support import ROOT, house_rule, only_problem, problems, run, write

SAFARI = (ROOT / "rulebook" / "safari.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Żółte słonie", "cp1250"),
        ("Łódź", "cp1250"),
        ("Příliš mnoho lvů", "cp1250"),
        ("Львы", "cp1251"),
        ("Größere Städte", "cp1252"),
        ("Forêt", "cp1252"),
        ("Blå løver", "cp1252"),
        ("Λιοντάρια", "cp1253"),
        ("Sarı aslanlar ve kuşlar", "cp1254"),
        ("黄色いライオン", "cp932"),
    ],
)
@pytest.mark.parametrize("rest", ["extends: safari", SAFARI.partition("\nrulebook:")[2].partition("\n")[2]], ids=len)
def test_windows_text_keeps_its_own_letters(title, encoding, rest):
    path = write("mine.yaml", f"rulebook: {title}\n{rest}".encode(encoding))
    assert only_problem(path)["code"] == "guessed-encoding"
    assert title in run("rules", path).stdout


def test_windows_punctuation_needs_no_guess():
    text = "tileset: “Mine”\nextends: safari\ntiles:\n\xa0\xa0a–b: 3 × bush N–E–S\n\xa0\xa0c: 2×bush N–S"
    assert problems(write("mine.yaml", text.encode("cp1252"))) == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("title", ["Lions", "Львы"])
def test_wide_unicode_needs_no_guess(encoding, title):
    path = write("mine.yaml", f"rulebook: {title}\nextends: safari\n".encode(encoding))
    assert problems(path) == []
    assert title in run("rules", path).stdout


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfrulebook: L\xf6wen\nextends: safari",
        "rulebook: x\nextends: safari".encode("utf-16")[:-1] + b"\xd8",
        b"rulebook: a\x00b\nextends: safari",
        bytes(range(256)),
    ],
)
def test_a_damaged_file_is_refused(data):
    assert only_problem(write("mine.yaml", data))["code"] == "not-text"


def python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, env=os.environ | environment, check=False)


def test_utf_8_does_not_wait_for_the_detector():
    imported = python("-X", "importtime", "-m", "tilewright", "check", house_rule("says: Львы")).stderr
    assert b"tilewright.reading.decoding" in imported
    assert b"chardet" not in imported


def test_redirected_output_keeps_every_letter():
    """Windows gives a pipe its code page, as PYTHONIOENCODING does here."""
    said = python("-m", "tilewright", "rules", house_rule("says: Łódź"), PYTHONIOENCODING="cp1252")
    refused = python("-m", "tilewright", "check", house_rule("Łódź: 1"), PYTHONIOENCODING="cp1252")
    assert "Łódź" in said.stdout.decode()
    assert "Łódź" in refused.stderr.decode()
