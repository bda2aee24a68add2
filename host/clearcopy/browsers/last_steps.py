"""What the user has to do in a browser, since none lets a program add an extension."""

from pathlib import Path

from clearcopy.browsers.catalogue import Browser, Family
from clearcopy.browsers.registration import extension_path

PAIRING = "Run `clearcopy serve --at-login`, and enter its code on Clearcopy's set-up page."


def last_steps(browser: Browser) -> dict[str, list[str]]:
    """For each of its builds that is installed, by name."""
    steps = {} if browser.is_confined() else {browser.name: loading(browser)}
    for kind, sandbox in browser.sandboxes().items():
        steps[f"{browser.name} ({kind})"] = [*loading(browser, sandbox), PAIRING]
    return steps


def loading(browser: Browser, sandbox: Path | None = None) -> list[str]:
    path = extension_path(browser.family, sandbox)
    opening = f"Open {browser.extensions_page}"
    if browser.family is Family.CHROMIUM:
        return [f"{opening} and turn on Developer mode.", f'Choose "Load unpacked" and pick the folder {path}']
    return [
        f'{opening} and choose "Load Temporary Add-on".',
        f"Pick the file {path}",
        "Firefox drops an unsigned add-on when it quits. ESR, Developer Edition and Nightly can keep it: "
        "set xpinstall.signatures.required to false in about:config, and open that file with File > Open.",
    ]
