"""A verdict's fields in words."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from tilewright.language.properties import Property
from tilewright.reading.words import counted, listed
from tilewright.simulation.figures import rough_share
from tilewright.verification.findings import DIFFERENCE, RECORD
from tilewright.verification.stacks import LAYER

Json = dict[str, Any]
# The number of players for which a failure is commonest is named if its share is higher by so much.
_WORTH_A_MENTION = 0.1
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
    failures = fields["failures"]
    if failures:
        return _about_the_failures(fields)
    if fields["inconclusive"]:
        return f"{_why_inconclusive(fields)}, so it is too early to say whether the rules {_question(fields)}."
    if "against" in fields:
        found = f"No difference from {fields['against']} was found in {_games(fields)}"
        return f"{found}. That is no proof that there is none."
    return f"Nothing broke in {_games(fields)}. That is a search, and not a proof."


def _games(fields: Json) -> str:
    players = fields["players"]
    seats = counted(players[-1], "player")
    if len(players) > 1:
        seats = f"{players[0]} to {seats}"
    return f"{counted(fields['games'], 'game')} for {seats}"


def _question(fields: Json) -> str:
    return f"differ from {fields['against']}" if "against" in fields else "hold"


def _why_inconclusive(fields: Json) -> str:
    if fields["whole_games"]:
        return f"The time ran out after only {counted(fields['whole_games'], 'whole game')}"
    return "The time ran out before any game reached its end" if fields["cut_short"] else "No game reached its end"


def _about_the_failures(fields: Json) -> str:
    """The search's own games are left out, since they would read as a rate."""
    failures = fields["failures"]
    if not fields["games"]:
        return f"{counted(len(failures), 'failure')}, before any search."
    if "against" in fields:
        return f"These rules differ from {fields['against']}."
    measured = [each for each in failures if each["random_play"]]
    commonest = max(measured, key=lambda each: sum(table["failed"] for table in each["random_play"]), default=None)
    if len(failures) == 1:
        return f"1 failure was found. {how_often(failures[0])}".strip()
    return f"{len(failures)} failures were found. {how_often(commonest, 'the commonest') if commonest else ''}".strip()


def how_often(failure: Json, what: str = "it") -> str:
    """Empty if that was not measured."""
    tables = failure["random_play"]
    if not tables:
        return ""
    games = sum(table["games"] for table in tables)
    failed = sum(table["failed"] for table in tables)
    played = f"{counted(games, 'game')} of random moves"
    if not failed:
        return f"None of {played} met {what}. People play otherwise, and may meet it often."
    worst = max(tables, key=lambda table: table["failed"] / table["games"])
    sentence = f"{failed:,} of {played} met {what} ({rough_share(failed / games)})."
    if worst["failed"] / worst["games"] > failed / games + _WORTH_A_MENTION:
        sentence += f" With {counted(worst['players'], 'player')}, {worst['failed']} of {worst['games']} did."
    return sentence


def particulars(fields: Json) -> Iterator[str]:
    if fields["whole_games"] and not fields["failures"] and not fields["inconclusive"]:
        sentence = f"Most were short; {fields['whole_games']:,} were played from start to end"
        if in_depth := fields["games_on_both_engines"]:
            sentence += f", and {in_depth:,} {'was' if in_depth == 1 else 'were'} checked in depth"
        yield f"{sentence}."
    if fields["cut_short"]:
        yield "The time ran out first, so the same seed may not give the same result. --seconds gives it more."
    if fields["untried"]:
        yield f"There was no time to look into {listed(counted(n, noun) for noun, n in fields['untried'].items())}."
    if fields["records"]:
        yield f"Replayed {counted(fields['records'], 'record')} first."
    for path in fields["mended"]:
        yield f"{path} no longer fails."
    if fields["waived"]:
        yield f"Waived: {listed(fields['waived'])}."
    if fields["coverage"]:
        counts = (f"{n['reached']} of {n['of']} {kind}" for kind, n in fields["coverage"]["counts"].items() if n["of"])
        yield f"Covered{' so far' if fields['inconclusive'] else ''}: {listed(counts)}."


def about_the_stack(fields: Json) -> Iterator[str]:
    stack = fields["stack"]
    if other := stack["other_order"]:
        yield f"The order matters: {other['order']} plays differently: {other['message']}."
        if other["record"]:
            yield f"  See {other['record']}."
    for each in stack["impossible_orders"]:
        yield f"The order matters: {each['order']} is refused at {place(each)}: {each['message']}."
    if stack["orders_tried"] and not stack["order_matters"]:
        yield f"The order was not found to matter, in {counted(stack['orders_tried'], 'other order')}."
    for layer in stack["idle_layers"]:
        yield f"The layer {layer} has no effect that could be found: the stack plays the same without it."
    if not stack["idle_layers"] and LAYER not in fields["untried"]:
        yield "Every layer has an effect."
    for each in stack["failing_records"]:
        yield f"A record of {each['layer']} fails in the stack: {each['record']}:{each['line']}: {each['message']}."


def about_the_mutants(fields: Json) -> str:
    count = fields["mutants"]["count"]
    caught = fields["mutants"]["caught"]
    if not count and "mutant" in fields["untried"]:
        return "The time ran out before any mutant was tried."
    if not count:
        return "This file has no number, comparison or requirement to change."
    return f"Your records and invariants catch {caught} of {counted(count, 'mutant')} ({rough_share(caught / count)})."
