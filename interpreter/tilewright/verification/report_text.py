"""A verdict's fields in words."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from tilewright.language.properties import Property
from tilewright.reading.words import counted, listed
from tilewright.verification.findings import DIFFERENCE, RECORD

Json = dict[str, Any]
_HEADINGS = {
    Property.GAME_ENDS.label: "The game can go on for ever",
    Property.ALWAYS_A_MOVE.label: "A player can be stuck",
    Property.NO_RULE_FAILS.label: "A rule can fail in play",
    Property.NOTHING_VANISHES.label: "A supply can run out",
    Property.COMPLETES_ONCE.label: "A completed feature can change",
    Property.SAME_WHEN_TURNED.label: "It matters which way the table faces",
    Property.SAME_WHEN_REPLAYED.label: "A record gives another game",
    Property.ENGINES_AGREE.label: "Tilewright's two engines disagree",
    DIFFERENCE: "The rules differ",
    RECORD: "One of your records fails",
}


def heading(name: str) -> str:
    return _HEADINGS.get(name, "A claim does not hold")


def place(found: Json) -> str:
    return f"{PurePath(found['file']).name}:{found['line']}"


def length(game: Json) -> str:
    return f"{counted(game['turns'], 'turn')}, for {counted(game['players'], 'player')}"


def headline(fields: Json) -> str:
    players, failures = fields["players"], len(fields["failures"])
    if not fields["games"]:
        return f"{counted(failures, 'failure')}, before any search."
    seats = counted(players[-1], "player")
    games = f"{counted(fields['games'], 'game')} for {f'{players[0]} to ' * (len(players) > 1)}{seats}"
    if "against" in fields:
        if failures:
            return f"These rules differ from {fields['against']}."
        return f"No difference from {fields['against']} was found in {games}. That is no proof that there is none."
    if failures:
        return f"{counted(failures, 'failure')} in {games}."
    return f"Nothing broke in {games}. That is a search, and not a proof."


def particulars(fields: Json) -> Iterator[str]:
    if fields["whole_games"] and not fields["failures"]:
        both = f", and {fields['games_on_both_engines']:,} were checked in depth" * bool(
            fields["games_on_both_engines"]
        )
        yield f"Most were short; {fields['whole_games']:,} were played from start to end{both}."
    if fields["cut_short"]:
        yield "The time ran out first, so the same seed may not give the same result. --seconds gives it more."
    if fields["records"]:
        yield f"Replayed {counted(fields['records'], 'record')} first."
    for path in fields["mended"]:
        yield f"{path} no longer fails."
    if fields["waived"]:
        yield f"Waived: {listed(fields['waived'])}."
    if fields["coverage"]:
        counts = (f"{n['reached']} of {n['of']} {kind}" for kind, n in fields["coverage"]["counts"].items() if n["of"])
        yield f"Covered: {listed(counts)}."


def about_the_stack(fields: Json) -> Iterator[str]:
    stack = fields["stack"]
    if other := stack["other_order"]:
        yield f"The order matters: {other['order']} plays differently: {other['message']}."
        yield from [f"  See {other['record']}."] * bool(other["record"])
    for each in stack["impossible_orders"]:
        yield f"The order matters: {each['order']} is refused at {place(each)}: {each['message']}."
    if stack["orders_tried"] and not stack["order_matters"]:
        yield f"The order was not found to matter, in {counted(stack['orders_tried'], 'other order')}."
    for layer in stack["idle_layers"]:
        yield f"The layer {layer} has no effect that could be found: the stack plays the same without it."
    if not stack["idle_layers"]:
        yield "Every layer has an effect."
    for each in stack["failing_records"]:
        yield f"A record of {each['layer']} fails in the stack: {each['record']}:{each['line']}: {each['message']}."


def about_the_mutants(fields: Json) -> str:
    count, caught = fields["mutants"]["count"], fields["mutants"]["caught"]
    if not count:
        return "This file has no number, comparison or requirement to change."
    return f"Your records and invariants catch {caught} of {counted(count, 'mutant')} ({caught / count:.0%})."
