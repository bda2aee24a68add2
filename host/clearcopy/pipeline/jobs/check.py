"""Judging pages."""

from typing import TYPE_CHECKING

from clearcopy.model.diagnosis import PageDiagnosis

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader


def diagnose(reader: "Reader", number: int) -> PageDiagnosis:
    """Says what will be done, without waiting for a scan to be read."""
    return reader.diagnosis(number)


def check_page(reader: "Reader", number: int) -> PageDiagnosis:
    """Also does it."""
    reader.layout(number)
    return reader.diagnosis(number)
