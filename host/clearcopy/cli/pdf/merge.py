"""`clearcopy pdf merge`."""

from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.pdf.session import Output, Replace, page_tool_session
from clearcopy.pipeline.jobs import page_tools


def merge(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The PDFs, in order.", readable=False)],
    output: Output,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Put several PDFs into one."""
    with page_tool_session(replace, as_json) as work:
        sources = []
        for file in files:
            sources.append(work.open_to_rewrite(file))
            work.worker.forget(sources[-1].pdf)  # a process may keep only so many files open
        locked = [(file, source.password) for file, source in zip(files, sources, strict=True) if source.password]
        if locked:
            work.warnings.append(f"{output.name} is encrypted with the password of {locked[0][0].name}.")
        originals = [(source.pdf.source, source.password) for source in sources]
        losses = work.worker.call(page_tools.merge, originals, locked[0][1] if locked else None, work.draft(output))
        for file, lost in zip(files, losses, strict=True):
            work.warn_of(file, lost)
