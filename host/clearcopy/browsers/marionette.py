"""Loads an unsigned add-on into a starting Firefox, which every edition allows only through its remote control."""

import json
import socket
import subprocess
import time
from pathlib import Path

from clearcopy.browsers.errors import BrowserError

# Seconds for Firefox to start with a new profile on a very busy machine.
START_TIMEOUT = 90
# A free port, which Firefox writes into the profile, and none of the settings that it would change for automated tests.
PREFERENCES = {"marionette.port": 0, "remote.prefs.recommended": False}


def load_add_on(firefox: subprocess.Popen[bytes], profile: Path, add_on: Path, address: str) -> None:
    """Shows `address` once the add-on can see it load, and shuts the remote control."""
    commands = [
        ("WebDriver:NewSession", {"pageLoadStrategy": "none"}),
        ("Addon:Install", {"path": str(add_on), "temporary": True, "allowPrivateBrowsing": True}),
        ("WebDriver:Navigate", {"url": address}),
        ("Marionette:AcceptConnections", {"value": False}),
    ]
    try:
        with socket.create_connection(("127.0.0.1", _port(firefox, profile)), START_TIMEOUT) as connection:
            _receive(connection)
            for number, (name, parameters) in enumerate(commands):
                message = json.dumps([0, number, name, parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                if error := json.loads(_receive(connection))[2]:
                    raise BrowserError(f"Firefox refused to load Clearcopy: {error['message']}")
    except OSError as error:
        raise BrowserError(f"Firefox stopped while Clearcopy was being loaded ({error}). Try again.") from None


def _port(firefox: subprocess.Popen[bytes], profile: Path) -> int:
    announcement = profile / "MarionetteActivePort"
    deadline = time.monotonic() + START_TIMEOUT
    while firefox.poll() is None and time.monotonic() < deadline:
        if announcement.exists() and (port := announcement.read_text().strip()):
            return int(port)
        time.sleep(0.05)
    raise BrowserError("Firefox did not start. Check that it starts by itself, or use `--browser chromium`.")


def _receive(connection: socket.socket) -> bytes:
    """A message is its length in digits, a colon and JSON."""
    length = b""
    while (digit := connection.recv(1)) != b":":
        if not digit:
            raise ConnectionResetError("it hung up")
        length += digit
    message = b""
    while len(message) < int(length):
        if not (part := connection.recv(int(length) - len(message))):
            raise ConnectionResetError("it hung up")
        message += part
    return message
