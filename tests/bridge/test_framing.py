import io
import itertools

import pytest
from clearcopy.bridge import framing
from clearcopy.bridge.framing import BrokenStreamError, Message
from hypothesis import given
from hypothesis import strategies as st

parts = st.tuples(st.binary(max_size=200), st.binary(max_size=200))


def on_the_wire(frames):
    stream = io.BytesIO()
    for frame in frames:
        framing.write_frame(stream, frame)
    return stream.getvalue()


@given(st.lists(parts, max_size=4), st.integers(1, 64))
def test_messages_arrive_whole_however_they_are_cut_and_interleaved(contents, chunk):
    messages = [Message(number, *content) for number, content in enumerate(contents)]
    rounds = itertools.zip_longest(*(framing.split(message, chunk) for message in messages))
    wire = on_the_wire(frame for frames in rounds for frame in frames if frame)
    received = framing.join(framing.read_frames(io.BytesIO(wire)))
    assert sorted(received, key=lambda message: message.id) == messages


def test_no_frame_is_larger_than_a_browser_accepts():
    frames = list(framing.split(Message(2**53, bytes(3_000_000), bytes(3_000_000))))
    assert max(len(on_the_wire([frame])) for frame in frames) <= 2**20


def test_a_message_past_the_limit_is_dropped_and_the_next_one_still_arrives():
    frames = [*framing.split(Message(1, b"{}", bytes(100)), 10), *framing.split(Message(2, b"{}"))]
    assert list(framing.join(frames, limit=50)) == [Message(1, b"", too_large=True), Message(2, b"{}")]


@given(
    st.binary(min_size=4, max_size=60) | st.binary(max_size=60).map(lambda junk: framing.LENGTH.pack(len(junk)) + junk)
)
def test_junk_is_refused_as_not_being_frames(junk):
    with pytest.raises(BrokenStreamError):
        list(framing.read_frames(io.BytesIO(junk)))
