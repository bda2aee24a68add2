"""`clearcopy install`."""

from clearcopy.browsers.catalogue import Browser, installed_browsers
from clearcopy.browsers.errors import BrowserError
from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json


def install(as_json: Json = False) -> None:
    """Register the host with your browsers, and say how to add the extension to each. Run it again after an upgrade."""
    from clearcopy.browsers.last_steps import last_steps
    from clearcopy.browsers.registration import is_registered, manifest_path, register

    browsers = installed_browsers()
    if not browsers:
        raise BrowserError(
            "No browser was found. Install Chrome, Chromium, Edge, Brave or Firefox, and run `clearcopy install`."
        )
    is_upgrade = any(map(is_registered, browsers))
    for browser in browsers:
        register(browser)
    if as_json:
        found = [{"name": each.name, "manifest": manifest_path(each), "next": last_steps(each)} for each in browsers]
        print_json({"browsers": found})
    else:
        _lead_on(browsers, is_upgrade)


def _lead_on(browsers: list[Browser], is_upgrade: bool) -> None:
    from clearcopy.browsers.last_steps import last_steps

    print(f"The host is registered with {', '.join(browser.name for browser in browsers)}.")
    if is_upgrade:
        print("Where the extension is loaded already, reload it on the browser's extensions page. Elsewhere, add it:")
    else:
        print("One step is left, in the browser that you use: add the extension.")
    for browser in browsers:
        for name, steps in last_steps(browser).items():
            print(f"\n{name}", *(f"  {number}. {step}" for number, step in enumerate(steps, 1)), sep="\n")
    print("\nClearcopy then opens a page with a broken PDF to try. If anything fails, run `clearcopy doctor`.")
