from pathlib import Path

from clearcopy.ocr.engines.skimmer.network import WEIGHTS

from training.command import run_builder
from training.skimmer.build import build

run_builder(build, Path(__file__).with_name("fonts.txt"), WEIGHTS)
