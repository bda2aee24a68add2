"""Gives a connection a native host of its own, as a browser would. One WebSocket message is one frame."""

import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection

from clearcopy.bridge.framing import LENGTH


def relay(connection: ServerConnection) -> None:
    command = [sys.executable, "-P", "-m", "clearcopy.bridge"]
    with (
        suppress(ConnectionClosed, BrokenPipeError),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host,
    ):
        assert host.stdin and host.stdout
        threading.Thread(target=_pass_replies, args=(host.stdout, connection), daemon=True).start()
        # The host ends when its input does, and then so does the thread that reads its output.
        with host.stdin:
            while True:
                frame = connection.recv(decode=False)
                host.stdin.write(LENGTH.pack(len(frame)) + frame)
                host.stdin.flush()


def _pass_replies(replies: IO[bytes], connection: ServerConnection) -> None:
    with suppress(ConnectionClosed, ValueError):
        while len(header := replies.read(LENGTH.size)) == LENGTH.size:
            connection.send(replies.read(*LENGTH.unpack(header)), text=True)
    connection.close()
