from pathlib import Path

from clearcopy.recover.shapes.references import FILE

from training.command import run_builder
from training.reference_shapes.build import build

run_builder(build, Path(__file__).with_name("fonts.txt"), FILE)
