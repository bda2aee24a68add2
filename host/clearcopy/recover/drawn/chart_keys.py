"""Tells the swatches of a chart's key from check boxes."""

from collections.abc import Sequence

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.box_ink import Filling, SeenBox
from clearcopy.recover.drawn.ruling import MEETS

# Ems from a swatch to the next, and to the chart's bars.
TO_SWATCH, TO_BARS = 12, 25
# Grey levels, of 255: within which two swatches are of one shade, and below which a box is inked in.
SAME_SHADE, INKED = 12, 70


def is_in_a_key(seen: SeenBox, group: Sequence[SeenBox], fills: Sequence[Box], em: float) -> bool:
    """Swatches stand in one row or column, and differ in shade. Black and white ones need a chart beside them."""
    box, reach = seen.box, seen.box.grown(TO_SWATCH * em)
    aligned = (each for each in group if min(abs(each.box.x0 - box.x0), abs(each.box.y0 - box.y0)) < MEETS)
    near = [each for each in aligned if reach.overlap(each.box).area]
    empty, solid = ([each.shade for each in near if each.filling is kind] for kind in (Filling.EMPTY, Filling.SOLID))
    if seen.filling is not Filling.SOLID and any(each.filling is Filling.TICK for each in near):
        return False
    if max(empty, default=0) - min(empty, default=0) > SAME_SHADE:
        return True
    if not solid:
        return False
    around = box.grown(TO_BARS * em)
    has_bars = any(fill.area > 2 * box.area and around.overlap(fill).area for fill in fills)
    return not empty or max(solid) > INKED or has_bars
