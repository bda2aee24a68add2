import sys

import pytest
from clearcopy.errors import OutputError
from clearcopy.storage.saving import saving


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes, and links need a privilege")
def test_replacing_keeps_a_link_and_a_private_file_private(tmp_path):
    private, link = tmp_path / "private.txt", tmp_path / "link.txt"
    private.touch(0o600)
    link.symlink_to(private)
    with saving(link, replace=True) as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
        draft.write_text("new")
    assert (link.is_symlink(), private.read_text(), private.stat().st_mode & 0o777) == (True, "new", 0o600)
    private.chmod(0o664)
    with saving(private, replace=True):
        pass
    assert private.stat().st_mode & 0o777 == 0o664
