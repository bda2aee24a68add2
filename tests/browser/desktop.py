"""A virtual screen with a window manager, worked as a person would: keys, pointer, clipboard and eyes."""

import csv
import io
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager

import cv2
import numpy as np
from PIL import Image, ImageGrab, ImageOps

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xclip", "xmessage", "tesseract")
WIDTH, HEIGHT = 1280, 900
# Seconds. Generous, since only a failing test waits this long.
# Seconds. The extension itself may wait 20 for a host, and as long again before it tries another.
PATIENCE = 75
# Tesseract reads interface text best at twice its size.
ENLARGEMENT = 2


def wait_for(look, patience=PATIENCE, pause=0.05):
    """The first true thing that `look` gives, or the last false one."""
    deadline = time.monotonic() + patience
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(pause)
    return seen


def _as_print(picture):
    """Dark letters on white, whatever their own colour and background, without rules and frames."""
    grey = np.asarray(picture)
    ink = cv2.absdiff(grey, cv2.medianBlur(grey, 21))
    for shape in ((1, 30), (30, 1)):
        ink = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, np.ones(shape, np.uint8))
    return ImageOps.scale(Image.fromarray(255 - cv2.convertScaleAbs(ink, alpha=1.5)), ENLARGEMENT)


@contextmanager
def _started(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_desktop():
    with ExitStack() as stack:
        size = f"{WIDTH}x{HEIGHT}x24"
        server = stack.enter_context(
            _started("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", size, stdout=subprocess.PIPE)
        )
        desktop = Desktop(f":{int(server.stdout.readline())}")
        stack.enter_context(_started("openbox", env=desktop.environment, stdout=subprocess.DEVNULL))
        assert wait_for(lambda: desktop.xdotool("get_desktop")), "the window manager did not start"
        yield desktop


class Desktop:
    def __init__(self, display):
        self.display = display
        self._last_reading = None, []
        self.environment = os.environ | {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "LANGUAGE": "en",
            "OMP_THREAD_LIMIT": "1",
        }
        self.environment.pop("WAYLAND_DISPLAY", None)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.strip()

    def title(self):
        return self.xdotool("getactivewindow", "getwindowname")

    def press(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def enter(self, text):
        self.xdotool("type", "--delay", 4, text)
        self.press("Return")

    def click(self, x, y, button=1):
        self.xdotool("mousemove", round(x), round(y), "sleep", 0.1, "click", button)

    def drag(self, x0, y0, x1, y1):
        steps = [(x0 + (x1 - x0) * step / 4, y0 + (y1 - y0) * step / 4) for step in range(5)]
        first, *rest = [("mousemove", round(x), round(y), "sleep", 0.08) for x, y in steps]
        self.xdotool(*first, "mousedown", 1, *(part for move in rest for part in move), "mouseup", 1)

    def clipboard(self, target="UTF8_STRING"):
        return self.clipboard_bytes(target).decode(errors="replace")

    def clipboard_bytes(self, target):
        command = ["xclip", "-out", "-selection", "clipboard", "-target", target]
        try:
            return subprocess.run(command, env=self.environment, capture_output=True, timeout=2).stdout
        except subprocess.TimeoutExpired:  # the owner changed while it was being asked
            return b""

    def copy_in_another_program(self, text):
        command = ["xclip", "-in", "-selection", "clipboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, env=self.environment, input=text.encode(), check=True, **quiet)
        assert wait_for(lambda: self.clipboard() == text)

    @contextmanager
    def another_window_in_front(self):
        with _started("xmessage", "-title", "Another program", "Hello", env=self.environment):
            assert wait_for(lambda: self.title() == "Another program")
            yield
        assert wait_for(lambda: self.title() not in ("", "Another program"))

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def find(self, phrase, region=(0, 0, WIDTH, HEIGHT), rightmost=False):
        """The box round a phrase that is on the screen now, or None."""
        words, wanted = self._words(region), phrase.lower().split()
        for start in sorted(range(len(words) - len(wanted) + 1), key=lambda at: -words[at][1][0] * rightmost):
            run = words[start : start + len(wanted)]
            if all(word in text for word, (text, _) in zip(wanted, run, strict=True)):
                return (*run[0][1][:2], *run[-1][1][2:])
        return None

    def see(self, phrase, region=(0, 0, WIDTH, HEIGHT)):
        box = wait_for(lambda: self.find(phrase, region))
        assert box, f"{phrase!r} is not on the screen: {' '.join(text for text, _ in self._words(region))}"
        return box

    def click_on(self, phrase, region=(0, 0, WIDTH, HEIGHT)):
        x0, y0, x1, y1 = self.see(phrase, region)
        self.click((x0 + x1) / 2, (y0 + y1) / 2)

    def _words(self, region):
        """Reading is slow, so it waits for the screen to keep still, and is not repeated on the same picture."""
        pictures = [None]

        def still():
            pictures.append(ImageOps.grayscale(self.screenshot().crop(region)))
            return pictures[-1] == pictures[-2]

        wait_for(still, 2, pause=0.15)
        if self._last_reading[0] != pictures[-1]:
            self._last_reading = pictures[-1], self._read(pictures[-1], region)
        return self._last_reading[1]

    def _read(self, picture, region):
        file = io.BytesIO()
        _as_print(picture).save(file, "PPM")
        command = ["tesseract", "-", "-", "--psm", "11", "--dpi", "192", "tsv"]
        table = subprocess.run(command, env=self.environment, input=file.getvalue(), capture_output=True, check=True)
        words = []
        for row in csv.DictReader(io.StringIO(table.stdout.decode()), delimiter="\t", quoting=csv.QUOTE_NONE):
            x, y, width, height = (int(row[key]) / ENLARGEMENT for key in ("left", "top", "width", "height"))
            if row["text"].strip():
                x, y = x + region[0], y + region[1]
                words.append((row["text"].lower(), (x, y, x + width, y + height)))
        return words
