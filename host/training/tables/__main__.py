import argparse
import gc
import shutil
from pathlib import Path

from clearcopy.layout.tables.cells.judges import FORESTS
from clearcopy.worker.__main__ import COLLECT_EVERY

from training.tables.build import BATCHES, build
from training.tables.typesetting import Producer, typeset

PACKAGES = (
    "texlive-latex-extra texlive-fonts-recommended lmodern tex-gyre chromium libreoffice-writer "
    "fonts-liberation fonts-dejavu-core fonts-noto-core fonts-urw-base35"
)

parser = argparse.ArgumentParser(description=f"Builds {FORESTS.name} from tables that it makes up and has typeset.")
parser.add_argument("--output", type=Path, default=FORESTS, help="the file to write (default: the shipped model)")
output = parser.parse_args().output
if not output.parent.is_dir():
    parser.error(f"there is no folder {output.parent}")
if missing := [producer for producer in Producer if not shutil.which(producer)]:
    parser.error(f"{', '.join(missing)} can't be found. On Debian, run: apt install {PACKAGES}")
gc.set_threshold(COLLECT_EVERY)
build([table for batch in BATCHES for table in typeset(*batch)], output)
