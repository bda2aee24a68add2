import json
import subprocess
import sys

import clearcopy
import pytest

from tests.factory.accounts import MISSING_LINE, PARTED, crowded_pdf

LINES = (196, MISSING_LINE, 304)


@pytest.fixture(scope="module")
def income(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "income.pdf"
    path.write_bytes(crowded_pdf())
    return path


def run(*arguments):
    command = [sys.executable, "-m", "clearcopy", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def test_a_doubtful_table_is_said_to_be_so_and_columns_mend_it(income):
    found = run("tables", income, "--json")
    assert json.loads(found.stdout)["tables"][0]["doubtful"]
    assert "warning: Two amounts share a cell" in found.stderr
    assert "(doubtful), columns part at 196,304" in found.stderr
    mended = run("tables", income, "--columns", ",".join(map(str, LINES)), "--format", "tsv")
    assert [line.split("\t") for line in mended.stdout.splitlines()] == PARTED
    assert "warning" not in mended.stderr


def test_the_library_warns_wherever_the_table_goes_and_takes_columns(income, tmp_path):
    with clearcopy.open(income) as document:
        for result in (document.text(), document.convert(tmp_path / "income.md")):
            assert "--columns" in result.warnings[0]
        upper, lower = document.tables(areas=["60,195,380,236", "60,236,380,295"], columns=[LINES, "304"])
        assert (upper.rows, len(lower.rows[0])) == (PARTED[:2], 2)
        assert "None of the given lines" in document.tables(columns=[500]).warnings[0]
        for wrong in ("a,b", "200,nan", 7, ["200", "300"]):
            with pytest.raises(clearcopy.AreaError, match="columns"):
                document.tables(columns=wrong)
