"""Any text gives a game or a located diagnostic, and never a traceback."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import EXAMPLES, PONDS, ROOT, house_rule, run_json, tile_set, write
from tilewright.language.builtins import BY_NAME
from tilewright.language.syntax import rules_parser
from tilewright.tileset.face_syntax import face_parser

SAMPLES = [
    Path(PONDS).read_text().replace("./tiles.yaml", (EXAMPLES / "ponds" / "tiles.yaml").as_posix()),
    (ROOT / "rulebook" / "classic-river.yaml").read_text(),
    (ROOT / "tiles" / "classic-river.yaml").read_text(),
    (EXAMPLES / "ponds" / "tiles.yaml").read_text(),
    (EXAMPLES / "house-rules" / "photo-album.yaml").read_text(),
    re.sub("rules: .*", "rules: safari", (EXAMPLES / "records" / "photo-album.yaml").read_text()),
]
ODDITIES = [*":#-,;[]{}()|>&*!'\"\t\n %@`", "\n  ", "=>", "remove", "inherited", "new ", "9" * 30, "\0", "ё", "~"]


@st.composite
def mutants(draw):
    words = re.findall(r"\w+|\W", draw(st.sampled_from(SAMPLES)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words) - 1))
        words[at : at + draw(st.integers(0, 3))] = [draw(st.sampled_from(ODDITIES) | st.sampled_from(words))]
    return "".join(words)


names = st.sampled_from([name for name in BY_NAME if name.isidentifier()])
atoms = names | st.sampled_from(["it", "0", "1", "2147483647", "[]", "N", "pond", "duck", "drawn", "true", '"{it}"'])
operators = st.sampled_from(["+", "-", "*", "/", "%", "<", "==", "in", "not in", "and", "or", "of"])
formulas = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, operators, inner),
        st.builds("{}({})".format, names, st.lists(inner, max_size=3).map(", ".join)),
        st.builds("[{} for v in {} if {}]".format, inner | st.just("v"), inner, inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("{}[{}]".format, inner, inner),
    ),
    max_leaves=4,
)
EFFECTS = [
    "let v = {}",
    "player scores 1 for {}",
    "{} scores {}",
    "move {} from {} to {}",
    "move everything from {} to {}",
    "draw {} from {} to {}",
    "lay {} from {} on {} turned 0",
    "for v in {}: player scores 1",
    "repeat {} times: nothing",
    "{} may place",
]
FACE_WORDS = re.findall(r"\S+", "city road river field monastery N E S W N-E ENE to over beside with pennant 2 ; ; ,")


def assert_sound(result):
    errors = [problem for problem in result["problems"] if problem["severity"] == "error"]
    assert result["exit"] == bool(errors)
    for problem in result["problems"]:
        assert problem["message"]
        lines = len(Path(problem["file"]).read_bytes().splitlines())
        assert 1 <= problem["line"] <= lines + 1 and problem["column"] >= 1


@pytest.mark.slow
@settings(max_examples=200)
@given(mutants())
def test_mutated_files(text):
    assert_sound(run_json("check", write("mutant.yaml", text.encode())))


@pytest.mark.slow
@given(st.text().map(str.encode) | st.binary())
def test_any_bytes(data):
    assert_sound(run_json("check", write("noise.yaml", data)))


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from(EFFECTS), st.tuples(formulas, formulas, formulas))
def test_generated_effects(effect, values):
    body = f"rules:\n  new odd:\n    when: pond completed\n    do: |\n      {effect.format(*values)}"
    assert_sound(run_json("play", house_rule(body, PONDS), "--seed", 1))


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from(FACE_WORDS[:5]), st.lists(st.sampled_from(FACE_WORDS), max_size=8))
def test_generated_faces(first, words):
    assert_sound(run_json("check", tile_set(f"tiles:\n  odd: {first} {' '.join(words)}", "classic-river")))


@pytest.mark.parametrize(("parser", "start", "text"), [(rules_parser, "formula_root", "a"), (face_parser, "face", "a")])
def test_the_grammars_have_no_conflicts(parser, start, text):
    assert parser(strict=True).parse(text, start=start).data == start
