"""Rules run in other processes, so that a slow one can be stopped and never holds up the page."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from tilewright.studio.folder import Folder, Refused

Json = dict[str, Any]
_PROGRESS, _ANSWER, _REFUSAL = range(3)


class Lane:
    """One process, which answers one question at a time.

    It is given up after `patience` seconds; or after `courtesy` seconds, if another question is waiting.
    """

    def __init__(self, folder: Folder, patience: float, courtesy: float, warms_up: str = "") -> None:
        self.folder, self.patience, self.courtesy, self.warms_up = folder, patience, courtesy, warms_up
        self.progress: tuple[str, float] = ("", 0)
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._turn, self._waiting, self._is_cancelled = threading.Lock(), list[None](), False

    def start(self) -> tuple[BaseProcess, Connection]:
        if self._worker is None or not self._worker[0].is_alive():
            context = get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self.folder, theirs, self.warms_up), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        return self._worker

    def close(self) -> None:
        worker, self._worker, self._is_cancelled = self._worker, None, True
        if worker:
            worker[0].kill()
            worker[0].join()

    def cancel(self) -> None:
        self._is_cancelled = True

    def ask(self, question: str, details: Json) -> Json:
        """It blocks. Raises Refused."""
        self._waiting.append(None)
        with self._turn:
            self._waiting.pop()
            self._is_cancelled, self.progress = False, ("Starting", 0)
            _, pipe = self.start()
            try:
                pipe.send((question, details))
                return self._answer(pipe)
            except (EOFError, OSError):
                self.close()
                raise Refused(500, "The process that runs the rules has stopped. Try again.") from None

    def _answer(self, pipe: Connection) -> Json:
        started = time.monotonic()
        while not self._is_cancelled:
            if pipe.poll(0.05):
                kind, content = pipe.recv()
                if kind == _ANSWER:
                    return dict(content)
                if kind == _REFUSAL:
                    raise Refused(*content)
                self.progress = content
            waited = time.monotonic() - started
            if waited > self.patience:
                self.close()
                raise Refused(504, f"These rules took more than {self.patience:.0f} seconds, and were stopped.")
            self._is_cancelled |= bool(self._waiting) and waited > self.courtesy
        self.close()
        raise Refused(409, "Cancelled.")


def _serve(folder: Folder, pipe: Connection, warms_up: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    from tilewright.studio.dispatch import answer

    if warms_up:
        with suppress(Refused):
            answer(warms_up, {"file": "rulebook/safari.yaml"}, folder, lambda _, __: None)
    gc.freeze()  # a search of all the modules for garbage would stall an answer
    with suppress(EOFError, OSError):
        while True:
            question, details = pipe.recv()
            pipe.send(_outcome(lambda: answer(question, details, folder, lambda *now: pipe.send((_PROGRESS, now)))))  # noqa: B023


def _outcome(work: Callable[[], Mapping[str, object]]) -> tuple[int, object]:
    try:
        return _ANSWER, work()
    except Refused as refused:
        return _REFUSAL, refused.args
    except Exception as error:
        if os.environ.get("TILEWRIGHT_TRACEBACK"):
            raise
        return _REFUSAL, (500, f"A fault in Tilewright itself, not in your files: {error!r}")


def _end_with_the_server() -> None:
    from multiprocessing import parent_process

    if server := parent_process():
        server.join()
        os._exit(0)
