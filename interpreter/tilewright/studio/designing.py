"""For the form beside the editor: what it shows, and the changes that it asks for. None of them saves the file."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path

from tilewright.api.internal.design import builder, painting, phrases, settings, stacking, tiles, yaml_edits
from tilewright.api.internal.design.builder import Built, Condition
from tilewright.api.internal.design.design import Design, Texts, called, real, text_of
from tilewright.api.internal.words import Catalogue
from tilewright.studio import starting
from tilewright.studio.folder import MINE, RequestError
from tilewright.studio.request import Json, Request

_ = Catalogue("studio-design").gettext

# Checking a file takes most of an answer's time. The page asks many things of one text, and next of the text that a
# change has just made, so the latest few are kept, each with the folder's stamp.
_latest: deque[tuple[str, Design]] = deque(maxlen=3)


def design_of(request: Request) -> Design:
    stamp = request.folder.stamp()
    path = request.path()
    library = request.library()
    for then, design in _latest:
        if (then, design.path, design.library.drafts) == (stamp, path, library.drafts):
            return design
    _latest.append((stamp, Design(path, library)))
    return _latest[-1][1]


def form(request: Request) -> Json:
    design = design_of(request)
    if not design.has_rules:
        return {"has_rules": False}
    numbers = [{**each, "place": request.place(*each["place"])} for each in settings.numbers(design)]
    is_game = not design.ancestors
    terrains = design.tileset.terrains
    return {
        "has_rules": True,
        "is_game": is_game,
        "numbers": numbers,
        "switches": list(settings.switches(design)),
        "rules": [] if is_game else list(_own_rules(design)),
        "occasions": [
            {"id": each.id, "words": each.words, "is_restriction": bool(each.action)}
            for each in phrases.occasions(design.rules)
        ],
        "unclaimable": [
            {"name": name, "words": called(name, design.vocabulary)}
            for name in terrains
            if name not in design.rules.program.features and terrains[name] != "ground"
            if (request.folder.id_of(design.tileset.spans[name].file) or "").startswith(f"{MINE}/")
        ],
    }


def _own_rules(design: Design) -> Iterator[Json]:
    for keys, built in builder.own_rules(design):
        section, *_, last = keys
        name = builder.name_of(keys)
        is_restriction = last != keys[1]
        yield {
            "keys": keys,
            "title": design.rules.heading(builder.name_of(keys[:2])),
            "meaning": design.vocabulary.text(name) if is_restriction else design.rules.says(section, name.lower()),
            "is_restriction": is_restriction,
            "line": yaml_edits.line_of(design.text, keys),
            "built": built and {**asdict(built), "conditions": [each._asdict() for each in built.conditions]},
        }


def offers(request: Request) -> Json:
    design = design_of(request)
    offered = phrases.offers(design.rules, builder.occasion_of(design, request.get("occasion", str)))
    lists = {key: [each._asdict() for each in options] for key, options in vars(offered).items()}
    return {**lists, "comparisons": [(sign, _(words)) for sign, words in phrases.COMPARISONS.items()]}


def stack(request: Request) -> Json:
    """`candidates` are ids. An example stands in a stack as its copy in the user's folder."""
    folder = request.folder
    ids = {}
    for id in request.texts("candidates"):
        copy = folder.path_of(f"{MINE}/{id}")
        ids[str(copy if starting.is_example(id) and copy.is_file() else folder.path_of(id))] = id
    found = stacking.layers(design_of(request), ids)
    return {"layers": [{"id": ids[each.pop("path")], **each} for each in found]}


def _built(request: Request) -> Built:
    rule = request.part("rule")
    conditions = (
        Condition(each.get("code", str), each.get("comparison", str, ""), each.get("number", int, 0))
        for each in rule.parts("conditions")
    )
    choices = {key: rule.get(key, str, "") for key in ("joiner", "receiver", "verb", "each", "says")}
    return Built(rule.get("occasion", str), tuple(conditions), number=rule.get("number", int, 1), **choices)


def _setting(request: Request) -> settings.Setting:
    value = request.details.get("value")
    if isinstance(value, int) or (isinstance(value, list) and all(isinstance(each, int) for each in value)):
        return value
    raise RequestError(HTTPStatus.BAD_REQUEST, _("This needs a whole number."))


def _fill_gap(design: Design, request: Request) -> Texts:
    return tiles.add_tile(design, tiles.unused_id(design, painting.FILLER), 1, request.get("face", str))


def _add_terrain(design: Design, request: Request) -> Texts:
    looks = {section: request.get(section, str, "") for section in ("colours", "styles")}
    looks["icons"] = _icon(design, request)
    return tiles.add_terrain(design, request.get("name", str), request.get("role", str), looks)


def _icon(design: Design, request: Request) -> str:
    """A built-in one's name, or the file that `icon` wrote."""
    uploaded = request.get("uploaded", str, "")
    return design.name_of(request.folder.icon_path(uploaded)) if uploaded else request.get("icon", str, "")


def _stack(design: Design, request: Request) -> Texts:
    """An example is copied into the user's folder, but only once it is known to fit."""
    id = request.get("layer", str)
    copies = starting.copies_of(id, request.folder) if starting.is_example(id) else {}
    drafts = {str(request.folder.path_of(copy)): text for copy, text in copies.items()}
    path = request.folder.path_of(f"{MINE}/{id}" if starting.is_example(id) else id)
    design = design.after(drafts) if drafts else design
    texts = stacking.stack(design, str(path), on=request.get("on", bool))
    stacking.made(design, texts)
    for copy, text in copies.items():
        request.folder.save(copy, text, None)
    return texts


_CHANGES: dict[str, Callable[[Design, Request], Texts]] = {
    "set number": lambda design, asked: settings.set_number(design, asked.get("name", str), _setting(asked)),
    "reset number": lambda design, asked: settings.reset_number(design, asked.get("name", str)),
    "switch": lambda design, asked: settings.switch(
        design, asked.get("section", str), asked.get("name", str), on=asked.get("on", bool)
    ),
    "stack": _stack,
    "add rule": lambda design, asked: builder.add_rule(design, asked.get("title", str, ""), _built(asked)),
    "change rule": lambda design, asked: builder.change_rule(design, tuple(asked.texts("keys")), _built(asked)),
    "remove rule": lambda design, asked: builder.remove_rule(design, tuple(asked.texts("keys"))),
    "set count": lambda design, asked: tiles.set_count(design, asked.get("id", str), asked.get("count", int)),
    "add tile": lambda design, asked: tiles.add_tile(
        design, asked.get("id", str), asked.get("count", int), asked.get("face", str)
    ),
    "set tile": lambda design, asked: tiles.set_tile(
        design, asked.get("id", str), asked.get("count", int), asked.get("face", str)
    ),
    "remove tile": lambda design, asked: tiles.remove_tile(design, asked.get("id", str)),
    "fill gap": _fill_gap,
    "add symbol": lambda design, asked: tiles.add_symbol(
        design, asked.get("name", str), asked.get("group", str, ""), _icon(design, asked)
    ),
    "add terrain": _add_terrain,
    "make feature": lambda design, asked: tiles.make_feature(design, asked.get("name", str)),
}


def change(request: Request) -> Json:
    """Each file's text before and after. A change that would bring a fault fails with that fault."""
    request.folder.path_of(request.get("file", str), writing=True)
    asked = request.part("change")
    if asked.get("type", str) not in _CHANGES:
        raise RequestError(HTTPStatus.BAD_REQUEST, "There is no such change.")
    design = design_of(request)
    wanted = _CHANGES[asked.get("type", str)](design, asked)
    texts, changed = stacking.made(design, wanted)
    _latest.append((request.folder.stamp(), changed))
    files = []
    for path, after in texts.items():
        exists = real(path) in design.library.drafts or Path(path).exists()
        before = text_of(path, design.library) if exists else None
        id = request.folder.id_of(path)
        files.append({"id": id, "before": before, "after": after, "lines": yaml_edits.new_lines(before or "", after)})
    return {"files": files, "now_only_for": texts != wanted and design.vocabulary.text(design.ancestors[0].title)}
