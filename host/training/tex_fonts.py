"""Builds the measures by which TeX's fonts are known when they are bitmaps: `python -m training.tex_fonts`."""

import argparse
import re
from pathlib import Path

import numpy as np
from clearcopy.pdf.tex_fonts import CODES, FILE, FORMAT_VERSION
from clearcopy.runtime.model_files import save_model

# Where Debian's texlive-base has the American Mathematical Society's metrics, which are under the Open Font License.
METRICS = Path("/usr/share/texlive/texmf-dist/fonts/afm/public/amsfonts")
SIZES = {
    "cmmi": (5, 6, 7, 8, 9, 10, 12),
    "cmsy": (5, 6, 7, 8, 9, 10),
    "cmex": (7, 8, 10),
    "cmmib": (7, 10),
    "msam": (7, 10),
    "msbm": (7, 10),
    "eufm": (7, 10),
    "cmr": (5, 6, 7, 8, 9, 10, 12),
    "cmti": (7, 8, 9, 10, 12),
    "cmbx": (7, 8, 10, 12),
    "cmsl": (10,),
    "cmss": (10,),
}
ENTRY = re.compile(r"^C (\d+) ; WX ([\d.]+) ; N (\S+) ; B (\S+) (\S+) (\S+) (\S+) ;", re.MULTILINE)


def build(metrics: Path, output: Path) -> None:
    fonts = [f"{family}{size}" for family, sizes in SIZES.items() for size in sizes]
    measures = np.zeros((len(fonts), CODES, 5), np.int16)
    names = np.zeros((len(fonts), CODES), "S24")
    for row, font in enumerate(fonts):
        if not (file := next(metrics.rglob(f"{font}.afm"), None)):
            raise SystemExit(f"{font}.afm is not in {metrics}. Install it: apt install texlive-base")
        for code, advance, name, *box in ENTRY.findall(file.read_text("latin-1")):
            if int(code) < CODES:
                measures[row, int(code)], names[row, int(code)] = [round(float(n)) for n in (advance, *box)], name
    spellings, numbers = np.unique(names, return_inverse=True)
    arrays = {"measures": measures, "spellings": spellings, "names": numbers.reshape(names.shape).astype(np.int16)}
    save_model(output, FORMAT_VERSION, {"fonts": np.array([font.upper() for font in fonts], "S8"), **arrays})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--metrics", type=Path, default=METRICS, help="a folder with the AMS fonts' .afm files")
    parser.add_argument("--output", type=Path, default=FILE)
    arguments = parser.parse_args()
    build(arguments.metrics, arguments.output)
