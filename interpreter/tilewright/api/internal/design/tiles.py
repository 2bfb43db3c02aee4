"""A design's tiles, terrains and symbols. A house rule's go in its own file, or else in its companion."""

import itertools
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import yaml_edits
from tilewright.api.internal.design.design import Design, Texts, real, text_of
from tilewright.api.internal.design.renaming import new_text
from tilewright.language import schema
from tilewright.reading.documents import TILESET
from tilewright.reading.problems import TilewrightError
from tilewright.reading.words import fold
from tilewright.tileset.geometry import SQUARES_AROUND
from tilewright.tileset.model import SITE
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext

_COUNT = re.compile(r"[0-9]+")


def box_of(design: Design) -> str:
    """The tile set that all its others add to."""
    return design.tileset.spans[design.tileset.ground].file


def with_names(text: str, key: str, names: list[str]) -> str:
    """Under `extends` or `tiles`. One name stands alone."""
    if not names:
        return yaml_edits.drop(text, [key])
    return yaml_edits.put(text, [key], names[0] if len(names) == 1 else names)


def _names(text: str, key: str) -> list[str]:
    written = yaml_edits.get(text, [key])
    if not written or isinstance(written, Mapping):
        return []
    return [written] if isinstance(written, str) else written


def unused_companion(house_rule: Path, is_taken: Callable[[Path], bool] = os.path.lexists) -> Path:
    endings = (f"-tiles-{number}" if number > 1 else "-tiles" for number in itertools.count(1))
    paths = (house_rule.with_name(f"{house_rule.stem}{ending}.yaml") for ending in endings)
    return next(path for path in paths if not is_taken(path))


def with_companion(design: Design) -> Texts:
    """A house rule's `tiles` is either lines or names, so any lines move to the new set."""
    path = unused_companion(Path(design.path), lambda each: os.path.lexists(each) or str(each) in design.library.drafts)
    own = new_text(
        TILESET, _("{title} tiles", title=design.document.title), {"extends": design.name_of(box_of(design))}
    )
    if isinstance(yaml_edits.get(design.text, ["tiles"]), Mapping):
        own += yaml_edits.lines_of(design.text, ["tiles"]) + "\n"
    names = [*_names(design.text, "tiles"), design.name_of(path)]
    texts = {design.path: with_names(design.text, "tiles", names), str(path): own}
    return texts | {str(path): _sound_alone(design, str(path), texts)}


def _sound_alone(design: Design, path: str, texts: Texts) -> str:
    """The companion's text, extending whichever of the rules' other sets it cannot do without."""

    def extending(names: list[str]) -> str:
        return with_names(texts[path], "extends", [*present, *names])

    def is_sound(text: str) -> bool:
        try:
            Design(path, design.library.afresh(texts | {path: text}))
        except TilewrightError:
            return False
        return True

    if is_sound(texts[path]):
        return texts[path]
    present = _names(texts[path], "extends")
    others = (design.name_of(file) for file in design.tileset.files if real(file) != path)
    needed = [name for name in others if name not in present]
    for name in needed[::-1]:
        fewer = [each for each in needed if each != name]
        if is_sound(extending(fewer)):
            needed = fewer
    return extending(needed)


def _edited(design: Design, edit: Callable[[str], str], *, needs_a_set: bool = False) -> Texts:
    """Edits the text in which the design keeps its tiles."""
    if not design.has_rules or not (needs_a_set or design.tile_sets):
        return {design.path: edit(design.text)}
    if design.companion:
        path = real(design.companion.path)
        texts = {path: text_of(path, design.library)}
    else:
        texts = with_companion(design)
        (path,) = texts.keys() - {design.path}
    texts[path] = edit(texts[path])
    return texts | {path: _sound_alone(design, path, texts)}


def is_own(design: Design, file: str) -> bool:
    """Whether a tile that is written there can be painted over or deleted from this design."""
    return real(file) in (design.path, design.companion and real(design.companion.path))


def set_count(design: Design, id: str, count: int) -> Texts:
    """A count that is put back to what it was leaves no line behind."""
    keys = ["tiles", id]
    inherited = design.base_tileset.tiles.get(id) if design.base_tileset else None

    def edit(text: str) -> str:
        line = str(yaml_edits.get(text, keys) or count)
        if line.isdecimal() and inherited and inherited.count == count:
            return yaml_edits.drop(text, keys)
        written = _COUNT.match(line)
        return yaml_edits.put(text, keys, f"{count}{line[written.end() :]}" if written else f"{count} x {line}")

    return _edited(design, edit)


def unused_id(design: Design, wanted: str) -> str:
    ids = (f"{wanted}-{number}" if number > 1 else wanted for number in itertools.count(1))
    return next(id for id in ids if design.tileset.find_id(id) is None)


def add_tile(design: Design, id: str, count: int, face: str) -> Texts:
    id = "-".join(id.split())
    if design.tileset.find_id(id):
        raise ArgumentError("id", _("There is already a tile called {id}. Choose another name.", id=id))
    return set_tile(design, id, count, face)


def set_tile(design: Design, id: str, count: int, face: str) -> Texts:
    return _edited(design, lambda text: yaml_edits.put(text, ["tiles", id], f"{count} x {face}"))


def remove_tile(design: Design, id: str) -> Texts:
    return _edited(design, lambda text: yaml_edits.drop(text, ["tiles", id]))


def _as_name(words: str) -> str:
    return "-".join(words.lower().split())


def _with_looks(text: str, name: str, looks: Mapping[str, str]) -> str:
    for section, look in looks.items():
        text = yaml_edits.put(text, [section, name], look) if look else text
    return text


def add_symbol(design: Design, name: str, group: str = "", icon: str = "") -> Texts:
    """With no `group` it stands by itself. A symbol that is already there only gets the icon."""
    name = _as_name(name)
    is_new = fold(name) not in map(fold, design.tileset.symbols)

    def edit(text: str) -> str:
        if is_new:
            is_plain_list = bool(_names(text, "symbols")) and not group
            keys = ["symbols"] if is_plain_list else ["symbols", group or name]
            members = yaml_edits.get(text, keys)
            if members == "":  # a group with no members is a symbol
                members = [group]
            elif isinstance(members, str):
                members = re.split(r"[,\s]+", members)
            text = yaml_edits.put(text, keys, [*(members or []), name])
        return _with_looks(text, name, {"icons": "" if is_new and icon == name else icon})

    return _edited(design, edit, needs_a_set=True)


def add_terrain(design: Design, name: str, role: str, looks: Mapping[str, str]) -> Texts:
    """`looks` has its `colours`, `styles` or `icons`. In a house rule it can then be claimed and completed."""
    name = _as_name(name)
    if fold(name) in map(fold, design.tileset.terrains):
        raise ArgumentError("name", _("There is already a terrain called {name}.", name=name))

    def edit(text: str) -> str:
        return _with_looks(yaml_edits.put(text, ["terrains", name], role), name, looks)

    texts = _edited(design, edit, needs_a_set=True)
    if design.has_rules:
        texts[design.path] = _as_feature(texts.get(design.path, design.text), name, role)
    return texts


def _as_feature(text: str, terrain: str, role: str) -> str:
    complete = f"tiles_around(it) == {SQUARES_AROUND}" if role == SITE else "open_sides(it) == 0"
    return yaml_edits.put(text, [schema.FEATURES.name, terrain, "complete"], complete)


def make_feature(design: Design, terrain: str) -> Texts:
    """Lets a terrain from a tile set be claimed and completed."""
    return {design.path: _as_feature(design.text, terrain, design.tileset.terrains.get(terrain, ""))}
