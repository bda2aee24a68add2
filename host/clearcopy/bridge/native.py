"""Serves one browser over a pair of streams until it hangs up."""

import threading
from contextlib import closing, suppress
from typing import BinaryIO

from clearcopy.bridge.commands import Commands
from clearcopy.bridge.framing import Message, join, read_frames, split, write_frame
from clearcopy.bridge.replies import reply_to
from clearcopy.worker.supervisor import Worker


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    writing = threading.Lock()

    def answer(request: Message) -> None:
        for frame in split(reply_to(request, commands)):
            with writing, suppress(BrokenPipeError):
                write_frame(replies, frame)

    with closing(Worker()) as worker:
        commands = Commands(worker)
        for request in join(read_frames(requests)):
            # A thread each, so that the popup is answered while a page is being read.
            threading.Thread(target=answer, args=(request,), daemon=True).start()
