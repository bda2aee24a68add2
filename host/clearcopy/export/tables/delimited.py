"""CSV and TSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from clearcopy.export.tables.safety import defused


def to_delimited(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    written = io.StringIO()
    writer = csv.writer(written, delimiter=delimiter, lineterminator="\n")
    writer.writerows([defused(" ".join(text.split("\n"))) for text in row] for row in rows)
    return written.getvalue()
