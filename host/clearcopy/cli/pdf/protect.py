"""`clearcopy pdf encrypt` and `decrypt`."""

import os
from getpass import getpass

from clearcopy.cli.options import PASSWORD_VARIABLE, File, Json, can_prompt
from clearcopy.cli.pdf.session import Input, Output, Replace, page_tool_session
from clearcopy.errors import PasswordError
from clearcopy.pipeline.jobs.page_tools import protect

NEW_PASSWORD_VARIABLE = "CLEARCOPY_NEW_PASSWORD"
# Characters. PyMuPDF takes no more.
LONGEST_PASSWORD = 40


def encrypt(file: File, output: Output, replace: Replace = False, as_json: Json = False) -> None:
    """Protect with a password and AES-256."""
    with page_tool_session(replace, as_json) as work:
        source = work.open_to_rewrite(file)
        draft = work.draft(output)
        password = _new_password(source)
        if not 0 < len(password) <= LONGEST_PASSWORD:
            raise PasswordError(f"Choose a password of 1 to {LONGEST_PASSWORD} characters.")
        work.worker.run(protect, source.pdf, password, draft)


def decrypt(file: File, output: Output, replace: Replace = False, as_json: Json = False) -> None:
    """Take the password off."""
    with page_tool_session(replace, as_json) as work:
        source = work.open_to_rewrite(file)
        if not source.facts["encryption"]:
            work.warnings.append(f"{file.name} was not encrypted.")
        work.worker.run(protect, source.pdf, None, work.draft(output))


def _new_password(source: Input) -> str:
    variables = [NEW_PASSWORD_VARIABLE] if source.password else [NEW_PASSWORD_VARIABLE, PASSWORD_VARIABLE]
    if given := next(filter(None, map(os.environ.get, variables)), None):
        return given
    if not can_prompt():
        raise PasswordError(f"No new password was given. Set it in {NEW_PASSWORD_VARIABLE}, or run this on a terminal.")
    password = getpass("New password: ")
    if getpass("The same again: ") != password:
        raise PasswordError("The two passwords differ. Run the command again.")
    return password
