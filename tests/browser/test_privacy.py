from tests.browser.desktop import wait_for
from tests.browser.session import POPUP
from tests.factory import documents


def test_a_web_page_cannot_have_a_local_file_read(browser, site, tmp_path):
    secret = tmp_path / "secret.pdf"
    secret.write_bytes(documents.broken(fault="digits-swapped"))
    address = secret.as_uri()
    embeds = f'<iframe src="{address}"></iframe><embed src="{address}" type="application/pdf"><base href="{address}">'
    browser.open(site.page(f"{embeds}<script>postMessage({{type: 'open', address: '{address}'}}, '*')</script>"))
    browser.desktop.copy_in_another_program("Invoice 2081-436")
    assert browser.settled_clipboard() == "Invoice 2081-436"
    browser.open_popup()
    browser.desktop.see("Open a PDF", POPUP)


def test_a_private_window_leaves_nothing_on_disk(browser, site):
    desktop, text = browser.desktop, "The confidential sign ⸎ stands here."
    address = site.pdf(documents.broken([text]), name="unmentionable")
    stored = {path: path.read_bytes() for path in browser.folder.glob("data/clearcopy/*.sqlite")}
    browser.open(ordinary := site.page("An ordinary window"))
    browser.press("ctrl+shift+n" if browser.name == "chromium" else "ctrl+shift+p")
    assert wait_for(lambda: "Incognito" in desktop.title() or "Private" in desktop.title())
    try:
        browser.maximise()
        browser.open(address)
        browser.copy_all()
        browser.open_doubts("1 character to check")
        desktop.see("this copy only")
        desktop.enter("#")
        assert browser.pasted(text.replace("⸎", "#")) == text.replace("⸎", "#")
    finally:
        desktop.press("ctrl+shift+w")
        browser.wait_for_title(ordinary.rpartition("/")[2])

    assert {path: path.read_bytes() for path in browser.folder.glob("data/clearcopy/*.sqlite")} == stored
    traces = [
        word.encode(encoding) for word in ("confidential sign", "unmentionable") for encoding in ("utf-8", "utf-16-le")
    ]
    assert [path for path in browser.folder.rglob("*") if any(trace in contents(path) for trace in traces)] == []


def contents(path):
    try:
        return path.read_bytes() if path.is_file() else b""
    except FileNotFoundError:  # the browser's temporary files come and go
        return b""
