import json
import shutil
import subprocess
from zipfile import ZipFile

import pytest

# What in the scripts needs each permission.
USES = {
    "clipboardRead": ('"paste"', "navigator.clipboard.read"),
    "clipboardWrite": ('"copy"', "navigator.clipboard.write"),
    "nativeMessaging": ("connectNative",),
    "tabs": ("blob:",),
    "webRequestBlocking": ('"blocking"',),
    "webRequestFilterResponse": ("filterResponseData",),
}


@pytest.fixture(params=["chromium", "edge", "firefox"])
def package(request, release):
    (package,) = release.glob(f"*-{request.param}.zip")
    return package


def test_the_package_for_firefox_passes_web_ext_lint(release, checkout):
    (package,) = release.glob("*-firefox.zip")
    command = ["npm", "run", "--silent", "lint-package", "--", package, "--output=json"]
    result = subprocess.run(command, cwd=checkout / "extension", capture_output=True, text=True)
    assert json.loads(result.stdout)["errors"] == []
    assert result.returncode == 0


def test_a_store_package_asks_for_no_permission_that_it_does_not_use(package):
    with ZipFile(package) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        scripts = "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".js"))
    signs = {permission: USES.get(permission, (f"chrome.{permission}.",)) for permission in manifest["permissions"]}
    assert [permission for permission in signs if not any(sign in scripts for sign in signs[permission])] == []
    assert "key" not in manifest
    assert list(manifest["background"]) == ["scripts" if "firefox" in package.name else "service_worker"]


def test_the_source_archive_builds_the_very_package_for_firefox(release, checkout, tmp_path):
    shutil.unpack_archive(*release.glob("*-source.zip"), tmp_path)
    (tmp_path / "extension/node_modules").symlink_to(checkout / "extension/node_modules")
    subprocess.run(["npm", "--prefix", "extension", "run", "--silent", "build"], cwd=tmp_path, check=True)
    built = tmp_path / "host/clearcopy/browsers/built/firefox"
    with ZipFile(*release.glob("*-firefox.zip")) as archive:
        assert [name for name in archive.namelist() if archive.read(name) != (built / name).read_bytes()] == []
