"""The browsers that Clearcopy knows, and where each keeps its things on each system."""

import os
import shutil
import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from platformdirs import user_config_path, user_data_path

# Bytes at a program's start, in which a script that only starts a Snap names it.
SCRIPT_HEAD = 4096


class Family(StrEnum):
    CHROMIUM = "chromium"
    FIREFOX = "firefox"


@dataclass(frozen=True, slots=True)
class Browser:
    name: str
    family: Family
    commands: tuple[str, ...]
    linux_folder: str
    mac_folder: str
    mac_program: str
    registry_key: str
    windows_program: str
    flatpak: str
    extensions_page: str
    # Google's own builds ignore --load-extension.
    loads_extensions: bool = True

    def program(self) -> Path | None:
        candidates = [Path(found) for found in map(shutil.which, self.commands) if found]
        if sys.platform == "darwin":
            candidates += [root / "Applications" / self.mac_program for root in (Path("/"), Path.home())]
        elif sys.platform == "win32":
            roots = map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
            candidates += [Path(root, self.windows_program) for root in roots if root]
        return next((path for path in candidates if path.is_file()), None)

    def is_confined(self) -> bool:
        """Whether it is there only as a Snap or a Flatpak, which can't start a native host."""
        return not self.program() or self._is_snap()

    def sandboxes(self) -> dict[str, Path]:
        """For each confined build that is installed, a folder that it may read: hidden ones it may not."""
        found = {}
        if self._is_snap():
            found["Snap"] = Path.home() / "snap" / self.commands[0] / "common"
        if any((root / "flatpak/app" / self.flatpak).is_dir() for root in (user_data_path(), Path("/var/lib"))):
            found["Flatpak"] = Path.home() / ".var/app" / self.flatpak / "data"
        return found

    def _is_snap(self) -> bool:
        """Ubuntu's /usr/bin/firefox is a script that starts one."""
        program = self.program() if sys.platform == "linux" else None
        if not program:
            return False
        with program.open("rb") as file:
            return program.resolve().name == "snap" or b"/snap/bin/" in file.read(SCRIPT_HEAD)

    def user_folder(self) -> Path:
        """Where a Chromium keeps its profiles, and where, but on Windows, any browser looks for hosts."""
        if sys.platform == "win32":
            return user_data_path() / self.windows_program.partition("/Application/")[0] / "User Data"
        if sys.platform == "darwin":
            return Path.home() / "Library/Application Support" / self.mac_folder
        return (Path.home() if self.family is Family.FIREFOX else user_config_path()) / self.linux_folder


CHROMIUM = Browser(
    name="Chromium",
    family=Family.CHROMIUM,
    commands=("chromium", "chromium-browser"),
    linux_folder="chromium",
    mac_folder="Chromium",
    mac_program="Chromium.app/Contents/MacOS/Chromium",
    registry_key="Chromium",
    windows_program="Chromium/Application/chrome.exe",
    flatpak="org.chromium.Chromium",
    extensions_page="chrome://extensions",
)
FIREFOX = Browser(
    name="Firefox",
    family=Family.FIREFOX,
    commands=("firefox", "firefox-esr"),
    linux_folder=".mozilla",
    mac_folder="Mozilla",
    mac_program="Firefox.app/Contents/MacOS/firefox",
    registry_key="Mozilla",
    windows_program="Mozilla Firefox/firefox.exe",
    flatpak="org.mozilla.firefox",
    extensions_page="about:debugging#/runtime/this-firefox",
)
CHROME = Browser(
    name="Chrome",
    family=Family.CHROMIUM,
    commands=("google-chrome", "google-chrome-stable"),
    linux_folder="google-chrome",
    mac_folder="Google/Chrome",
    mac_program="Google Chrome.app/Contents/MacOS/Google Chrome",
    registry_key=r"Google\Chrome",
    windows_program="Google/Chrome/Application/chrome.exe",
    flatpak="com.google.Chrome",
    extensions_page="chrome://extensions",
    loads_extensions=False,
)
BRAVE = Browser(
    name="Brave",
    family=Family.CHROMIUM,
    commands=("brave", "brave-browser"),
    linux_folder="BraveSoftware/Brave-Browser",
    mac_folder="BraveSoftware/Brave-Browser",
    mac_program="Brave Browser.app/Contents/MacOS/Brave Browser",
    registry_key=r"BraveSoftware\Brave-Browser",
    windows_program="BraveSoftware/Brave-Browser/Application/brave.exe",
    flatpak="com.brave.Browser",
    extensions_page="brave://extensions",
)
EDGE = Browser(
    name="Edge",
    family=Family.CHROMIUM,
    commands=("microsoft-edge", "microsoft-edge-stable"),
    linux_folder="microsoft-edge",
    mac_folder="Microsoft Edge",
    mac_program="Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    registry_key=r"Microsoft\Edge",
    windows_program="Microsoft/Edge/Application/msedge.exe",
    flatpak="com.microsoft.Edge",
    extensions_page="edge://extensions",
)
BROWSERS = (CHROMIUM, FIREFOX, CHROME, BRAVE, EDGE)


def installed_browsers() -> list[Browser]:
    return [browser for browser in BROWSERS if browser.program() or browser.sandboxes()]
