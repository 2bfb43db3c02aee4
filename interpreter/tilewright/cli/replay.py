"""`tilewright replay` and `tilewright moves`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted
from tilewright.records import replay as replaying
from tilewright.records.files import open_record
from tilewright.simulation.engine_choice import start_match


def replay(
    records: Annotated[list[str], typer.Argument(metavar="RECORD...", help="Record files.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    engine: options.Engine = options.EngineName.REFERENCE,
    board: Annotated[bool, typer.Option("--board", help="Draw the board where the record stops.")] = False,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Save that board as .svg or .png.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --picture replace a file.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only the result.")] = False,
    as_json: options.Json = False,
) -> None:
    """Play records through, and explain every point."""
    changes = options.read_settings(settings)
    failed = False
    start = partial(start_match, tell=output.tell, natively=engine is options.EngineName.NATIVE)
    if picture:
        options.check_ending(picture, (".svg", ".png"), "--picture")
        if len(records) > 1:
            raise typer.BadParameter("one picture shows one record", param_hint="--picture")
    for name in records:
        report = Report()
        try:
            outcome = replaying.replay(open_record(name, report, rules, changes), report, start)
            if picture:
                from tilewright.render.pictures.board import board_picture

                output.write_picture(picture, board_picture(outcome.match.state), overwrite=force)
        except TilewrightError as error:
            output.show_failure(error, as_json, file=name)
            failed = True
            continue
        if as_json:
            output.show_json({"file": name, **_fields(outcome)}, report.problems)
        else:
            output.show_problems(report.problems)
            _explain(outcome, f"{name}: " if len(records) > 1 else "", board, quiet)
    if failed:
        raise typer.Exit(1)


def _fields(outcome: replaying.Outcome) -> dict[str, object]:
    return {
        "scores": outcome.scores,
        "final": outcome.final,
        "finished": outcome.match.finished,
        "winners": [winner + 1 for winner in outcome.match.state.winners],
        "events": [asdict(event) for event in outcome.events],
        "final_events": [asdict(event) for event in outcome.final_events],
        "discards": [asdict(discard) for discard in outcome.discards],
    }


def _tell_turns(outcome: replaying.Outcome) -> None:
    """Within a turn, discards come before points."""
    lines = [(discard.final, discard.turn, output.discard_line(discard)) for discard in outcome.discards]
    for event in outcome.events:
        lines.append((event.final, event.turn, f"{output.turn_label(event):<8} {output.event_line(event)}"))
    for _, _, line in sorted(lines, key=lambda entry: entry[:2]):
        output.say(line)


def _explain(outcome: replaying.Outcome, prefix: str, board: bool, quiet: bool) -> None:
    state = outcome.match.state
    if not quiet:
        _tell_turns(outcome)
    if board:
        from tilewright.cli.screen import Screen

        Screen(aside=False).board(state)
    if outcome.match.finished:
        output.say(prefix + output.result_line(outcome.scores, state.winners))
        return
    for event in () if quiet else outcome.final_events:
        output.say(f"{'if over':<8} {output.event_line(event)}")
    turns = counted(outcome.match.answers[-1].line if outcome.match.answers else 0, "turn")
    output.say(
        f"{prefix}Scores after {turns}: {output.scores_line(outcome.scores)}. "
        f"If the game ended here: {output.scores_line(outcome.final)}."
    )


def moves(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A record file.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """List the legal moves after a record's last move.

    A last line that ends with `=>` and its scores is a finished turn.
    """
    report = Report()
    with output.exiting_on_faults(as_json):
        read = open_record(record, report, rules, options.read_settings(settings))
        match = replaying.play_record(read, report, finish_last_turn=False)
        texts = [match.text(choice) for choice in replaying.next_choices(match, report)]
    decision = match.state.decision
    if as_json:
        player, can_pass = (decision.player + 1, not decision.required) if decision else (None, False)
        output.show_json({"player": player, "moves": texts, "can_pass": can_pass}, report.problems)
        return
    output.show_problems(report.problems)
    if decision is None:
        output.say("The game is over.", aside=True)
        return
    or_pass = "" if decision.required else ", or may pass"
    output.say(
        f"Turn {match.state.line}: player {decision.player + 1} has {counted(len(texts), 'move')}{or_pass}.", aside=True
    )
    for text in texts:
        output.say(text)
