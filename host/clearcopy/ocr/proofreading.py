from collections.abc import Sequence
from clearcopy.ocr.line import Line


def proofread(lines: Sequence[Line]) -> list[Line]:
    return list(lines)
