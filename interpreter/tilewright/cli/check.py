"""`tilewright check`."""

from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Rulebooks, tile sets or records.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Find the faults in rulebooks, tile sets and records.

    With --rules, a tile set or house rule is checked on top of those rules, and a record is played by them.
    """
    all_ok = True
    for name in files:
        with output.exiting_on_faults(as_json):
            result = tilewright.check(name, rules=rules, parameters=options.parameters(settings))
        output.show(result, as_json)
        all_ok &= result.ok
    if not all_ok:
        raise typer.Exit(1)
