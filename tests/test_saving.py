import pytest
from clearcopy.errors import OutputError
from clearcopy.saving import saving


def test_work_that_fails_half_way_leaves_the_old_file_as_it_was(tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("old")
    with pytest.raises(KeyboardInterrupt), saving(output, replace=True) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


def test_a_file_that_appears_during_the_work_is_not_replaced(tmp_path):
    output = tmp_path / "out.txt"
    with pytest.raises(OutputError, match="exists already"), saving(output, replace=False):
        output.write_text("theirs")
    assert output.read_text() == "theirs"
