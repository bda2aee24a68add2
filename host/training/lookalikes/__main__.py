from pathlib import Path

from clearcopy.ocr.proofread.lookalikes.network import WEIGHTS

from training.command import run_builder
from training.lookalikes.build import build

run_builder(build, Path(__file__).with_name("fonts.txt"), WEIGHTS)
