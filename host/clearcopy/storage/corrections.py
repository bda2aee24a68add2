"""What the user said a glyph is. Kept by its outline: good for every document, and holding no text of any."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from clearcopy.errors import CorrectionError
from clearcopy.messages.translation import say
from clearcopy.storage.folders import data_folder

FORMAT_VERSION = 1
# Characters that one glyph can stand for: a ligature or a conjunct, never a word.
LONGEST_CORRECTION = 8


class Correction(NamedTuple):
    shape: str
    text: str
    picture: bytes  # a PNG of the glyph alone, or empty


class Corrections:
    """An SQLite file, so that two browsers can write at once and a full disk loses nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "corrections.sqlite"

    def add(self, shape: str, text: str, picture: bytes = b"") -> None:
        if not shape or not 0 < len(text) <= LONGEST_CORRECTION or not text.isprintable():
            raise CorrectionError(
                say("A correction is 1 to {most} characters, for one glyph of a font.", most=LONGEST_CORRECTION)
            )
        with self._database() as database:
            database.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?)", (shape, text, picture))

    def remove(self, shape: str) -> bool:
        """Whether there was such a correction."""
        if not self.path.exists():
            return False
        with self._database() as database:
            return database.execute("DELETE FROM corrections WHERE shape = ?", (shape,)).rowcount > 0

    def entries(self) -> list[Correction]:
        return [Correction(*row) for row in self._rows("SELECT shape, text, picture FROM corrections ORDER BY rowid")]

    def texts(self) -> dict[str, str]:
        """By shape."""
        return dict(self._rows("SELECT shape, text FROM corrections"))

    def _rows(self, query: str) -> list[Any]:
        if not self.path.exists():
            return []
        with self._database() as database:
            return database.execute(query).fetchall()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT_VERSION:
                    raise CorrectionError(
                        say("{path} was written by a newer Clearcopy. Upgrade to use it.", path=self.path)
                    )
                if not version:
                    database.execute(
                        "CREATE TABLE IF NOT EXISTS corrections"
                        " (shape TEXT PRIMARY KEY, text TEXT NOT NULL, picture BLOB NOT NULL)"
                    )
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise CorrectionError(
                say(
                    "Can't use the corrections in {path}: {cause}. "
                    "Free some disk space, or move the file away if it is damaged.",
                    path=self.path,
                    cause=error,
                )
            ) from None
