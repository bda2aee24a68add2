import json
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


@pytest.fixture(params=["chromium", "firefox"])
def package(request, release):
    (package,) = release.glob(f"*-{request.param}.zip")
    return package


def test_a_store_package_passes_web_ext_lint(package, checkout):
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
