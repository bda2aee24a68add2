"""Listens on loopback, and turns away all but a paired extension."""

import logging
import re
import threading
import time
from contextlib import suppress
from http import HTTPStatus

from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.http11 import Request, Response
from websockets.sync.client import connect
from websockets.sync.server import Server, ServerConnection, serve
from websockets.typing import Origin

from clearcopy.browsers.extension import chromium_origins
from clearcopy.server import handshake, pairings
from clearcopy.server.errors import ServerError
from clearcopy.server.relay import relay

LOOPBACK = "127.0.0.1"
# Below the range from which Linux hands out ports to outgoing connections.
DEFAULT_PORT = 27465
# Firefox makes up an origin for each installation, so there only the key tells Clearcopy from another add-on.
FIREFOX_ORIGIN = re.compile(r"moz-extension://[0-9a-f-]{36}")
# Twice the extension's largest frame.
MAX_FRAME_BYTES = 4 * 2**20
# The close code by which the extension knows to ask for a new pairing.
NOT_PAIRED = 4401
# Seconds between looks at whether the server has been turned off.
WATCH_INTERVAL = 0.5
# Seconds for a running server to show itself.
PROBE_TIMEOUT = 5


def listen(port: int) -> Server:
    # A stranger's failed attempt is not worth a traceback.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    try:
        return serve(
            _attend,
            LOOPBACK,
            port,
            origins=[*map(Origin, chromium_origins()), FIREFOX_ORIGIN],
            process_request=_check_host,
            max_size=MAX_FRAME_BYTES,
            compression=None,
            server_header=None,
            # On loopback a lost peer is noticed at once, and a busy one may be slow to answer pings.
            ping_interval=None,
        )
    except OSError as error:
        raise ServerError(f"Can't listen on port {port}: {error.strerror}. Choose another with --port.") from None


def run(server: Server) -> None:
    """Until the server is turned off or moved to another port."""
    port = server.socket.getsockname()[1]
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        while pairings.stored_port() == port:
            time.sleep(WATCH_INTERVAL)


def is_running(port: int) -> bool:
    address, origin = f"ws://{LOOPBACK}:{port}", Origin(chromium_origins()[0])
    try:
        with connect(address, origin=origin, proxy=None, open_timeout=PROBE_TIMEOUT) as connection:
            handshake.Challenge.model_validate_json(connection.recv(PROBE_TIMEOUT))
    except (OSError, WebSocketException, ValidationError):
        return False
    return True


def _check_host(connection: ServerConnection, request: Request) -> Response | None:
    """A website whose name is made to lead to loopback still sends that name."""
    if request.headers.get_all("Host") != [f"{LOOPBACK}:{connection.local_address[1]}"]:
        return connection.respond(HTTPStatus.FORBIDDEN, "")
    return None


def _attend(connection: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        if handshake.admits(connection):
            relay(connection)
        else:
            connection.close(NOT_PAIRED)
