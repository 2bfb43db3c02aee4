"""`tilewright studio`."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tilewright import in_language
from tilewright.api.internal.text import printable
from tilewright.api.internal.words import current_language
from tilewright.cli import options, output

_USUAL_FOLDER = Path("my-rules")
_USUAL_PORT = 8642
_LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 10


def studio(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", file_okay=False, help="Your files. It is made with the first.")
    ] = _USUAL_FOLDER,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="By default, 8642 or the next free.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Such as ru. By default, the browser's.")] = None,
) -> None:
    """Edit, play and test rules in your browser. The built-in games and the examples are there to start from."""
    import uvicorn

    from tilewright.studio.folder import Folder
    from tilewright.studio.server import Studio

    with options.naming_options(), in_language(language):
        chosen = current_language() if language else None
    listener = _listen([port] if port is not None else [*range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED), 0])
    port = listener.getsockname()[1]
    root = Path(os.path.realpath(folder))
    served = Studio(Folder(root), chosen)
    address = f"http://{_LOOPBACK}:{port}/"
    output.say(f"The studio is at {address} and keeps your files in {root}. Ctrl-C stops it.")
    if browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            served.close()  # or it would wait for a test that is running
            await super().shutdown(sockets)

    config = uvicorn.Config(served.app(port), log_level="warning", ws="none", timeout_graceful_shutdown=2)
    with listener, suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _listen(ports: list[int]) -> socket.socket:
    for port in ports:
        try:
            listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            fault = printable(f"port {port} cannot be used: {error.strerror}")
            continue
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer would wait 40 ms
        return listener
    raise typer.BadParameter(fault, param_hint="--port")
