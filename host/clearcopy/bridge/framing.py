"""Messages of any size over native messaging, whose frames are small: a length, then that many bytes of JSON."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from pydantic import ValidationError

from clearcopy.bridge.protocol import VERSION, Frame
from clearcopy.runtime.limits import MAX_FILE_BYTES

LENGTH = struct.Struct("=I")
# Bytes of body, and of attachment, in a frame. Both in base64 stay below the 1 MiB at which a browser closes the port.
CHUNK_BYTES = 384_000
# Browsers send no larger frame, so a larger length means that the stream is not native messaging.
MAX_FRAME_BYTES = 64 * 2**20
# The largest file with its command. A larger message is dropped as it arrives.
MAX_MESSAGE_BYTES = MAX_FILE_BYTES + 2**16


class BrokenStreamError(Exception):
    """The input is not a series of frames, so nothing more can be read from it."""


@dataclass(frozen=True, slots=True)
class Message:
    id: int
    body: bytes
    attachment: bytes = b""
    version: int = VERSION
    too_large: bool = False


def read_frames(stream: IO[bytes]) -> Iterator[Frame]:
    while len(header := stream.read(LENGTH.size)) == LENGTH.size:
        (length,) = LENGTH.unpack(header)
        if length > MAX_FRAME_BYTES:
            raise BrokenStreamError(f"A frame claims to be {length} bytes long.")
        try:
            yield Frame.model_validate_json(stream.read(length))
        except ValidationError:
            raise BrokenStreamError("A frame is cut off or is not of Clearcopy's protocol.") from None


def write_frame(stream: IO[bytes], frame: Frame) -> None:
    encoded = frame.model_dump_json().encode()
    stream.write(LENGTH.pack(len(encoded)) + encoded)
    stream.flush()


def split(message: Message, chunk: int = CHUNK_BYTES) -> Iterator[Frame]:
    size = max(len(message.body), len(message.attachment), 1)
    for start in range(0, size, chunk):
        end = start + chunk
        body, attachment = message.body[start:end], message.attachment[start:end]
        yield Frame(version=message.version, id=message.id, body=body, attachment=attachment, last=end >= size)


def join(frames: Iterable[Frame], limit: int = MAX_MESSAGE_BYTES) -> Iterator[Message]:
    """The messages that the frames make up. Frames of different messages may alternate."""
    parts: dict[int, list[Frame]] = {}
    sizes: dict[int, int] = {}
    for frame in frames:
        sizes[frame.id] = sizes.get(frame.id, 0) + len(frame.body) + len(frame.attachment)
        if sizes[frame.id] > limit:
            parts[frame.id] = []
        else:
            parts.setdefault(frame.id, []).append(frame)
        if frame.last:
            yield _message(frame, parts.pop(frame.id), too_large=sizes.pop(frame.id) > limit)


def _message(last: Frame, frames: list[Frame], too_large: bool) -> Message:
    body = b"".join(frame.body for frame in frames)
    attachment = b"".join(frame.attachment for frame in frames)
    return Message(last.id, body, attachment, last.version, too_large)
