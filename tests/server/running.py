"""A real `clearcopy serve` on a free port, and the extension's side of its handshake."""

import hmac
import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.extension import extension_id
from websockets.sync.client import connect
from websockets.sync.server import serve

CLEARCOPY = Path(sys.executable).with_name("clearcopy")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@contextmanager
def serving(environment=None):
    command = [CLEARCOPY, "serve", "--json", "--port", str(port := free_port())]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            process.port, process.code = port, json.loads(process.stdout.readline())["code"]
            yield process
        finally:
            process.terminate()


@contextmanager
def impostor(port):
    """Follows the handshake without the secret. Gives, for each visit that has ended, all that was sent in it."""
    visits = []

    def attend(connection):
        connection.send(json.dumps({"clearcopy": "challenge"}))
        answer = connection.recv()
        connection.send(answer)
        visits.append([answer, *connection])

    with serve(attend, "127.0.0.1", port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield visits


def connected(port, origin="ours", host="127.0.0.1"):
    """`host` goes only into the header."""
    origin = f"chrome-extension://{extension_id(Family.CHROMIUM)}" if origin == "ours" else origin
    return connect(f"ws://{host}:{port}", sock=socket.create_connection(("127.0.0.1", port)), origin=origin)


def prove(connection, port, key):
    """Gives the secret that a code is traded for."""
    challenge = json.loads(connection.recv())["clearcopy"]

    def signed(role):
        return hmac.new(key.encode(), f"{role} {port} {challenge} nonce".encode(), "sha256").hexdigest()

    connection.send(json.dumps({"nonce": "nonce", "proof": signed("extension")}))
    assert json.loads(connection.recv())["proof"] == signed("host")
    return signed("secret")
