"""A page as it leaves recovery and enters layout."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph


class Ocr(StrEnum):
    """When a page's picture is read."""

    AUTO = "auto"
    ALWAYS = "always"
    NEVER = "never"


class Link(NamedTuple):
    box: Box
    address: str


@dataclass(frozen=True, slots=True)
class Page:
    """What a page shows, with its text recovered."""

    number: int  # from 1
    width: float
    height: float
    glyphs: tuple[Glyph, ...]  # visible ones only, in the order they are painted or recognised
    rules: tuple[Box, ...] = ()  # horizontal and vertical lines
    fills: tuple[Box, ...] = ()  # shaded rectangles
    pictures: tuple[Box, ...] = ()
    links: tuple[Link, ...] = ()
    warnings: tuple[str, ...] = ()  # the OCR data that reading it lacked, and how to get it
    cautions: tuple[str, ...] = ()  # other reasons why some of it is missing or wrong
    slots: tuple[Box, ...] = ()  # where a form takes a value, whether or not one was filled in
