"""Says why a file can't be opened."""

import re
from pathlib import Path

from clearcopy.errors import LimitError, PasswordError, UnreadableFileError
from clearcopy.messages.translation import say
from clearcopy.runtime.limits import MAX_FILE_BYTES

# Bytes at the start of a file that tell what it is.
HEAD = 4096
WEB_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body|script|form)\b", re.I)
TOO_DAMAGED = "The PDF is too damaged to be rewritten. Print it to a new PDF first."


def head_of(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        head, size = source[:HEAD], len(source)
    else:
        try:
            with source.open("rb") as file:
                head, size = file.read(HEAD), source.stat().st_size
        except OSError as error:
            raise unopenable_refusal(source, error) from None
    if not head:
        raise UnreadableFileError(say("The file is empty (0 bytes). Download or save it again."))
    if size > MAX_FILE_BYTES:
        raise LimitError(
            say(
                "The file has {size:,} MB, and Clearcopy reads at most {most:,}. Split it first.",
                size=size >> 20,
                most=MAX_FILE_BYTES >> 20,
            )
        )
    return head


def unopenable_refusal(path: Path, error: OSError) -> UnreadableFileError:
    return UnreadableFileError(
        say("Can't open {path}: {cause}. Check the path and its permissions.", path=path, cause=error.strerror)
    )


def too_heavy_refusal(page: int, excess: str) -> LimitError:
    return LimitError(
        say("Page {page} {excess}. Leave it out, or print it to a picture and read that.", page=page, excess=excess)
    )


def unreadable_refusal(head: bytes) -> UnreadableFileError:
    if b"%PDF-" in head:
        return UnreadableFileError(
            say("The PDF is cut off or damaged, and no page of it can be recovered. Download or export it again.")
        )
    if WEB_PAGE.search(head):
        return UnreadableFileError(
            say(
                "The file is a web page, not a PDF: probably a sign-in or error page was saved in its place. "
                "Sign in and download it again."
            )
        )
    return UnreadableFileError(say("The file is not a PDF. Export or print it to PDF first."))


def encryption_refusal() -> UnreadableFileError:
    return UnreadableFileError(
        say(
            "The PDF is encrypted in a way that Clearcopy can't open, such as with a certificate or rights management. "
            "Open it in the program that it was made for, and save or print a copy without that protection."
        )
    )


def password_refusal(password: str | None) -> PasswordError:
    if password:
        return PasswordError("The password doesn't open this PDF. Check it and try again.")
    return PasswordError("The PDF is protected by a password. Give the password, or use a copy without one.")
