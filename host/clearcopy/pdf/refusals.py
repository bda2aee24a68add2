"""Says why a file can't be opened."""

import re
from pathlib import Path

from clearcopy.errors import PasswordError, UnreadableFileError

# Bytes at the start of a file that tell what it is.
HEAD = 4096
WEB_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body|script|form)\b", re.I)


def head_of(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        head = source[:HEAD]
    else:
        try:
            with source.open("rb") as file:
                head = file.read(HEAD)
        except OSError as error:
            raise UnreadableFileError(
                f"Can't open {source}: {error.strerror}. Check the path and its permissions."
            ) from None
    if not head:
        raise UnreadableFileError("The file is empty (0 bytes). Download or save it again.")
    return head


def unreadable_refusal(head: bytes) -> UnreadableFileError:
    if b"%PDF-" in head:
        return UnreadableFileError(
            "The PDF is cut off or damaged, and no page of it can be recovered. Download or export it again."
        )
    if WEB_PAGE.search(head):
        return UnreadableFileError(
            "The file is a web page, not a PDF: probably a sign-in or error page was saved in its place. "
            "Sign in and download it again."
        )
    return UnreadableFileError("The file is not a PDF. Export or print it to PDF first.")


def password_refusal(password: str | None) -> PasswordError:
    if password:
        return PasswordError("The password doesn't open this PDF. Check it and try again.")
    return PasswordError("The PDF is protected by a password. Give the password, or use a copy without one.")
