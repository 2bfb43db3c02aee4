"""An operation's progress, as a bar in a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from tilewright import Progress
from tilewright.api.internal.saving import is_progress_kept
from tilewright.api.internal.words import N_, Catalogue
from tilewright.api.progress import OnProgress
from tilewright.cli import output

_ = Catalogue("play").gettext
_STAGES = (N_("Playing"), N_("Training bots"))  # a `Progress` names them in English

_INTERRUPTED = 130


def tell_notices(progress: Progress) -> None:
    if progress.notice:
        output.tell(progress.notice)


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """Gives the callback. Notices are printed even where there is no terminal to show a bar."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = [*bars.Progress.get_default_columns(), bars.TextColumn("{task.fields[count]}")]
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(_("Starting"), total=1, count="")

        def show(progress: Progress) -> None:
            tell_notices(progress)
            if _(progress.stage) != bar.tasks[0].description:
                bar.reset(task, description=_(progress.stage))  # or the time left would rest on the stage before
            count = (
                "" if progress.total is None else _("{done:,} of {total:,}", done=progress.done, total=progress.total)
            )
            bar.update(task, completed=progress.share, count=count)

        yield show


@contextmanager
def stopping_plainly(*, keeps_games: bool = False) -> Iterator[None]:
    """For Ctrl-C in a command that may train bots, or that keeps its games so as to go on later."""
    try:
        yield
    except KeyboardInterrupt:
        kept = "games and stages of training" if keeps_games else "stages of training"
        going_on = f" Any finished {kept} are kept: run the same command to go on from there."
        output.tell(f"Stopped.{going_on}" if is_progress_kept() else "Stopped.")
        raise typer.Exit(_INTERRUPTED) from None
