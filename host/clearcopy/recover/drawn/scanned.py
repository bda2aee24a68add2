"""What a scan shows besides its text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.box_ink import SeenBox

if TYPE_CHECKING:
    from clearcopy.ocr.scan import ScanReading


@dataclass(frozen=True)
class ScannedShapes:
    black_boxes: list[Box] = field(default_factory=list)
    seen_boxes: list[SeenBox] = field(default_factory=list)  # which may be check boxes
    crossed_lines: list[Box] = field(default_factory=list)  # which may be strikes

    def add(self, reading: "ScanReading", look_at: Callable[[Box], SeenBox | None], known: list[Box]) -> None:
        """`known` are the places of what the PDF itself draws there, which has been looked at already."""
        self.black_boxes.extend(reading.black_boxes)
        self.crossed_lines.extend(reading.crossed_lines)
        seen = (each for box in reading.small_frames if (each := look_at(box)))
        self.seen_boxes.extend(
            each._replace(is_scanned=True) for each in seen if not any(box.holds(each.box.centre) for box in known)
        )
