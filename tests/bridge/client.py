"""Talks to a real host process as the extension does."""

import itertools
import json
import subprocess
import sys
from contextlib import contextmanager

from clearcopy.bridge import framing
from clearcopy.bridge.protocol import VERSION


class Client:
    def __init__(self, process):
        self.process = process
        self._replies = framing.join(framing.read_frames(process.stdout))
        self._ids = itertools.count(1)

    def exchange(self, body, attachment=b"", version=VERSION):
        request = framing.Message(next(self._ids), body, attachment, version)
        for frame in framing.split(request):
            framing.write_frame(self.process.stdin, frame)
        reply = next(self._replies)
        assert reply.id == request.id
        return json.loads(reply.body), reply.attachment

    def reply(self, kind, attachment=b"", **fields):
        return self.exchange(json.dumps({"type": kind, **fields}).encode(), attachment)[0]

    def ask(self, kind, attachment=b"", **fields):
        reply = self.reply(kind, attachment, **fields)
        assert reply["error"] is None, reply["error"]
        return reply["result"]

    def open(self, pdf, **fields):
        return self.ask("open", pdf, viewer="pdfium", **fields)["document"]


@contextmanager
def host(arguments=("-m", "clearcopy.bridge"), program=sys.executable, **options):
    with subprocess.Popen([program, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as process:
        yield Client(process)
