"""Turning the callbacks of the parts below into one stream of `Progress`."""

import logging
from dataclasses import replace

from tilewright.api.progress import OnProgress, Progress
from tilewright.simulation.notices import PassingNotice

STARTING = "Starting"
PLAYING = "Playing"
TRAINING = "Training bots"


class Reporter:
    """With no callback, notices go to the `tilewright` logger, which by default prints them."""

    def __init__(self, callback: OnProgress | None) -> None:
        self.callback = callback
        self.notices: tuple[str, ...] = ()
        self.latest = Progress(STARTING, 0)
        self._told: set[str] = set()
        self.games_done = 0
        self.games_in_all = 0

    def report(self, progress: Progress) -> None:
        self.latest = progress
        self.repeat()

    def repeat(self) -> None:
        """While there is no news, so that the callback has its chance to cancel."""
        if self.callback:
            self.callback(self.latest)

    def tell(self, notice: str) -> None:
        if notice in self._told:
            return
        self._told.add(notice)
        if not isinstance(notice, PassingNotice):
            self.notices += (notice,)
        if self.callback:
            self.callback(replace(self.latest, notice=str(notice)))
        else:
            logging.getLogger("tilewright").warning("%s", notice)

    def stage(self, stage: str, share: float) -> None:
        self.report(Progress(stage, min(1, share)))

    def training(self, rounds_done: int, rounds_in_all: int) -> None:
        self.stage(TRAINING, rounds_done / max(1, rounds_in_all))

    def expect_games(self, games: int) -> None:
        self.games_in_all = self.games_done + games

    def played(self, games: int) -> None:
        """So many more are done."""
        self.games_done += games
        total = max(self.games_done, self.games_in_all)
        self.report(Progress(PLAYING, self.games_done / max(1, total), self.games_done, total))
