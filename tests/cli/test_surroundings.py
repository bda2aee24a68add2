"""Pipes, odd names, full disks, signals and a broken installation."""

import io
import json
import os
import signal
import subprocess
import sys

import pytest
from clearcopy.cli.app import app
from PIL import Image
from typer.testing import CliRunner

from tests.browser.desktop import wait_for
from tests.factory import documents, pictures

COMMAND = [sys.executable, "-m", "clearcopy"]
PDF = documents.healthy(["Café by the harbour"])
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices, names and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "in.pdf").write_bytes(PDF)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(command, **options):
    done = subprocess.run([*COMMAND, *command.split()], capture_output=True, timeout=120, **options)
    return done.returncode, done.stdout.decode().strip(), done.stderr.decode().strip()


def run_here(command, **options):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False, **options).stdout.strip()


def test_a_dash_stands_for_standard_input(folder):
    picture = io.BytesIO()
    Image.fromarray(pictures.of_lines("Boats keep their berths.")).save(picture, "PNG", dpi=(300, 300))
    assert run("text -", input=picture.getvalue())[:2] == (0, "Boats keep their berths.")
    run_here("repair - -o out.pdf", input=PDF)
    assert (folder / "out.pdf").read_bytes() == PDF
    assert run_here("pdf split - -o .", input=PDF) == "stdin-1.pdf"


@only_linux
def test_dev_stdin_is_read_whether_it_is_a_pipe_or_a_file(folder):
    assert run("text /dev/stdin", input=PDF)[1] == "Café by the harbour"
    with (folder / "in.pdf").open("rb") as file:
        assert run("text /dev/stdin", stdin=file)[1] == "Café by the harbour"


def test_with_json_a_refusal_is_an_object_with_its_code():
    status, result, message = run("text in.pdf --pages 3 --json")
    assert (status, json.loads(result)) == (1, {"error": {"code": "page-range", "message": message[11:]}})


def test_a_copy_may_be_utf_16_and_any_other_encoding_is_refused():
    assert run_here("fix-copy in.pdf", input="Café by".encode("utf-16")) == "Café by"
    status, _, message = run("fix-copy in.pdf", input="Café by".encode("cp1252"))
    assert (status, "not UTF-8" in message) == (1, True)


@only_linux
def test_names_need_not_be_utf_8(folder):
    odd = os.fsdecode(b"caf\xe9")
    (folder / odd).mkdir()
    (folder / odd / f"{odd}.pdf").write_bytes(documents.broken(fault="digits-swapped"))
    for command, suffix in {"repair": "pdf", "convert": "docx", "pdf merge": "pdf", "pdf decrypt": "pdf"}.items():
        output = f"{odd}/{odd}-{command[-3:]}.{suffix}"
        result = json.loads(run_here(f"{command} {odd}/{odd}.pdf -o {output} --json"))
        assert result.get("outputs", [result.get("output")]) == [output]
        assert (folder / output).stat().st_size > 1000


@only_linux
@pytest.mark.parametrize("command", ["repair", "pdf split", "pdf decrypt"])
def test_a_full_disk_is_refused_and_nothing_is_left(command, folder):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    status, result, _ = run(f"{command} in.pdf -o out.pdf --json", preexec_fn=fill_disk, env=environment)
    assert (status, json.loads(result)["error"]["code"]) == (1, "output")
    assert [path.name for path in folder.iterdir()] == ["in.pdf"]


@only_linux
def test_a_full_disk_under_standard_output_is_one_line():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, "text", "in.pdf"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (1, 1, True)


@only_linux
@pytest.mark.parametrize(("ending", "arguments"), [("SIGTERM", "scan.pdf -o out/a.pdf"), ("SIGHUP", ". -o out")])
def test_a_signal_leaves_no_draft(ending, arguments, folder):
    (folder / "in.pdf").unlink()
    (folder / "scan.pdf").write_bytes(documents.scanned(documents.PARAGRAPHS * 20, dpi=100))
    (folder / "out").mkdir()
    number = getattr(signal, ending)
    command = [*COMMAND, "repair", *arguments.split()]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        assert wait_for(lambda: list((folder / "out").iterdir()))
        process.send_signal(number)
    assert (process.returncode, list((folder / "out").iterdir())) == (128 + number, [])


@pytest.mark.parametrize(("package", "command"), [("psutil", "text"), ("typer", "text"), ("rich", "repair -o x.pdf")])
def test_a_missing_package_is_one_line_that_says_how_to_mend_it(package, command):
    program = f"import sys; sys.modules['{package}'] = None; from clearcopy.cli.main import main; main()"
    arguments = [sys.executable, "-c", program, *command.split(), "in.pdf", "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (1, "installation")
    assert (done.stderr.count("\n"), "installer again" in done.stderr) == (1, True)


@pytest.mark.parametrize("command", ["", "convert", "pdf split", "corrections"])
def test_help_shows_no_value_beside_a_flag(command):
    shown = run_here(f"{command} --help")
    assert ("Show this message" in shown, "<bool>" in shown) == (True, False)
