"""The extension's clipboard code, on a stand-in for Windows' clipboard, which another program can hold."""

import json
import subprocess
from pathlib import Path

import pytest

EXTENSION = Path(__file__).parents[2] / "extension"
# `refusals` counts the reads and the writes that are yet to fail.
WINDOWS = """
const system = { data: { "text/plain": "raw\\r\\ntext" }, refusals: { paste: 0, copy: 0 } };
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Mozilla/5.0 (Windows NT 10.0)" } });
globalThis.chrome = { i18n: { getMessage: (name) => name } };
globalThis.document = Object.assign(new EventTarget(), {
  body: { focus() {} },
  execCommand(command) {
    const isRefused = system.refusals[command]-- > 0;
    const data = command === "paste" && !isRefused ? system.data : {};
    const getData = (type) => data[type] ?? "", setData = (type, value) => (data[type] = value);
    const clipboardData = { types: Object.keys(data), getData, setData };
    this.dispatchEvent(Object.assign(new Event(command), { clipboardData }));
    if (command === "copy" && !isRefused) system.data = data;
  },
});
const fix = () => clipboard.write("raw\\ntext", { text: "one\\ntwo\\r\\n3", html: "" }).catch((error) => error.code);
"""
FIXED = "one\r\ntwo\r\n3"


@pytest.fixture(scope="module")
def run():
    command = [EXTENSION / "node_modules/.bin/esbuild", "src/background/clipboard.ts", "--bundle", "--format=esm"]
    module = subprocess.check_output([*command, '--define:BROWSER="firefox"'], cwd=EXTENSION).decode()

    def run(steps):
        """What the last of the steps gives, and the text that the clipboard then holds."""
        script = f'{WINDOWS}{module}console.log(JSON.stringify([({steps}), system.data["text/plain"]]))'
        return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script.encode()))

    return run


def test_lines_end_in_crlf_on_the_clipboard_and_are_compared_without_it(run):
    assert run("await fix(), clipboard.read()") == ["one\ntwo\n3", FIXED]


@pytest.mark.parametrize("command", ["copy", "paste"])
def test_a_clipboard_that_is_held_is_tried_again_and_then_reported(run, command):
    assert run(f"system.refusals.{command} = 3, await fix()") == [True, FIXED]
    assert run(f"system.refusals.{command} = 99, await fix()") == ["clipboard-busy", "raw\r\ntext"]


def test_another_try_never_overwrites_a_later_copy(run):
    later = 'setTimeout(() => (system.data = { "text/plain": "later" }))'
    assert run(f"system.refusals.copy = 1, {later}, await fix()") == [False, "later"]


def test_the_same_copy_is_new_after_a_fix_but_our_text_is_not_when_it_loses_its_mark(run):
    fixed = "clipboard.look(), await fix()"
    assert run(f'{fixed}, system.data = {{ "text/plain": "raw\\r\\ntext" }}, clipboard.look().text')[0] == "raw\ntext"
    assert run(f'{fixed}, delete system.data["application/x-clearcopy"], clipboard.look()') == [None, FIXED]
