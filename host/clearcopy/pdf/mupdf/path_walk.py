"""Reads a path's segments, point for point."""

from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.contours import ContourPen, Segment


def segments_of(path: Any, is_filled: bool = True) -> list[Segment]:
    walker = _PenWalker(ContourPen(is_filled=is_filled))
    mupdf.ll_fz_walk_path(path, walker.m_internal, walker.m_internal)
    walker.pen.endPath()
    return walker.pen.segments


def numbers_of(matrix: Any) -> tuple[float, ...]:
    return matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f


class _PenWalker(mupdf.FzPathWalker2):  # type: ignore[misc]
    def __init__(self, pen: ContourPen) -> None:
        super().__init__()
        for callback in ("moveto", "lineto", "curveto", "closepath"):
            getattr(self, f"use_virtual_{callback}")()
        self.pen = pen

    def moveto(self, _: Any, x: float, y: float) -> None:
        self.pen.moveTo((x, y))

    def lineto(self, _: Any, x: float, y: float) -> None:
        self.pen.lineTo((x, y))

    def curveto(self, _: Any, *numbers: float) -> None:
        self.pen.curveTo(*zip(numbers[::2], numbers[1::2], strict=True))

    def closepath(self, _: Any) -> None:
        self.pen.closePath()
