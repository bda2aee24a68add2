import pytest
from clearcopy.language.scripts import script_of
from clearcopy.ocr.languages.catalogue import LANGUAGES


@pytest.mark.parametrize(
    ("script", "characters"),
    [
        ("Latin", "aéƯﬁＡ"),
        ("Arabic", "بﺑ\u064e\u0640"),
        ("Devanagari", "कि"),
        ("Chinese", "漢々"),
        ("Japanese", "かカー"),
        ("Mathematical", "𝑥𝜖𝐀"),
        ("", "1 .€ªºˆµℝ\u0301\ue000"),
    ],
)
def test_a_letter_or_mark_has_its_script_and_a_sign_has_none(script, characters):
    assert set(map(script_of, characters)) == {script}


def test_every_language_that_can_be_added_names_its_script_as_the_letters_do():
    scripts = {script_of(chr(code)) for code in range(0x3200)}
    assert {language.script for language in LANGUAGES} - scripts == {"Vietnamese"}
