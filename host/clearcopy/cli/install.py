"""`clearcopy install`."""

from clearcopy.browsers.catalogue import installed_browsers
from clearcopy.browsers.errors import BrowserError
from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json, tell


def install(as_json: Json = False) -> None:
    """Register the host with your browsers, and say how to add the extension to each. Run it again after an upgrade."""
    from clearcopy.browsers.registration import last_step, manifest_path, register

    browsers = installed_browsers()
    if not browsers:
        raise BrowserError("No browser was found. Install Chromium, Chrome, Brave or Firefox, and run this again.")
    for browser in browsers:
        register(browser)
        if browser.is_confined():
            tell(f"warning: {browser.name} is a Snap, which can't start the host. Install it from its maker's package.")
    if as_json:
        found = [{"name": each.name, "manifest": manifest_path(each), "next": last_step(each)} for each in browsers]
        print_json({"browsers": found})
        return
    for browser in browsers:
        print(f"{browser.name}: the host is registered. One step is left:\n  {last_step(browser)}")
