"""The `tilewright` command."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from tilewright import TilewrightError
from tilewright.api.errors import public_errors
from tilewright.api.internal.text import printable
from tilewright.cli.balance import balance
from tilewright.cli.check import check
from tilewright.cli.compare import compare
from tilewright.cli.import_game import import_game
from tilewright.cli.kit import kit
from tilewright.cli.new import new
from tilewright.cli.output import show_problems
from tilewright.cli.play import play
from tilewright.cli.replay import moves, replay
from tilewright.cli.review import review
from tilewright.cli.rules import rules
from tilewright.cli.schema import schema
from tilewright.cli.simulate import simulate
from tilewright.cli.studio import studio
from tilewright.cli.sweep import sweep
from tilewright.cli.tiles_draw import draw
from tilewright.cli.tiles_import import import_tiles
from tilewright.cli.tiles_report import report
from tilewright.cli.translate import translate
from tilewright.cli.verify import verify

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    studio,
    new,
    check,
    rules,
    kit,
    play,
    replay,
    moves,
    review,
    verify,
    simulate,
    compare,
    sweep,
    balance,
    translate,
    schema,
):
    app.command()(command)
app.command("import")(import_game)

tiles = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Analyse, draw, print and import tile sets.")
for name, tiles_command in (("report", report), ("draw", draw), ("import", import_tiles)):
    tiles.command(name)(tiles_command)
app.add_typer(tiles, name="tiles")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"tilewright {version('tilewright')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A workshop for tile-laying games. Try: tilewright studio"""


def _set_encoding(stream: object, when_redirected: str) -> None:
    """Windows gives a file or a pipe the local code page, which lacks most letters. A terminal knows its own."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else when_redirected, errors="replace")


def main() -> None:
    atexit.register(gc.freeze)  # spares a last search for garbage, through every parse tree
    _set_encoding(sys.stdin, "utf-8-sig")
    _set_encoding(sys.stdout, "utf-8")
    _set_encoding(sys.stderr, "utf-8")
    try:
        with public_errors():
            app(prog_name="tilewright")
    except TilewrightError as error:
        show_problems(error.problems)
        sys.exit(1)
    except Exception as error:
        if os.environ.get("TILEWRIGHT_TRACEBACK"):
            raise
        typer.echo(printable(f"error: a fault in Tilewright itself, not in your files: {error!r}"), err=True)
        typer.echo("Please report it. TILEWRIGHT_TRACEBACK=1 shows where it happened.", err=True)
        sys.exit(1)
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Else Python tries it again as it exits, and adds a complaint of its own."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
