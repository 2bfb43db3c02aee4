"""What every worker process does first."""

import os
import signal
import threading
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess


def tie_to_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this process when the parent ends, however that happens.

    A killed parent runs no clean-up, so the child has to notice. It waits on the parent's sentinel,
    which the operating system itself signals: a process handle on Windows, and elsewhere a pipe.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := parent_process():
        threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: BaseProcess) -> None:
    parent.join()
    os._exit(0)  # sys.exit would end only this thread
