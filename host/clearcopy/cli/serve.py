"""`clearcopy serve`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json, tell
from clearcopy.server.errors import ServerError

AtLogin = Annotated[bool, typer.Option("--at-login", help="Serve in the background, now and after each log-in.")]
Off = Annotated[bool, typer.Option("--off", help="Stop serving, also at log-in, and forget every pairing.")]
Port = Annotated[int | None, typer.Option("--port", min=1024, max=65535, help="Without it, the last one used.")]


def serve(at_login: AtLogin = False, off: Off = False, port: Port = None, as_json: Json = False) -> None:
    """Serve a Snap or Flatpak browser, which can't start the host, on loopback. Prints a code to pair it with."""
    if off and (at_login or port):
        raise ServerError("--off goes with neither --at-login nor --port.")
    try:
        if off:
            _turn_off(as_json)
        else:
            _turn_on(port, at_login, as_json)
    except OSError as error:
        raise ServerError(f"Can't change the server's files: {error}. Check that folder's permissions.") from None


def _turn_on(wanted_port: int | None, at_login: bool, as_json: bool) -> None:
    from clearcopy.server import listener, login, pairings

    port = wanted_port or pairings.stored_port() or listener.DEFAULT_PORT
    is_running = port == pairings.stored_port() and listener.is_running(port)
    server = None if is_running else listener.listen(port)
    if at_login:
        login.add()
    pairings.store_port(port)
    _print_code(pairings.new_code(port), pairings.CODE_MINUTES, as_json)
    if server and at_login:
        server.socket.close()
        login.start_now()
    elif server:
        tell(f"Serving on {listener.LOOPBACK}:{port}. Ctrl+C stops it.")
        with suppress(KeyboardInterrupt):
            listener.run(server)


def _print_code(code: str, minutes: int, as_json: bool) -> None:
    if as_json:
        print_json({"code": code, "minutes": minutes})
    else:
        print(f"To pair a browser, enter this on Clearcopy's set-up page. It works once, for {minutes} minutes.")
        print(f"\n    {code}\n")
    sys.stdout.flush()


def _turn_off(as_json: bool) -> None:
    from clearcopy.server import login, pairings

    login.remove()
    pairings.forget_all()
    if as_json:
        print_json({"serving": False})
    else:
        print("The server is off, and no browser is paired.")
