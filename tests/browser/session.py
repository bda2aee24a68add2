"""A browser started by `clearcopy try`, and the things that a reader does in it."""

import itertools
import json
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from clearcopy.browsers.catalogue import CHROMIUM, FIREFOX

from tests.browser.desktop import HEIGHT, PATIENCE, WIDTH, virtual_desktop, wait_for
from tests.browser.site import serving

CLEARCOPY = Path(sys.executable).with_name("clearcopy")
# A name for loopback that Chromium doesn't count as secure, as it does 127.0.0.1.
PLAIN_HOST = "plain.test"
# Where things are in a maximised window of either browser.
BLANK_PAPER = (900, 760)
TOOLBAR_BUTTONS = (WIDTH - 200, 40, WIDTH, 100)
VIEWER = (200, 170, WIDTH, 520)
CORNER = (WIDTH - 640, HEIGHT - 400, WIDTH, HEIGHT)
MIDDLE = (250, 100, WIDTH - 250, HEIGHT)
POPUP = (WIDTH - 620, 80, WIDTH, 700)
BADGES = {(0x15, 0x80, 0x3D): "✓", (0xB4, 0x53, 0x09): "?", (0xB9, 0x1C, 0x1C): "!"}
# The desktop has no notification service, so Firefox draws its own, in the corner where Chromium has the toast.
FIREFOX_SETTINGS = {"network.dns.disabled": True, "alerts.useSystemBackend": False, "ui.alertNotificationOrigin": 0}
MENU_KEYS = {
    "Copy as LaTeX": "x",
    "Fix this copy": "f",
    "Copy as Markdown": "m",
    "Copy with line breaks": "l",
    "Copy table": "t",
    "Copy as picture": "a",
    "Read it from the picture": "p",
}
# Seconds in which the extension looks at the clipboard again, even when its watch rests.
NEXT_LOOK = 0.5
# Looks in a row at which no thread wants a processor, and the seconds after which a restless browser is used anyway.
CALM_LOOKS, RESTLESS = 3, 8


@contextmanager
def trying(desktop, name, folder, *arguments):
    _put_wrappers(folder / "bin")
    environment = desktop.environment | {
        "PATH": f"{folder / 'bin'}:{desktop.environment['PATH']}",
        "XDG_DATA_HOME": str(folder / "data"),
        "HOME": str(folder),
        "TMPDIR": str(folder),
    }
    with subprocess.Popen([CLEARCOPY, "try", *arguments, "--browser", name], env=environment) as process:
        try:
            yield Session(desktop, name, process, folder)
        finally:
            process.terminate()


@contextmanager
def browser_and_site(name):
    """A browser showing the sample, on a desktop of its own."""
    # The folder's path is short, since Chromium puts a socket there.
    with (
        virtual_desktop() as desktop,
        serving() as site,
        TemporaryDirectory() as folder,
        trying(desktop, name, Path(folder)) as session,
    ):
        session.wait_for_title("Broken sample")
        session.maximise()
        yield session, site


def as_user_js(settings):
    return "".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())


def _put_wrappers(folder):
    """Scripts that stand before the browsers on the PATH, so that neither can look up any name but the plain host."""
    rules = shlex.quote(f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    settings = shlex.quote(as_user_js(FIREFOX_SETTINGS))
    scripts = {
        "chromium": f'exec {shlex.quote(str(CHROMIUM.program()))} {rules} --start-maximized "$@"',
        "firefox": f'echo {settings} >> "$2/user.js"\nexec {shlex.quote(str(FIREFOX.program()))} "$@"',
    }
    folder.mkdir(exist_ok=True)
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


def _wants_a_processor(process):
    with suppress(OSError):  # it has ended
        threads = Path(f"/proc/{process.pid}/task").iterdir()
        return any((thread / "stat").read_bytes().rpartition(b") ")[2][:1] in b"RD" for thread in threads)
    return False


class Session:
    def __init__(self, desktop, name, process, folder):
        self.desktop, self.name, self.process, self.folder = desktop, name, process, folder
        self._sentinels = (f"sentinel {number}" for number in itertools.count())

    def wait_for_title(self, part):
        assert wait_for(lambda: part in self.desktop.title()), f"the window is titled {self.desktop.title()!r}"

    def maximise(self):
        self.desktop.xdotool("getactivewindow", "windowmove", 0, 0, "windowsize", "100%", "100%")

    def open(self, address, title=None):
        """Goes to the address in the present tab."""

        def arrived():
            self.desktop.press("ctrl+l")
            self.wait_until_calm()
            self.desktop.enter(address)
            return wait_for(lambda: (title or address.rpartition("/")[2]) in self.desktop.title(), 12)

        assert wait_for(arrived), f"{address} did not open: the window is titled {self.desktop.title()!r}"

    def wait_until_calm(self, with_host=False):
        """Until the browser has done all that it was given to do, however long other programs keep it waiting."""
        processes = set(psutil.Process(self.process.pid).children(recursive=True))
        if not with_host:
            processes -= {*self.processes("bridge"), *self.processes("worker")}
        looks = []

        def calm():
            looks.append(not any(map(_wants_a_processor, processes)))
            return looks[-CALM_LOOKS:] == [True] * CALM_LOOKS

        wait_for(calm, PATIENCE if with_host else RESTLESS, pause=0.02)

    def press(self, *keys):
        """Each key once the one before has had its effect."""
        for key in keys:
            self.wait_until_calm()
            self.desktop.press(key)
        self.wait_until_calm()

    @contextmanager
    def another_window_in_front(self):
        with self.desktop.another_window_in_front():
            time.sleep(NEXT_LOOK)
            self.wait_until_calm()
            yield

    def put_sentinel(self):
        sentinel = next(self._sentinels)
        self.desktop.copy_in_another_program(sentinel)
        return sentinel

    def copy(self, select):
        """Selects and presses Ctrl+C, again if the viewer was not ready. Gives the first text seen on the clipboard."""
        sentinel = self.put_sentinel()

        def changed():
            text = self.desktop.clipboard()
            return text != sentinel and text.strip() and text

        def copied():
            select()
            self.wait_until_calm()
            self.desktop.press("ctrl+c")
            return wait_for(changed, 1) or self.wait_until_calm() or changed()

        text = wait_for(copied)
        assert text, "the browser copied nothing"
        return text

    def select_all(self, at=BLANK_PAPER):
        self.wait_until_calm()
        self.desktop.click(*at)
        self.press("ctrl+a")

    def copy_all(self, at=BLANK_PAPER):
        return self.copy(lambda: self.select_all(at))

    def select_words(self, first, last):
        self.desktop.click(*BLANK_PAPER)
        self.wait_until_calm()
        (x0, top, _, bottom), (_, last_top, x1, last_bottom) = (
            self.desktop.see(each, VIEWER) for each in (first, last)
        )
        self.desktop.drag(x0 + 1, (top + bottom) / 2, x1 - 1, (last_top + last_bottom) / 2)

    def pasted(self, expected):
        """The clipboard once it holds what is expected, or after a long wait. Empty lines are dropped."""

        def text():
            return self.desktop.clipboard().replace("\n\n", "\n").strip()

        wait_for(lambda: text() == expected)
        return text()

    def settled_clipboard(self):
        """Once a copy that is going to be changed has been."""
        self.wait_until_calm()
        time.sleep(NEXT_LOOK)
        self.wait_until_calm(with_host=True)
        return wait_for(self.desktop.clipboard)

    def choose(self, item, at=BLANK_PAPER):
        """Picks one of Clearcopy's items from the right-click menu."""
        around = (max(at[0] - 400, 0), 100, min(at[0] + 700, WIDTH), HEIGHT)

        def opened():
            self.wait_until_calm()
            self.desktop.click(*at, button=3)
            found = wait_for(lambda: self.desktop.find("Clearcopy", around), 4)
            if not found:
                self.desktop.press("Escape")
            return found

        x0, y0, x1, y1 = wait_for(opened) or self.desktop.see("Clearcopy", around)
        self.desktop.click((x0 + x1) / 2, (y0 + y1) / 2)
        self.desktop.see("line breaks", (around[0], max(int(y0) - 200, 0), WIDTH, min(int(y1) + 200, HEIGHT)))
        self.desktop.press(MENU_KEYS[item])

    def badge(self):
        colours = self.desktop.screenshot().crop(TOOLBAR_BUTTONS).getcolors(WIDTH * HEIGHT)
        return "".join(BADGES.get(colour, "") for count, colour in colours if count > 20)

    def wait_for_badge(self, sign):
        assert wait_for(lambda: self.badge() == sign), f"the badge is {self.badge()!r}"

    def take_offer(self, label, provoke):
        """Clicks the toast's button, or Firefox's notification. Both go in time, so `provoke` may be called again."""

        def taken():
            provoke()
            box = wait_for(lambda: self.desktop.find(label, CORNER, rightmost=True), 8)
            if box and self.desktop.find(label, CORNER, rightmost=True):
                self.desktop.click((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
                return True
            return False

        assert wait_for(taken), f"{label!r} was not offered"

    def open_popup(self):
        self.press("alt+shift+k")
        self.desktop.see("Options", POPUP)

    def open_doubts(self, count):
        """From the popup, which stays for as long as it takes to read it."""
        self.wait_until_calm(with_host=True)
        self.open_popup()
        self.desktop.see("Last copy", POPUP)
        self.desktop.click_on("to check", POPUP)
        self.wait_for_title(count)
        self.wait_until_calm()

    def open_options(self):
        self.open_popup()
        self.desktop.click_on("Options", POPUP)
        self.wait_for_title("Clearcopy options")

    def wait_for_rectangle(self):
        self.desktop.see("Drag a rectangle", (300, 80, WIDTH - 300, 220))
        self.wait_until_calm()

    def stop_background(self):
        """As a developer would, on the browser's own page for it."""
        self.press("ctrl+t")
        if self.name == "chromium":
            self.open("chrome://serviceworker-internals", "serviceworker")
            self.desktop.click_on("Stop", (0, 250, 400, 700))
        else:
            self.open("about:debugging#/runtime/this-firefox", "Debugging")
            # It won't stop a background that has a host open, so the whole add-on starts again.
            self.desktop.click_on("Reload", (300, 200, WIDTH, HEIGHT))
        self.press("ctrl+w")

    @contextmanager
    def host_paused(self):
        (host,) = wait_for(lambda: len(found := self.processes("bridge")) == 1 and found)
        host.suspend()
        try:
            yield host
        finally:
            with suppress(psutil.NoSuchProcess):
                host.resume()

    def processes(self, module):
        """The running host ("bridge") or its workers ("worker")."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            try:
                found += [process] * (f"clearcopy.{module}" in process.cmdline())
            except psutil.NoSuchProcess:
                continue
        return found
