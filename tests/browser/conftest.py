import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from clearcopy.browsers.catalogue import CHROMIUM, FIREFOX

from tests.browser.desktop import PROGRAMS, virtual_desktop
from tests.browser.session import trying
from tests.browser.site import serving

BROWSERS = {"chromium": CHROMIUM, "firefox": FIREFOX}


def require(found, what):
    """CI sets the variable, so that a missing program can't pass for success there."""
    if not found:
        (pytest.fail if os.environ.get("CLEARCOPY_REQUIRE_BROWSERS") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="package")
def desktop():
    for program in (*PROGRAMS, "npm"):
        require(shutil.which(program), program)
    subprocess.run(["npm", "run", "--silent", "build"], cwd=Path(__file__).parents[2] / "extension", check=True)
    with virtual_desktop() as desktop:
        yield desktop


@pytest.fixture(scope="package")
def site():
    with serving() as site:
        yield site


@pytest.fixture(scope="session", params=BROWSERS)
def browser_name(request):
    require(BROWSERS[request.param].program(), request.param)
    return request.param


@pytest.fixture(scope="package")
def running_browser(browser_name, desktop):
    # A short path, since Chromium puts a socket there.
    with TemporaryDirectory() as folder, trying(desktop, browser_name, Path(folder)) as session:
        session.wait_for_title("Broken sample")
        session.maximise()
        yield session


@pytest.fixture
def browser(running_browser, tmp_path):
    """One browser serves all tests, since starting it takes longer than most of them."""
    yield running_browser
    running_browser.desktop.screenshot().save(tmp_path / "last-screen.png", compress_level=1)
    running_browser.desktop.press("Escape")


def pytest_configure(config):
    config.addinivalue_line("markers", "core: also run on the oldest and the newest Firefox")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            # One process takes them all, in order, while the other runs the remaining tests.
            item.add_marker(pytest.mark.xdist_group("browser"))
