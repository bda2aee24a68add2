"""Jobs that misbehave. The worker imports them by name."""

import os
import time
from pathlib import Path

from clearcopy.runtime import progress


def process_id(reader):
    return os.getpid()


def crash(reader):
    os.abort()


def crash_once(reader, flag):
    if not Path(flag).exists():
        Path(flag).touch()
        os.abort()
    return "survived"


def hang_in_mupdf(reader):
    if reader.drawing(1).has_ink:
        with progress.parsing("mupdf", 1):
            while True:
                pass
    return "".join(mark.glyph.text for mark in reader.drawing(1).marks)


def hang_in_both(reader):
    engine = "mupdf" if reader.drawing(1).has_ink else "pdfium"
    with progress.parsing(engine, 1):
        while True:
            pass


def hog_memory(reader):
    held = b"x" * 400 * 2**20
    time.sleep(60)
    return len(held)


def print_junk(reader):
    os.write(1, b"junk from a library\n")
    return "clean"


def leak_in_an_error(reader):
    raise ValueError("words of the document")


def learn(reader, fact):
    reader.fact = fact


def recall(reader):
    return reader.fact


def wait_to_learn(reader, started):
    Path(started).touch()
    while not hasattr(reader, "fact"):
        progress.checkpoint()
        time.sleep(0.01)
    return reader.fact


def crash_in_mupdf(reader, times, tally):
    """Says whether MuPDF still reads the page after crashing on it so many times."""
    with Path(tally).open("a") as crashes:
        if reader.drawing(1).has_ink and crashes.tell() < times:
            print(file=crashes, flush=True)
            with progress.parsing("mupdf", 1):
                os.abort()
    return reader.drawing(1).has_ink
