import subprocess
import sys
from pathlib import Path

import pytest
import training
from training.font_list import FontListError, ListedFont, find_fonts, read_font_list

MODELS = ("reference_shapes", "lookalikes", "skimmer")
OPEN_LICENCES = ("Apache", "BSD", "Bitstream", "GPL", "GUST", "IPA", "M+", "OFL", "ParaType")


def fonts_of(model):
    return read_font_list(Path(training.__file__).parent / model / "fonts.txt")


@pytest.mark.parametrize("model", MODELS)
def test_every_font_is_listed_once_with_an_open_licence(model):
    fonts = fonts_of(model)
    assert len({font.file for font in fonts}) == len(fonts) > 100
    assert [font for font in fonts if not font.licence.startswith(OPEN_LICENCES)] == []


def test_a_font_that_several_models_use_has_one_package_and_one_licence():
    fonts = {font for model in MODELS for font in fonts_of(model)}
    assert len({font.file for font in fonts}) == len(fonts)


@pytest.mark.parametrize("line", ["fonts-cabin | | Cabin-Regular.otf", "fonts-cabin Cabin-Regular.otf"])
def test_a_font_without_a_licence_is_refused(tmp_path, line):
    (tmp_path / "fonts.txt").write_text(f"# A comment\n{line}\n")
    with pytest.raises(FontListError, match=r"Line 2 .* licence"):
        read_font_list(tmp_path / "fonts.txt")


def test_a_file_of_the_same_name_from_another_package_does_not_stand_in(tmp_path):
    wanted = [ListedFont("fonts-two", "OFL-1.1", "two/Sans.ttf")]
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "Sans.ttf").touch()
    assert find_fonts(wanted, tmp_path) == [tmp_path / "two/Sans.ttf"]
    with pytest.raises(FontListError, match="apt install fonts-two"):
        find_fonts(wanted, tmp_path / "one")


@pytest.mark.parametrize("model", MODELS)
def test_the_command_names_the_packages_to_install_and_writes_nothing(tmp_path, model):
    (tmp_path / "Inconsolata.otf").touch()
    command = [sys.executable, "-m", f"training.{model}", "--fonts", tmp_path, "--output", tmp_path / "model.npz"]
    result = subprocess.run(command, capture_output=True, text=True)
    named = result.stderr.partition("apt install")[2].split()
    assert set(named) == {font.package for font in fonts_of(model)} - {"fonts-inconsolata"}
    assert result.returncode == 1
    assert not (tmp_path / "model.npz").exists()
