"""How honest the marks are, in faces that are kept out of the references.

    python -m tests.benchmarks.unseen_faces [FOLDER]

FOLDER holds the faces of unseen_faces.txt, at any depth: /usr/share, once their packages are installed.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from fontTools.ttLib import TTFont

from tests.factory import fonts
from tests.factory.documents import PARAGRAPHS, broken, scanned
from tests.factory.reading import passage_of

# Model-written, and as rich in names and codes as invoices and contracts are.
TEXTS = (
    (*PARAGRAPHS, "Ask Ms Olive Ingram (room 10B) for form IO-17; the fee is $48.50, or 15% less in July."),
    (
        "Under clause 12(b), the Lessee shall insure the premises at 109 Quarry Lane for 750,000 pounds. Notice of "
        "any claim must reach Wilkins & Oakley by 1 October 2031, quoting policy ZX-40l8-S5.",
        "Is the boiler covered? Only if it was serviced in 2029–2030. Otherwise the tenant pays the first 360.",
    ),
    (
        "La société Lemaître a livré 318 caisses à Orléans le 14 février. Le solde, soit 2 607,90 euros, est dû "
        "avant la fin du mois ; il sera majoré de 5 % en cas de retard.",
        "Veuillez rappeler la référence OI-5086 et joindre le bon signé par Hélène Vidal, quai des Îles.",
    ),
    (
        "Die Prüfung der Brücke über die Iller beginnt am 3. März um 08:15 Uhr. Für Fahrzeuge über 7,5 Tonnen gilt "
        "eine Umleitung durch Oberstdorf, die etwa 26 Minuten länger dauert.",
        "Rückfragen beantwortet Jürgen Zöllner unter dem Aktenzeichen B19-404/Sl; bitte halten Sie es bereit.",
    ),
)
# A style of quotation mark is no error.
QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")


def face_names():
    """Those to choose thresholds on, and those that are only scored."""
    parts = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("---")
    return [[name for line in part.splitlines() if line[:1] != "#" for name in line.split()[1:]] for part in parts]


def words_in(path, paragraphs, damaged):
    """Each word that was read, with whether it is right and whether it is marked."""
    fonts.PREFERRED[:] = [TTFont(path)]
    passage, truth = passage_of(damaged(paragraphs)), set(" ".join(paragraphs).translate(QUOTES).split())
    for word in re.finditer(r"\S+", passage.text.translate(QUOTES)):
        yield word[0], word[0] in truth, any(d.start < word.end() and word.start() < d.end for d in passage.doubts)


def report(label, counts):
    wrong, right = (counts[is_right, True] + counts[is_right, False] for is_right in (False, True))
    print(
        f"{label}: {wrong} of {wrong + right} words wrong; "
        f"wrong words marked {counts[False, True] / wrong:.1%}, right words marked {counts[True, True] / right:.1%}"
    )


def main():
    paths = {path.name: path for path in Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share").rglob("*.[ot]tf")}
    for label, names in zip(("Calibrated on", "Only scored"), face_names(), strict=True):
        for damaged in (broken,) if label == "Calibrated on" else (broken, scanned):
            words = (word for name in names for text in TEXTS for word in words_in(paths[name], text, damaged))
            report(f"{label}, {len(names)} faces, {damaged.__name__}", Counter(word[1:] for word in words))


if __name__ == "__main__":
    main()
