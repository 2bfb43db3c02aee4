"""`tilewright play`."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tilewright.api.game import Game
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.seats import HUMAN, players_asked_for, read_seats, trained
from tilewright.bots.builtin import Bot, any_thinks, seat_streams
from tilewright.cli import options, output
from tilewright.engine.match import Match, Start
from tilewright.engine.state import Setup
from tilewright.language.loader import Setting, load_program, open_rules
from tilewright.reading.commands import command_line
from tilewright.reading.documents import KINDS, RECORD, Document, Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import check_writable
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.records.replay import play_record
from tilewright.simulation.engine_choice import start_match

_SEEDS_TO_PICK_FROM = 10**6  # few enough digits to type again


def play(
    rules: Annotated[
        str, typer.Argument(metavar="RULES", help="A built-in name, a file, a stack such as a+b, or a saved game.")
    ],
    bots: Annotated[
        str,
        typer.Option(metavar="A,B", help="Each seat's: human, random, greedy, mcts:N or FILE.py. One name fills all."),
    ] = "random",
    players: options.Players = None,
    seed: Annotated[int | None, options.seed_option("Fixes the draws and the bots' choices.")] = None,
    settings: options.Settings = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game as a record.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --record replace a file.")] = False,
    engine: Annotated[
        options.EngineName | None, typer.Option(case_sensitive=False, help="By default, native if a bot has to think.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play one game, between bots or people, and explain it."""
    changes = options.read_settings(settings)
    library = Library(Report())
    with output.exiting_on_faults(as_json, record):
        seated = read_seats(bots, with_people=True)
        seats = players_asked_for(seated, players)
        natively = engine is options.EngineName.NATIVE or (engine is None and any_thinks(seated))

        def start(setup: Setup) -> Match:
            seated[:] = trained(
                setup.program, seated * (setup.players // len(seated)), Reporter(None), natively=natively
            )
            return start_match(setup, output.tell, natively=natively, bots=seated)

        if record:
            check_writable(record, overwrite=force)
        documents = library.open_stack(given_name(rules), Path(), KINDS)
        if [document.kind for document in documents] == [RECORD]:
            match = _resumed(documents[0], changes, library, seats, start)
        else:
            program = load_program(open_rules([given_name(rules)], Path(), library), changes, library)
            seats = options.seats_for(program, seats)
            match = start(Setup(program, seats, secrets.randbelow(_SEEDS_TO_PICK_FROM) if seed is None else seed))
        if not as_json:
            output.show_problems(library.report.problems)
        _play(match, seated, match.state.setup.seed if seed is None else seed, as_json)
    saved = output.rescue(Game(match), record) if record or not match.finished else None
    if as_json:
        output.show_json({**_fields(match), "record": saved and str(saved)}, library.report.problems)
    elif saved:
        goes_on = "" if match.finished else f" To go on: {command_line('play', saved, '--bots', bots)}"
        output.say(f"Saved to {saved}.{goes_on}")
    if record and saved != record:
        output.say(f"error: {record} could not be written", aside=True)
        raise typer.Exit(1)


def _resumed(
    document: Document, settings: Sequence[Setting], library: Library, seats: int | None, start: Start
) -> Match:
    record = read_record(document, library, None, settings)
    if seats not in (None, record.players):
        raise typer.BadParameter(f"the saved game has {record.players} players", param_hint="--players or --bots")
    match = play_record(record, library.report, start, finish_last_turn=False)
    library.report.stop_on_errors()
    return match


def _play(match: Match, bots: Sequence[Bot | None], seed: int, as_json: bool) -> None:
    """Returns early if a person quits."""
    from tilewright.cli.human import Human, Quit
    from tilewright.cli.screen import Screen

    screen = Screen(aside=as_json)
    setup = match.state.setup
    names = [bot.name if bot else HUMAN for bot in bots]
    streams = seat_streams(seed, setup.players)
    human = Human(screen, [seat for seat, bot in enumerate(bots) if bot is None])
    is_watched = not as_json or bool(human.seats)
    if is_watched:
        screen.say(f"{setup.program.origin.title}: {', '.join(names)}; seed {setup.seed}", "bold")
    try:
        while decision := match.state.decision:
            if bot := bots[decision.player]:
                match.take(bot.choose(match, streams[decision.player]))
            else:
                screen.narrate(match, viewer=decision.player)
                human.act(match)
    except (Quit, KeyboardInterrupt):
        screen.say()
        return
    if is_watched:
        screen.narrate(match)
        screen.board(match.state)
        screen.say(output.result_line(match.state.scores, match.state.winners), "bold")


def _fields(match: Match) -> dict[str, object]:
    state = match.state
    return {
        "scores": state.scores,
        "finished": match.finished,
        "winners": [winner + 1 for winner in state.winners],
        "seed": state.setup.seed,
        "events": [asdict(event) for event in state.events],
        "discards": [asdict(discard) for discard in state.discards],
    }
