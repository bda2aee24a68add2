"""Each side proves that it has the key, without sending it: any user of this computer could be at either end.

The extension's half is in extension/src/background/host/websocket.ts.
"""

import hmac
import secrets

from pydantic import BaseModel, ValidationError
from websockets.sync.server import ServerConnection

from clearcopy.server import pairings

# Seconds for the extension to answer the challenge.
TIMEOUT = 10


class Challenge(BaseModel):
    clearcopy: str


class Answer(BaseModel):
    nonce: str
    proof: str


class Welcome(BaseModel):
    proof: str


def admits(connection: ServerConnection) -> bool:
    challenge = secrets.token_hex(16)
    connection.send(Challenge(clearcopy=challenge).model_dump_json())
    try:
        answer = Answer.model_validate_json(connection.recv(TIMEOUT))
    except (TimeoutError, ValidationError):
        return False

    def signed(key: pairings.Key, role: str) -> str:
        # With the port, so that a program on another one can't pass the proofs along.
        words = f"{role} {connection.local_address[1]} {challenge} {answer.nonce}"
        return hmac.new(key.text.encode(), words.encode(), "sha256").hexdigest()

    for key in pairings.valid_keys():
        is_proven = hmac.compare_digest(signed(key, "extension").encode(), answer.proof.encode())
        if is_proven and (key.expires is None or pairings.redeem_code(signed(key, "secret"))):
            connection.send(Welcome(proof=signed(key, "host")).model_dump_json())
            return True
    return False
