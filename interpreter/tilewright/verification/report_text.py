"""A verdict's fields in words."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from tilewright.language.properties import Property
from tilewright.simulation.figures import rough_share
from tilewright.simulation.plain_words import games_counted, players_counted
from tilewright.translation import N_, Catalogue, listed
from tilewright.verification.findings import DIFFERENCE, RECORD
from tilewright.verification.stacks import LAYER

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

Json = dict[str, Any]
# The number of players for which a failure is commonest is named if its share is higher by so much.
_WORTH_A_MENTION = 0.1
_COVERED = {
    "rules": N_("{reached} of {of} rules"),
    "actions": N_("{reached} of {of} actions"),
    "requirements": N_("{reached} of {of} requirements"),
    "branches": N_("{reached} of {of} branches"),
    "table entries": N_("{reached} of {of} table entries"),
}
_HEADINGS = {
    Property.GAME_ENDS.label: N_("The game can go on for ever"),
    Property.ALWAYS_A_MOVE.label: N_("A player can be stuck"),
    Property.NO_RULE_FAILS.label: N_("A rule can fail in play"),
    Property.NOTHING_VANISHES.label: N_("A supply can run out"),
    Property.COMPLETES_ONCE.label: N_("A completed feature can change"),
    Property.SAME_WHEN_TURNED.label: N_("It matters which way the table faces"),
    Property.SAME_WHEN_REPLAYED.label: N_("A record gives another game"),
    Property.ENGINES_AGREE.label: N_("Tilewright's two engines disagree"),
    DIFFERENCE: N_("The rules differ"),
    RECORD: N_("One of your records fails"),
}


def heading(name: str) -> str:
    return _(_HEADINGS.get(name, N_("A claim does not hold")))


def place(found: Json) -> str:
    return f"{PurePath(found['file']).name}:{found['line']}"


def length(game: Json) -> str:
    players = players_counted(game["players"])
    return ngettext("{n:,} turn, for {players}", "{n:,} turns, for {players}", game["turns"], players=players)


def headline(fields: Json) -> str:
    if fields["failures"]:
        return _about_the_failures(fields)
    if fields["inconclusive"] and "against" in fields:
        told = N_("{why}, so it is too early to say whether the rules differ from {other}.")
        return _(told, why=_why_inconclusive(fields), other=fields["against"])
    if fields["inconclusive"]:
        return _("{why}, so it is too early to say whether the rules hold.", why=_why_inconclusive(fields))
    if "against" in fields:
        told = N_("No difference from {other} was found in {games}. That is no proof that there is none.")
        return _(told, other=fields["against"], games=_games(fields))
    return _("Nothing broke in {games}. That is a search, and not a proof.", games=_games(fields))


def _games(fields: Json) -> str:
    players = fields["players"]
    seats = players_counted(players[-1])
    if len(players) > 1:
        seats = _("{fewest} to {players}", fewest=players[0], players=seats)
    return _("{games} for {players}", games=games_counted(fields["games"]), players=seats)


def _why_inconclusive(fields: Json) -> str:
    if whole := fields["whole_games"]:
        return ngettext(
            "The time ran out after only {n:,} whole game", "The time ran out after only {n:,} whole games", whole
        )
    return (
        _("The time ran out before any game reached its end") if fields["cut_short"] else _("No game reached its end")
    )


def _about_the_failures(fields: Json) -> str:
    """The search's own games are left out, since they would read as a rate."""
    failures = fields["failures"]
    if not fields["games"]:
        return ngettext("{n:,} failure, before any search.", "{n:,} failures, before any search.", len(failures))
    if "against" in fields:
        return _("These rules differ from {other}.", other=fields["against"])
    measured = [each for each in failures if each["random_play"]]
    commonest = max(measured, key=lambda each: sum(table["failed"] for table in each["random_play"]), default=None)
    found = ngettext("{n} failure was found.", "{n} failures were found.", len(failures))
    return f"{found} {how_often(commonest, is_of_several=len(failures) > 1)}" if commonest else found


def how_often(failure: Json, *, is_of_several: bool = False) -> str:
    """Empty if that was not measured. One that `is_of_several` is the commonest of them."""
    tables = failure["random_play"]
    if not tables:
        return ""
    games = sum(table["games"] for table in tables)
    failed = sum(table["failed"] for table in tables)
    values = {
        "played": ngettext("{n:,} game of random moves", "{n:,} games of random moves", games),
        "what": _("the commonest") if is_of_several else _("it"),
    }
    if not failed:
        return _("None of {played} met {what}. People play otherwise, and may meet it often.", **values)
    sentence = _(
        "{failed:,} of {played} met {what} ({share}).", failed=failed, share=rough_share(failed / games), **values
    )
    worst = max(tables, key=lambda table: table["failed"] / table["games"])
    if worst["failed"] / worst["games"] <= failed / games + _WORTH_A_MENTION:
        return sentence
    players = players_counted(worst["players"])
    most = _("With {players}, {failed} of {games} did.", players=players, failed=worst["failed"], games=worst["games"])
    return f"{sentence} {most}"


def particulars(fields: Json) -> Iterator[str]:
    if (whole := fields["whole_games"]) and not fields["failures"] and not fields["inconclusive"]:
        if in_depth := fields["games_on_both_engines"]:
            yield ngettext(
                "Most were short; {whole:,} were played from start to end, and {n:,} was checked in depth.",
                "Most were short; {whole:,} were played from start to end, and {n:,} were checked in depth.",
                in_depth,
                whole=whole,
            )
        else:
            yield _("Most were short; {whole:,} were played from start to end.", whole=whole)
    if fields["cut_short"]:
        yield _("The time ran out first, so the same seed may not give the same result. --seconds gives it more.")
    if fields["untried"]:
        untried = listed(_counted(n, noun) for noun, n in fields["untried"].items())
        yield _("There was no time to look into {things}.", things=untried)
    if fields["records"]:
        yield ngettext("Replayed {n:,} record first.", "Replayed {n:,} records first.", fields["records"])
    for path in fields["mended"]:
        yield _("{record} no longer fails.", record=path)
    if fields["waived"]:
        yield _("Waived: {names}.", names=listed(fields["waived"]))
    if fields["coverage"]:
        kinds = fields["coverage"]["counts"].items()
        counts = listed(_(_COVERED[kind], **count) for kind, count in kinds if count["of"])
        yield (
            _("Covered so far: {counts}.", counts=counts)
            if fields["inconclusive"]
            else _("Covered: {counts}.", counts=counts)
        )


def _counted(number: int, noun: str) -> str:
    """Of what there was no time for."""
    known = {
        "claim": ngettext("{n:,} claim", "{n:,} claims", number),
        "failure": ngettext("{n:,} failure", "{n:,} failures", number),
        "layer": ngettext("{n:,} layer", "{n:,} layers", number),
        "order": ngettext("{n:,} order", "{n:,} orders", number),
        "record": ngettext("{n:,} record", "{n:,} records", number),
        "mutant": ngettext("{n:,} mutant", "{n:,} mutants", number),
    }
    return known[noun]


def about_the_stack(fields: Json) -> Iterator[str]:
    stack = fields["stack"]
    if other := stack["other_order"]:
        yield _("The order matters: {order} plays differently: {message}.", **other)
        if other["record"]:
            yield "  " + _("See {record}.", record=other["record"])
    for each in stack["impossible_orders"]:
        yield _("The order matters: {order} is refused at {place}: {message}.", place=place(each), **each)
    if stack["orders_tried"] and not stack["order_matters"]:
        yield ngettext(
            "The order was not found to matter, in {n:,} other order.",
            "The order was not found to matter, in {n:,} other orders.",
            stack["orders_tried"],
        )
    for layer in stack["idle_layers"]:
        yield _(
            "The layer {layer} has no effect that could be found: the stack plays the same without it.", layer=layer
        )
    if not stack["idle_layers"] and LAYER not in fields["untried"]:
        yield _("Every layer has an effect.")
    for each in stack["failing_records"]:
        yield _("A record of {layer} fails in the stack: {record}:{line}: {message}.", **each)


def about_the_mutants(fields: Json) -> str:
    count = fields["mutants"]["count"]
    caught = fields["mutants"]["caught"]
    if not count and "mutant" in fields["untried"]:
        return _("The time ran out before any mutant was tried.")
    if not count:
        return _("This file has no number, comparison or requirement to change.")
    return ngettext(
        "Your records and invariants catch {caught} of {n:,} mutant ({share}).",
        "Your records and invariants catch {caught} of {n:,} mutants ({share}).",
        count,
        caught=caught,
        share=rough_share(caught / count),
    )
