"""A Windows computer under Wine, without Python or the Visual C++ runtime, whose user has an awkward name."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

PROGRAMS = ("wine", "wineserver", "setarch", "ld", "gcc", "makensis", "micromamba")
# A space, and letters that are outside the code page.
USER = "Żofia Иванова"
C_RUNTIME = "ucrt=10.0.26100.0"
# Wine's own copies of these must not stand in for ones that the release forgot.
NOT_FROM_WINE = "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140,concrt140=n"
NO_EXTRAS = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
NO_STREAMS = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
# Linux puts a process's heap at a random address. Now and then that is the one which Windows fixes for its shared
# data, and the process can't start.
WINE = ("setarch", "--addr-no-randomize", "wine")
PATIENCE = 300  # seconds
# arch_prctl(ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA), which does nothing on other processors.
ASK_FOR_TILES = "long syscall(long, ...); __attribute__((constructor)) void ask(void) { syscall(158, 0x1023, 18); }"


class Windows:
    def __init__(self, folder):
        self.drive = folder / "prefix/drive_c"
        self.home = self.drive / "users" / USER
        self.local = self.home / "AppData/Local"
        kept = {name: os.environ[name] for name in ("PATH", "HOME")}
        self.environment = kept | {
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": NO_EXTRAS,
            "USER": USER,
            "LANG": "C.UTF-8",
        }

    def run(self, *command, stdin="", status=0):
        """Wine may keep the console of a worker that was ended early, so the pipes' ends are not waited for."""
        with _pipe() as (stdout, read_output), _pipe() as (stderr, read_errors):
            options = {"input": stdin.encode(), "stdout": stdout, "stderr": stderr, "timeout": PATIENCE}
            result = subprocess.run([*WINE, *command], env=self.environment, cwd=self.drive, **options)
            output, errors = read_output(), read_errors()
        assert result.returncode == status, output + errors
        return errors if status else output

    def run_silently(self, installer):
        """Without pipes, which a service that it starts would hold open."""
        subprocess.run([*WINE, installer, "/S"], env=self.environment, check=True, timeout=PATIENCE, **NO_STREAMS)

    def registry(self, key, name="@"):
        """A text under HKEY_CURRENT_USER, or None. Exported, since `reg query` loses letters outside the code page."""
        self.run("reg", "export", r"HKCU\Software", r"C:\user.reg", "/y")
        sections = (self.drive / "user.reg").read_text("utf-16").split("\n\n")
        section = next((each for each in sections if each.startswith(f"[HKEY_CURRENT_USER\\{key}]")), "")
        value = re.search(f'(?m)^"?{name}"?="(.*)"$', section)
        return value and re.sub(r"\\(.)", r"\1", value[1])

    def path(self, windows_path):
        return self.drive / windows_path.removeprefix("C:\\").replace("\\", "/")


@contextmanager
def _pipe():
    """Its writing end, and a way to read what is in it. It holds 64 KB, which is more than any test prints."""
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb") as sink:
        yield sink, lambda: (source.read() or b"").decode(errors="replace").replace("\r\n", "\n")


@contextmanager
def new_computer(folder):
    windows = Windows(folder)
    windows.environment["LD_PRELOAD"] = str(_leave_to_use_amx(folder))
    quiet = {"env": windows.environment, **NO_STREAMS}
    windows.drive.parent.mkdir()
    # Otherwise the first program would start Wine's services, which would hold its pipes open.
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    try:
        subprocess.run([*WINE, "wineboot", "--init"], check=True, **quiet)
        subprocess.run([*WINE, "winecfg", "-v", "win10"], check=True, **quiet)
        _add_what_windows_has(windows.drive / "windows/system32", folder)
        windows.environment["WINEDLLOVERRIDES"] += f";ucrtbase=n,b;{NOT_FROM_WINE}"
        yield windows
    finally:
        subprocess.run(["wineserver", "--kill"], **quiet)


def _leave_to_use_amx(folder):
    """Windows lets any program use Intel's matrix instructions, as ONNX Runtime does. Linux must be asked first."""
    library = folder / "amx.so"
    command = ["gcc", "-shared", "-fPIC", "-nostdlib", "-o", library, "-xc", "-"]
    subprocess.run(command, input=ASK_FOR_TILES, text=True, check=True)
    return library


def _add_what_windows_has(system, folder):
    """Wine 8's C runtime is too thin for NumPy, and it lacks the library from which Rust takes random numbers."""
    create = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--platform=win-64", "--channel=conda-forge"]
    as_windows = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    subprocess.run([*create, "--prefix", folder / "runtime", C_RUNTIME], env=as_windows, check=True)
    (system / "ucrtbase.dll").unlink()
    shutil.copy(folder / "runtime/ucrtbase.dll", system)
    forwarding = folder / "forwarding.def"
    forwarding.write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036\n")
    library = system / "bcryptprimitives.dll"
    subprocess.run(["ld", "-mi386pep", "--dll", "--entry=0", "--output", library, forwarding], check=True)
