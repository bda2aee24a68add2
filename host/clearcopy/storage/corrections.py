"""What the user said a glyph is. Kept by its outline: good for every document, and holding no text of any."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from clearcopy.errors import CorrectionError
from clearcopy.messages.translation import say
from clearcopy.storage.folders import data_folder

# Each brings a file from one version of the format to the next.
MIGRATIONS = (
    "CREATE TABLE IF NOT EXISTS corrections (shape TEXT PRIMARY KEY, text TEXT NOT NULL, picture BLOB NOT NULL)",
    # The other keys of a correction. Version 1 knew only a glyph's raster; its outline is added once it is met.
    "CREATE TABLE aliases (alias TEXT PRIMARY KEY, shape TEXT NOT NULL)",
)
FORMAT_VERSION = len(MIGRATIONS)
# Characters that one glyph can stand for: a ligature or a conjunct, never a word.
LONGEST_CORRECTION = 8


class Correction(NamedTuple):
    shape: str  # the key that it was last given by
    text: str
    picture: bytes  # a PNG of the glyph alone, or empty


class DatedText(NamedTuple):
    recency: int  # greater in a later correction
    text: str


class Corrections:
    """An SQLite file, so that two browsers can write at once and a full disk loses nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "corrections.sqlite"

    def add(self, shape: str, text: str, picture: bytes = b"") -> None:
        if not shape or not 0 < len(text) <= LONGEST_CORRECTION or not text.isprintable():
            raise CorrectionError(
                say("A correction is 1 to {most} characters, for one glyph of a font.", most=LONGEST_CORRECTION)
            )
        if "\ufffd" in text:
            raise CorrectionError(
                say("\ufffd stands for a character that could not be read. Type the one that you see.")
            )
        with self._writing() as database:
            listed = _listed_under(database, [shape])
            database.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?)", (shape, text, picture))
            _merge(database, listed, into=shape)

    def link(self, *keys: str) -> None:
        """These name one glyph. From now on each finds the latest correction that any of them has."""
        with self._writing() as database:
            if listed := _listed_under(database, keys):
                _merge(database, [*listed, *keys], into=listed[-1])

    def remove(self, shape: str) -> bool:
        """Under all its keys. Whether there was such a correction."""
        if not self.path.exists():
            return False
        with self._writing() as database:
            listed = _listed_under(database, [shape])
            for table in ("corrections", "aliases"):
                database.executemany(f"DELETE FROM {table} WHERE shape = ?", [(each,) for each in listed])
            return bool(listed)

    def entries(self) -> list[Correction]:
        if not self.path.exists():
            return []
        with self._transaction("DEFERRED") as (database, version):
            rows = database.execute("SELECT shape, text, picture FROM corrections ORDER BY rowid") if version else ()
            return [Correction(*row) for row in rows]

    def texts(self) -> dict[str, DatedText]:
        """By every key. Reading never migrates, so that an old file serves on a full disk too."""
        if not self.path.exists():
            return {}
        with self._transaction("DEFERRED") as (database, version):
            rows = database.execute("SELECT shape, rowid, text FROM corrections") if version else ()
            texts = {shape: DatedText(recency, text) for shape, recency, text in rows}
            aliases = database.execute("SELECT alias, shape FROM aliases") if version > 1 else ()
            return texts | {alias: texts[shape] for alias, shape in aliases if shape in texts}

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("IMMEDIATE") as (database, version):
            for reached, migration in enumerate(MIGRATIONS[version:], version + 1):
                database.execute(migration)
                database.execute(f"PRAGMA user_version = {reached}")
            yield database

    @contextmanager
    def _transaction(self, locking: str) -> Iterator[tuple[sqlite3.Connection, int]]:
        """With the file's version."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute(f"BEGIN {locking}")
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT_VERSION:
                    raise CorrectionError(
                        say("{path} was written by a newer Clearcopy. Upgrade to use it.", path=self.path)
                    )
                yield database, version
        except (OSError, sqlite3.Error) as error:
            raise CorrectionError(
                say(
                    "Can't use the corrections in {path}: {cause}. "
                    "Free some disk space, or move the file away if it is damaged.",
                    path=self.path,
                    cause=error,
                )
            ) from None


def _listed_under(database: sqlite3.Connection, keys: Sequence[str]) -> list[str]:
    """The shapes under which these keys' corrections are listed, the latest last."""
    marks = ", ".join("?" * len(keys))
    rows = database.execute(
        f"SELECT shape FROM corrections WHERE shape IN ({marks})"
        f" OR shape IN (SELECT shape FROM aliases WHERE alias IN ({marks})) ORDER BY rowid",
        (*keys, *keys),
    )
    return [shape for (shape,) in rows]


def _merge(database: sqlite3.Connection, keys: Iterable[str], into: str) -> None:
    """The keys lose their own corrections, and become aliases of another together with their own aliases."""
    for key in set(keys) - {into}:
        database.execute("DELETE FROM corrections WHERE shape = ?", (key,))
        database.execute("UPDATE aliases SET shape = ? WHERE shape = ?", (into, key))
        database.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (key, into))
    database.execute("DELETE FROM aliases WHERE alias = ?", (into,))
