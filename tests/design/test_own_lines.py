"""A change through a form, the builder or the painter touches only its own lines.

PyYAML is the judge. It says on which lines an entry stands, and what the file means before and after.
"""

import difflib
import json
import os
import random
import re
import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support import EXAMPLES, ROOT
from tilewright.api.internal.design import builder, phrases, stacking, tiles, yaml_edits
from tilewright.api.internal.design import settings as form
from tilewright.api.internal.design.design import Design
from tilewright.api.internal.design.painting import Easel, Stroke, face_text
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report, TilewrightError

FILES = [
    path
    for path in sorted([*EXAMPLES.rglob("*.yaml"), *(ROOT / "interpreter/tilewright/api/starter").glob("*.yaml")])
    if re.search(r"(?m)^(rulebook|tileset):", path.read_text(encoding="utf-8"))
]


def data(text):
    return yaml.load(text.replace("\u200b", ""), yaml.CBaseLoader)


def pairs_of(node):
    return node.value if isinstance(node, yaml.MappingNode) else []


def commented(text):
    """A comment above every key, and after every value that ends its line."""
    lines = text.splitlines()

    def visit(node):
        for key, value in [] if getattr(node, "flow_style", True) else pairs_of(node):
            line = key.start_mark.line
            if value.end_mark.line == line and value.value:
                lines[line] += f"   # beside {line}"
            lines[line] = f"{' ' * key.start_mark.column}# above {line}\n{lines[line]}"
            visit(value)

    visit(yaml.compose(text, yaml.CBaseLoader))
    return "\n".join(lines) + "\n# the end\n"


LAYOUTS = {
    "as written": lambda text: text,
    "commented": commented,
    "from Notepad": lambda text: "\ufeff" + commented(text).rstrip().replace("\n", "\r\n"),
    "indented by four": lambda text: re.sub(r"(?m)^ +", lambda found: 2 * found[0], text),
    "in braces": lambda text: "".join(f"{key}: {json.dumps(value)} # why\n" for key, value in data(text).items()),
    "pasted": lambda text: re.sub(r"(?m)^( *\w)", "\\1\u200b", text) + unicodedata.normalize("NFD", "# café\n"),
}


def same_key(written, wanted):
    return written.replace("\u200b", "").removeprefix("new ").lower() == wanted.removeprefix("new ").lower()


def without(value, owned):
    """What a file means, apart from those entries."""
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, inner in value.items():
        below = [keys[1:] for keys in owned if same_key(key, keys[0])]
        if () not in below and (not below or without(inner, below)):
            kept[key] = without(inner, below)
    return kept


def own_lines(text, keys):
    """The entry's. If braces hold it, those of the braces; if it is its parent's only one, the parent's too."""
    node = yaml.compose(text, yaml.CBaseLoader)
    first = None
    for wanted in keys:
        pair = next((pair for pair in pairs_of(node) if same_key(pair[0].value, wanted)), None)
        if getattr(node, "flow_style", False):
            break
        if pair is None:
            return set()
        first = pair[0].start_mark.line if first is None or len(node.value) > 1 else first
        node = pair[1]
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return set(range(first, node.end_mark.line + bool(node.end_mark.column)))


def assert_touches_only(owned, before, after):
    assert without(data(after), owned) == without(data(before), owned)
    free = set(before.splitlines()[line] for keys in owned for line in own_lines(before, keys))  # noqa: C401
    remaining = iter(after.splitlines())
    for line in (line for line in before.splitlines() if line.strip() and line not in free):
        assert line in remaining, "".join(difflib.ndiff(before.splitlines(True), after.splitlines(True)))
    for comment in re.findall(r"# (?:above \d+|beside \d+|why|the end)", before):
        assert comment in after
    assert before.startswith("\ufeff") == after.startswith("\ufeff")
    assert set(re.findall(r"\r?\n", after)) == set(re.findall(r"\r?\n", before))


def entries(value, keys=()):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield (*keys, key)
        yield from entries(inner, (*keys, key))


def at(value, keys):
    for key in keys:
        value = value[key]
    return value


WORDS = st.sampled_from(["7", "-1", "a: b", "f(a, b)", "x # y", "[odd", 'say "hi"', "{n} more", "лев 🦁", "no", "- 1"])
VALUES = WORDS | st.lists(WORDS, min_size=1, max_size=4) | st.just("if a:\n  b\n") | st.fixed_dictionaries({"k": WORDS})


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(FILES), st.sampled_from(list(LAYOUTS)), VALUES, st.data())
def test_any_entry_can_be_set_added_or_dropped(path, layout, value, draw):
    text = LAYOUTS[layout](path.read_text(encoding="utf-8"))
    keys = draw.draw(st.sampled_from(list(entries(data(text)))[1:]))
    assert_touches_only([keys], text, dropped := yaml_edits.drop(text, keys))
    assert keys not in entries(data(dropped))
    if isinstance(at(data(text), keys), dict):
        keys = (*keys, "added")
    assert_touches_only([keys], text, changed := yaml_edits.put(text, keys, value))
    found = at(data(changed), keys)
    assert found == value or found.strip() == value.strip()
    if keys[-1] == "added":
        assert yaml_edits.drop(changed, keys) == text


def some_rule(design, chance, *, is_restriction):
    occasion = chance.choice([each for each in phrases.occasions(design.rules) if bool(each.action) == is_restriction])
    offered = phrases.offers(design.rules, occasion)
    condition = builder.Condition(chance.choice(offered.amounts).code, chance.choice(list(phrases.COMPARISONS)), 2)
    each = chance.choice([amount.code for amount in offered.amounts if amount.each] + [""])
    return occasion, builder.Built(occasion.id, (condition,), receiver=chance.choice(offered.receivers).code, each=each)


def changes(design, chance):
    """One of each kind, with the entries that it owns."""
    tileset = design.tileset
    # A house rule's tiles may go into a set of its own, which it then names.
    in_a_set = [("tiles",)] if design.has_rules else []
    named = [("tiles",)] if design.tile_sets else []
    tile = chance.choice(tileset.in_deck)
    yield [("tiles", tile.id), *named], tiles.set_count(design, tile.id, tile.count + 3)
    easel = Easel(tileset, tile.face)
    easel.paint(Stroke("symbol", chance.choice(tileset.symbols), (0,)))
    face = face_text(easel.face, tileset.ground)
    yield [("tiles", "painted"), *named], tiles.add_tile(design, "painted", 2, face)
    if tiles.is_own(design, tile.span.file):
        yield [("tiles", tile.id)], tiles.set_tile(design, tile.id, 2, face)
    group = chance.choice([*tileset.groups, ""])
    yield (
        [("symbols", group or "okapi"), ("icons", "okapi"), *in_a_set],
        tiles.add_symbol(design, "Okapi", group, "deer"),
    )
    owned = [("terrains", "lava"), ("colours", "lava"), ("features", "lava"), *in_a_set]
    yield owned, tiles.add_terrain(design, "lava", "area", {"colours": "#aa2200"})
    if not design.has_rules:
        return
    for number in (each for each in form.numbers(design) if each["is_changed"] or chance.random() < 0.3):
        value = {"number": 5, "truth": True, "list": [*(number["value"] if number["control"] == "list" else []), 30]}
        if number["control"] in value:
            yield [("parameters", number["name"])], form.set_number(design, number["name"], value[number["control"]])
    for each in (each for each in form.switches(design) if not each["is_locked"] and chance.random() < 0.3):
        yield (
            [(each["section"], each["name"])],
            form.switch(design, each["section"], each["name"], on=not each["is_on"]),
        )
    _, built = some_rule(design, chance, is_restriction=False)
    yield [("rules", "my-bonus"), ("parameters", "my_bonus_points")], builder.add_rule(design, "My bonus", built)
    for keys, earlier in builder.own_rules(design):
        if earlier and keys[0] == "rules":
            yield [keys, ("parameters", earlier.parameter)], builder.change_rule(design, keys, built)
    occasion, built = some_rule(design, chance, is_restriction=True)
    restricted = builder.Built(occasion.id, built.conditions, says="so it is")
    yield [("actions", occasion.action, "require", "so it is")], builder.add_rule(design, "", restricted)
    offered = [str(EXAMPLES / name) for name in ("house-rules/recall.yaml", "house-rules/tiny-city.yaml")]
    for layer in stacking.layers(design, [*offered, str(EXAMPLES / "tile-sets/swamp.yaml")]):
        yield [("extends",), ("tiles",)], stacking.stack(design, layer["path"], on=not layer["is_on"])


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_kind_of_change_to_each_example(path):
    chance = random.Random(path.name)
    layout = list(LAYOUTS.values())[chance.randrange(len(LAYOUTS))]
    text = layout(path.read_text(encoding="utf-8"))
    library = Library(Report(), {str(path): text})
    if path.stem == "faulty":
        with pytest.raises(TilewrightError):
            Design(path, library)
        return
    design = Design(path, library)
    for owned, texts in changes(design, chance):
        assert_touches_only(owned, text, texts.get(design.path, text))
        assert [file for file in texts if file != design.path and os.path.exists(file)] == []  # noqa: PTH110
