"""Copies line after line in a real browser, with faults mixed in, and checks every clipboard.

    python -m tests.benchmarks.soak chromium|firefox [COPIES] [site|file]

It fails if a clipboard is wrong, or a copy is left unfixed.
The later copies kill nothing, so that memory has time to grow if it is going to.
"""

import random
import sys
import time
from collections import Counter

import psutil

from tests.browser.desktop import wait_for
from tests.browser.session import VIEWER, browser_and_site
from tests.factory import documents

PORTS = ("Harwich", "Bergen", "Calais", "Dublin", "Genoa")
SWAP = str.maketrans("38", "83")
COPY = ("key", "--delay", 0, "ctrl+c")
# The share of copies that meet a fault, and the share of the run in which processes may be killed.
FAULTY, DEADLY = 0.08, 0.6
# The share of the other copies that are made in haste.
HASTY = 0.3
# Seconds for which a fixed clipboard is watched, in case the browser's copy comes back.
LINGER = 0.7
# Seconds after which a copy counts as unfixed.
GIVE_UP = 30


class Soak:
    def __init__(self, session, site, place):
        self.session, self.desktop, self.site = session, session.desktop, site
        self.chance = random.Random(1)
        self.outcomes = Counter()
        self.file = session.folder / "soak.pdf" if place == "file" else None
        self.address = self.file.as_uri() if self.file else site.pdf(b"")
        self.publish_new_edition()
        self.desktop.press("ctrl+t")
        session.open(self.address)
        self.places = [self.desktop.see(port, VIEWER)[:2] for port in PORTS]
        self.line, self.doing = 0, "plain"

    def publish_new_edition(self):
        self.lines = [f"{port} invoice 3{self.chance.randrange(1000, 9999)} comes to 1,895.60 in all" for port in PORTS]
        pdf = documents.broken(self.lines, "digits-swapped")
        if self.file:
            self.file.write_bytes(pdf)
        else:
            self.site.resources["/" + self.address.rpartition("/")[2]].body = pdf

    def press_copy(self, *keys):
        """Copies another line than the last. Gives its right text and the browser's own."""
        self.line = (self.line + self.chance.randrange(1, len(PORTS))) % len(PORTS)
        x, y = self.places[self.line]
        texts = self.lines[self.line], self.lines[self.line].translate(SWAP)

        def copied():
            self.desktop.xdotool("mousemove", int(x + 9), int(y + 7), "click", "--repeat", 3, "--delay", 25, 1)
            self.desktop.xdotool(*keys or COPY)
            return wait_for(lambda: self.clipboard() in texts, 1.5, pause=0.01)

        assert wait_for(copied), f"the browser did not copy {texts[1]!r}, but {self.clipboard()!r}"
        self.outcomes["copies"] += 1
        return texts

    def clipboard(self):
        return self.desktop.clipboard().strip()

    def judge(self, right, own, linger=0.0):
        """Every look at the clipboard must give one of the two, until `linger` seconds after the right one."""
        seen = []
        deadline = last_deadline = time.monotonic() + GIVE_UP
        while time.monotonic() < deadline or not seen:
            seen += filter(None, [self.clipboard()])
            deadline = last_deadline if seen[-1:] != [right] else min(deadline, time.monotonic() + linger)
            time.sleep(0.01)
        if wrong := set(seen) - {right, own}:
            print(f"WRONG: {wrong} instead of {right!r}")
        elif seen[-1] != right:
            print(f"UNFIXED: {own!r} in {self.doing}")
        self.outcomes["wrong" if wrong else "right" if seen[-1] == right else "unfixed"] += 1

    def plain(self):
        self.judge(*self.press_copy())

    def double_press(self):
        self.judge(*self.press_copy(*COPY, "sleep", self.chance.uniform(0.01, 0.15), *COPY), linger=LINGER)

    def held_key(self):
        self.judge(*self.press_copy("keydown", "ctrl+c", "sleep", 1, "keyup", "ctrl+c"), linger=LINGER)

    def repeated_copy(self):
        texts = self.press_copy()
        self.judge(*texts)
        self.desktop.xdotool(*COPY)
        self.outcomes["copies"] += 1
        self.judge(*texts, linger=LINGER)

    def quick_tab_switch(self):
        away_and_back = ("sleep", 0.1, "key", "ctrl+Prior", "sleep", 0.4, "key", "--delay", 0, "ctrl+Next")
        self.judge(*self.press_copy(*away_and_back, "sleep", 0.1, *COPY), linger=LINGER)

    def two_quick_copies(self):
        with self.session.host_paused():
            self.press_copy()
            texts = self.press_copy()
        self.judge(*texts, linger=LINGER)

    def another_program_copies(self):
        with self.session.host_paused():
            self.press_copy()
            sentinel = self.session.put_sentinel()
        self.judge(sentinel, sentinel, linger=LINGER)

    def tab_closes_and_file_changes(self):
        with self.session.host_paused():
            texts = self.press_copy()
            self.session.press("ctrl+w")
        self.judge(*texts)
        self.publish_new_edition()
        self.desktop.press("ctrl+t")
        self.session.open(self.address)
        self.desktop.see(PORTS[-1], VIEWER)
        self.plain()

    def worker_is_killed(self):
        self._kill("worker")

    def host_is_killed(self):
        self._kill("bridge")

    def background_is_stopped(self):
        self.session.stop_background()
        self.session.settled_clipboard()
        self.plain()

    def _kill(self, module):
        (victim,) = self.session.processes(module)
        victim.suspend()
        texts = self.press_copy()
        time.sleep(0.2)
        victim.kill()
        self.judge(*texts)

    def memory(self):
        def megabytes(processes):
            return f"{sum(process.memory_full_info().pss for process in processes) / 1e6:.0f} MB"

        host, worker = map(self.session.processes, ("bridge", "worker"))
        browser = set(psutil.Process(self.session.process.pid).children(recursive=True)) - {*host, *worker}
        return f"host {megabytes(host)}, worker {megabytes(worker)}, browser {megabytes(browser)}"

    def run(self, copies):
        mild = [self.two_quick_copies, self.another_program_copies, self.tab_closes_and_file_changes]
        deadly = [self.worker_is_killed, self.host_is_killed, self.background_is_stopped]
        hasty = [self.double_press, self.repeated_copy, self.quick_tab_switch, self.held_key]
        faults, done_so, reported = 0, Counter(), 0
        self.plain()
        while (done := self.outcomes["copies"]) < copies:
            if self.chance.random() < FAULTY:
                kinds = mild + deadly if done < DEADLY * copies else mild
                deed = kinds[faults % len(kinds)]
                faults += 1
            else:
                deed = self.chance.choice(hasty) if self.chance.random() < HASTY else self.plain
            self.doing = deed.__name__
            done_so[self.doing] += 1
            deed()
            if self.outcomes["copies"] >= reported + copies // 5:
                reported += copies // 5
                print(f"after {reported} copies: {self.memory()}", flush=True)
        print(dict(self.outcomes), dict(done_so), sep="\n")


def main(name, copies="1000", place="site"):
    with browser_and_site(name) as (session, site):
        soak = Soak(session, site, place)
        soak.run(int(copies))
    sys.exit(soak.outcomes["wrong"] + soak.outcomes["unfixed"] > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
