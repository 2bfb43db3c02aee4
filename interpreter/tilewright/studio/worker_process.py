"""Rules run in other processes, so that a slow one can be stopped and never holds up the page."""

import gc
import os
import threading
import time
from contextlib import suppress
from enum import Enum, auto
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from tilewright import Progress
from tilewright.api.internal.reporter import STARTING, TRAINING
from tilewright.api.internal.studio.files import tie_to_parent
from tilewright.api.internal.words import Catalogue, current_language, in_language
from tilewright.studio.folder import Folder, RequestError

_ = Catalogue("studio-design").gettext

Json = dict[str, Any]
_POLL_SECONDS = 0.05


class _Reply(Enum):
    PROGRESS = auto()
    ANSWER = auto()
    ERROR = auto()


class _Child(NamedTuple):
    process: BaseProcess
    pipe: Connection


class WorkerProcess:
    """One process, which answers one question at a time.

    It is killed after `timeout` seconds, or after `timeout_if_queued` seconds if another question
    is waiting. Training bots is not timed, but always makes way, since its finished stages are kept.
    The next question starts a new process. `warm_up` is a question that it asks itself first, so
    that the page does not wait for imports.
    """

    def __init__(self, folder: Folder, timeout: float, timeout_if_queued: float, warm_up: str = "") -> None:
        self.folder = folder
        self.timeout = timeout
        self.timeout_if_queued = timeout_if_queued
        self.warm_up = warm_up
        self.progress = Progress(STARTING, 0)
        self._child: _Child | None = None
        self._lock = threading.Lock()
        self._queued: list[str] = []
        self._is_cancelled = False

    def start(self) -> _Child:
        if self._child is None or not self._child.process.is_alive():
            context = get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self.folder, theirs, self.warm_up), daemon=True)
            process.start()
            theirs.close()
            self._child = _Child(process, ours)
        return self._child

    def close(self) -> None:
        child = self._child
        self._child = None
        self._is_cancelled = True
        if child:
            child.process.kill()
            child.process.join()

    def cancel(self) -> None:
        self._is_cancelled = True

    def ask(self, question: str, details: Json) -> Json:
        """It blocks. Raises RequestError."""
        self._queued.append(question)
        with self._lock:
            self._queued.remove(question)
            self._is_cancelled = False
            self.progress = Progress(STARTING, 0)
            pipe = self.start().pipe
            try:
                pipe.send((question, details, current_language()))
                return self._wait_for_answer(pipe)
            except (EOFError, OSError):
                self.close()
                raise RequestError(500, _("The process that runs the rules has stopped. Try again.")) from None

    def _wait_for_answer(self, pipe: Connection) -> Json:
        started = time.monotonic()
        while not self._is_cancelled:
            if pipe.poll(_POLL_SECONDS):
                kind, content = pipe.recv()
                if kind is _Reply.ANSWER:
                    return dict(content)
                if kind is _Reply.ERROR:
                    raise RequestError(*content)
                self.progress = content
                if self.progress.stage == TRAINING:
                    started = time.monotonic()
            waited = time.monotonic() - started
            if waited > self.timeout:
                self.close()
                fault = _("These rules took more than {limit:.0f} seconds, and were stopped.", limit=self.timeout)
                raise RequestError(504, fault)
            if self._queued and (waited > self.timeout_if_queued or self.progress.stage == TRAINING):
                self.close()
                raise RequestError(409, _("This was stopped to make way for something newer, perhaps in another tab."))
        self.close()
        raise RequestError(409, _("Cancelled."))


def _serve(folder: Folder, pipe: Connection, warm_up: str) -> None:
    tie_to_parent()
    from tilewright.studio.dispatch import answer

    def report_progress(progress: Progress) -> None:
        pipe.send((_Reply.PROGRESS, progress))

    def reply_to(question: str, details: Json, language: str | None = None) -> tuple[_Reply, object]:
        try:
            with in_language(language):
                return _Reply.ANSWER, answer(question, details, folder, report_progress)
        except RequestError as error:
            return _Reply.ERROR, error.args
        except Exception as error:
            if os.environ.get("TILEWRIGHT_TRACEBACK"):
                raise
            return _Reply.ERROR, (500, f"A fault in Tilewright itself, not in your files: {error!r}")

    if warm_up:
        reply_to(warm_up, {"file": "rulebook/safari.yaml"})
    gc.freeze()  # a search of all the modules for garbage would stall an answer
    with suppress(EOFError, OSError):
        while True:
            pipe.send(reply_to(*pipe.recv()))
