import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from clearcopy.errors import CorrectionError
from clearcopy.storage import corrections
from clearcopy.storage.corrections import Corrections

from tests.factory.corrections import write_format_1

OLD = [("raster", "ł", b"\x01"), ("another", "ffi", b"")]


def texts():
    return {key: each.text for key, each in Corrections().texts().items()}


def pragma(statement):
    with closing(sqlite3.connect(Corrections().path)) as database:
        return database.execute(f"PRAGMA {statement}").fetchone()


def test_format_1_is_read_whole_and_left_as_it_is():
    written = write_format_1(*OLD).read_bytes()
    assert Corrections().entries() == OLD
    assert texts() == {"raster": "ł", "another": "ffi"}
    assert Corrections().path.read_bytes() == written


def test_the_first_change_brings_format_1_to_format_2_and_loses_nothing():
    write_format_1(*OLD)
    Corrections().add("outline", "ø")
    assert Corrections().entries() == [*OLD, ("outline", "ø", b"")]
    assert pragma("user_version") == (2,)


def test_a_migration_that_fails_leaves_the_old_format(monkeypatch):
    write_format_1(*OLD)
    monkeypatch.setattr(corrections, "MIGRATIONS", (*corrections.MIGRATIONS, "no statement"))
    with pytest.raises(CorrectionError):
        Corrections().add("outline", "ø")
    assert (pragma("user_version"), pragma("table_info(aliases)"), Corrections().entries()) == ((1,), None, OLD)


def test_several_writers_may_migrate_at_once():
    write_format_1(*OLD)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: Corrections().link("raster", f"outline {number}"), range(12)))
    assert list(texts().values()).count("ł") == 13


def test_a_newer_format_is_refused():
    write_format_1(*OLD)
    pragma("user_version = 3")
    with pytest.raises(CorrectionError, match="newer Clearcopy"):
        Corrections().entries()


def test_an_empty_file_holds_no_corrections():
    write_format_1().write_bytes(b"")
    assert (Corrections().entries(), texts()) == ([], {})


def test_a_linked_correction_is_found_by_both_keys_and_listed_as_before():
    write_format_1(*OLD)
    Corrections().link("raster", "outline")
    assert texts() == {"raster": "ł", "outline": "ł", "another": "ffi"}
    assert Corrections().entries() == OLD


@pytest.mark.parametrize("key", ["raster", "outline", "second outline"])
def test_removing_by_any_key_removes_it_under_all(key):
    write_format_1(*OLD)
    Corrections().link("raster", "outline")
    Corrections().link("raster", "second outline")
    assert Corrections().remove(key)
    assert not Corrections().remove("raster")
    Corrections().link("raster", "outline")  # by a reader that has not yet heard of the removal
    assert texts() == {"another": "ffi"}
    Corrections().add("raster", "x")
    assert texts() == {"another": "ffi", "raster": "x"}


@pytest.mark.parametrize("key", ["raster", "outline"])
def test_correcting_again_by_any_key_replaces_it_under_all(key):
    write_format_1(OLD[0])
    Corrections().link("raster", "outline")
    Corrections().add(key, "t")
    assert texts() == {"raster": "t", "outline": "t"}
    assert Corrections().entries() == [(key, "t", b"")]


@pytest.mark.parametrize("keys", [("raster", "outline"), ("outline", "raster")])
def test_of_two_corrections_that_prove_to_be_of_one_glyph_the_later_stays(keys):
    for key, text in zip(keys, "ab", strict=True):
        Corrections().add(key, text)
    Corrections().link("raster", "outline")
    assert texts() == {"raster": "b", "outline": "b"}
    assert Corrections().entries() == [(keys[1], "b", b"")]


def test_confirming_an_unread_character_as_it_is_stores_nothing():
    with pytest.raises(CorrectionError, match="could not be read"):
        Corrections().add("outline", "\ufffd")
    assert Corrections().entries() == []
