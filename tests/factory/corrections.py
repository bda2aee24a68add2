"""A file of corrections as release 0.2 wrote it."""

import sqlite3
from contextlib import closing

from clearcopy.storage.corrections import Corrections


def write_format_1(*rows):
    """Each row is a shape, a text and a picture."""
    path = Corrections().path
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS corrections (shape TEXT PRIMARY KEY, text TEXT NOT NULL, picture BLOB NOT NULL)"
        )
        database.execute("PRAGMA user_version = 1")
        database.executemany("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?)", rows)
    return path
