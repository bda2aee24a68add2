"""A browser started by `clearcopy try`, and the things that a reader does in it."""

import itertools
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from clearcopy.browsers.catalogue import CHROMIUM, FIREFOX

from tests.browser.desktop import HEIGHT, WIDTH, virtual_desktop, wait_for
from tests.browser.site import serving

CLEARCOPY = Path(sys.executable).with_name("clearcopy")
# A name for loopback that Chromium doesn't count as secure, as it does 127.0.0.1.
PLAIN_HOST = "plain.test"
# Where things are in a maximised window of either browser.
BLANK_PAPER = (900, 760)
TOAST_BUTTON = (WIDTH - 105, HEIGHT - 54)
VIEWER = (200, 170, WIDTH, 520)
CORNER = (WIDTH - 640, HEIGHT - 220, WIDTH, HEIGHT)
MIDDLE = (250, 100, WIDTH - 250, HEIGHT)
POPUP = (WIDTH - 620, 80, WIDTH, 700)
MENU_KEYS = {
    "Fix this copy": "f",
    "Copy as Markdown": "m",
    "Copy with line breaks": "l",
    "Copy table": "t",
    "Read it from the picture": "p",
}
# Seconds after which a copy that is going to be changed has been, on a page that is analysed.
SETTLING = 1.5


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


def _put_wrappers(folder):
    """Scripts that stand before the browsers on the PATH, so that neither can look up any name but the plain host."""
    rules = shlex.quote(f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    no_names = shlex.quote('user_pref("network.dns.disabled", true);')
    scripts = {
        "chromium": f'exec {shlex.quote(str(CHROMIUM.program()))} {rules} --start-maximized "$@"',
        "firefox": f'echo {no_names} >> "$2/user.js"\nexec {shlex.quote(str(FIREFOX.program()))} "$@"',
    }
    folder.mkdir(exist_ok=True)
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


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
            time.sleep(0.2)
            self.desktop.enter(address)
            return wait_for(lambda: (title or address.rpartition("/")[2]) in self.desktop.title(), 12)

        assert wait_for(arrived), f"{address} did not open: the window is titled {self.desktop.title()!r}"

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
            time.sleep(0.25)
            self.desktop.press("ctrl+c")
            return wait_for(changed, 1.5)

        text = wait_for(copied)
        assert text, "the browser copied nothing"
        return text

    def select_all(self, at=BLANK_PAPER):
        self.desktop.click(*at)
        time.sleep(0.15)
        self.desktop.press("ctrl+a")

    def copy_all(self, at=BLANK_PAPER):
        return self.copy(lambda: self.select_all(at))

    def select_words(self, first, last):
        (x0, top, _, bottom), (_, last_top, x1, last_bottom) = (
            self.desktop.see(each, VIEWER) for each in (first, last)
        )
        self.desktop.click(*BLANK_PAPER)
        self.desktop.drag(x0 + 1, (top + bottom) / 2, x1 - 1, (last_top + last_bottom) / 2)

    def pasted(self, expected):
        """The clipboard once it holds what is expected, or after a long wait. Empty lines are dropped."""

        def text():
            return self.desktop.clipboard().replace("\n\n", "\n").strip()

        wait_for(lambda: text() == expected)
        return text()

    def settled_clipboard(self):
        time.sleep(SETTLING)
        return wait_for(self.desktop.clipboard)

    def choose(self, item, at=BLANK_PAPER):
        """Picks one of Clearcopy's items from the right-click menu."""
        around = (max(at[0] - 400, 0), 100, min(at[0] + 700, WIDTH), HEIGHT)

        def opened():
            self.desktop.click(*at, button=3)
            found = wait_for(lambda: self.desktop.find("Clearcopy", around), 4)
            if not found:
                self.desktop.press("Escape")
            return found

        x0, y0, x1, y1 = wait_for(opened) or self.desktop.see("Clearcopy", around)
        self.desktop.click((x0 + x1) / 2, (y0 + y1) / 2)
        self.desktop.see("line breaks", (around[0], max(int(y0) - 200, 0), WIDTH, min(int(y1) + 200, HEIGHT)))
        self.desktop.press(MENU_KEYS[item])

    def open_popup(self):
        self.desktop.press("alt+shift+k")
        self.desktop.see("Options", POPUP)

    def open_doubts(self, count):
        """From the toast, or from the popup that Firefox opens instead."""
        if self.name == "chromium":
            self.desktop.see("to check", CORNER)
            self.desktop.click(*TOAST_BUTTON)
        else:
            self.desktop.click_on("to check", POPUP)
        self.wait_for_title(count)

    def open_options(self):
        self.open_popup()
        self.desktop.click_on("Options", POPUP)
        self.wait_for_title("Clearcopy options")

    def wait_for_rectangle(self):
        self.desktop.see("Drag a rectangle", (300, 80, WIDTH - 300, 220))

    def stop_background(self):
        """As a developer would, on the browser's own page for it."""
        self.desktop.press("ctrl+t")
        if self.name == "chromium":
            self.open("chrome://serviceworker-internals", "serviceworker")
            self.desktop.click_on("Stop", (0, 250, 400, 700))
        else:
            self.open("about:debugging#/runtime/this-firefox", "Debugging")
            # It won't stop a background that has a host open, so the whole add-on starts again.
            self.desktop.click_on("Reload", (300, 200, WIDTH, HEIGHT))
        time.sleep(1)
        self.desktop.press("ctrl+w")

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
