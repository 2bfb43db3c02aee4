"""The house rules, expansions and tile sets that a house rule builds on."""

from collections.abc import Iterable, Iterator
from typing import Any

from tilewright.api.internal.design import tiles, yaml_edits
from tilewright.api.internal.design.design import Design, Texts, named_under, opened, real
from tilewright.reading.documents import RULEBOOK, Document
from tilewright.reading.lineage import Lineage
from tilewright.reading.nodes import Pairs, loose_text
from tilewright.reading.problems import TilewrightError

Json = dict[str, Any]


def _fits(layer: Document, design: Design) -> bool:
    """Whether it builds on the same game or box of tiles, and not on this very file."""
    is_rules = layer.kind == RULEBOOK
    root = design.ancestors[0] if is_rules else opened(tiles.box_of(design), design.library)
    lineage = Lineage(design.library)
    lineage.add([root, layer])
    roots = [document for document, ancestors in lineage.ancestors.items() if not ancestors]
    return roots == [root] and layer not in (root, design.companion) and design.document not in lineage.ancestors


def layers(design: Design, paths: Iterable[str]) -> Iterator[Json]:
    """Those of `paths` that fit. One that comes with another layer is ticked, and locked."""
    if not design.ancestors:
        return
    named = [*named_under(design.document, "extends", design.library), *design.tile_sets]
    in_use = {real(path) for path in (*(each.path for each in design.ancestors), *design.tileset.files)}
    for path in paths:
        try:
            layer = opened(path, design.library)
            fits = _fits(layer, design)
        except TilewrightError:
            design.library.report = design.library.afresh().report  # or its fault would stop the next file too
            continue
        if fits:
            is_on = real(path) in in_use
            yield {"path": path, "is_on": is_on, "is_locked": is_on and layer not in named}


def _names_without(design: Design, text: str, key: str, layer: Document) -> list[str]:
    """As they are written, but for a stack `a+b` that holds the layer."""
    written = yaml_edits.get(text, [key]) or []
    names = []
    for name in [written] if isinstance(written, str) else written:
        stacks = design.library.open_alternatives(loose_text("", name), design.folder, (layer.kind,))
        files = next((each for each in stacks if layer in each), [])
        others = [design.name_of(each.path) for each in files if each is not layer]
        names += others if layer in files else [name]
    return names


def stack(design: Design, path: str, *, on: bool) -> Texts:
    layer = opened(path, design.library)
    name = design.name_of(layer.path)
    if layer.kind == RULEBOOK:
        names = _names_without(design, design.text, "extends", layer) + ([name] if on else [])
        game = design.name_of((design.ancestors or [design.document])[0].path)
        return {design.path: tiles.with_names(design.text, "extends", names or [game])}
    if isinstance(design.document.get("tiles"), Pairs):
        if not on:
            return {}
        texts = tiles.with_companion(design)
        return texts | stack(design.after(texts), path, on=True)
    names = _names_without(design, design.text, "tiles", layer)
    if on:
        names.insert(len(names) - 1 if design.companion else len(names), name)  # the file's own tiles stay on top
    return {design.path: tiles.with_names(design.text, "tiles", names)}


def _for_one_game(design: Design, texts: Texts) -> Texts | None:
    """Those texts, with a house rule that suits several games held to the first. None if it suits only one."""
    lineage = Lineage(design.library)
    lineage.add([design.document])
    if not lineage.passed_over:
        return None
    text = texts.get(design.path, design.text)
    game = design.ancestors[0]
    names = [design.name_of(game.path), *_names_without(design, text, "extends", game)]
    return texts | {design.path: tiles.with_names(text, "extends", names)}


def made(design: Design, texts: Texts) -> tuple[Texts, Design]:
    """The texts of a change, and the design that they give. Raises TilewrightError if they bring a fault.

    The form shows the first game of `extends: a or b`. A change that only that game can take makes the file one for it.
    """
    try:
        return texts, design.after(texts)
    except TilewrightError:
        narrowed = _for_one_game(design, texts)
        if narrowed is None:
            raise
        return narrowed, design.after(narrowed)
