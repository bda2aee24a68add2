"""Stops MuPDF on a page that goes beyond the limits."""

from collections.abc import Callable
from typing import Any

from pymupdf import mupdf

from clearcopy.messages.translation import say
from clearcopy.runtime import limits, progress

# Things painted, after which it pays to count what is still to come. Ordinary pages never get there.
FORECAST_AT = 10_000


class Budget:
    def __init__(self, forecast: Callable[[], int]) -> None:
        self._forecast = forecast
        self.cookie = mupdf.FzCookie()
        self.excess = ""  # the limit that the page went beyond, if it did
        self.paintings = 0

    def count(self, glyphs: int) -> None:
        """One more thing is painted, on a page that has so many glyphs by now."""
        progress.alive()
        self.paintings += 1
        expected = self._forecast() if self.paintings == FORECAST_AT else self.paintings
        if expected > limits.MAX_PAINTINGS:
            self._give_up(say("paints more than {most:,} things", most=limits.MAX_PAINTINGS))
        if glyphs > limits.MAX_GLYPHS:
            self._give_up(say("has more than {most:,} glyphs", most=limits.MAX_GLYPHS))

    def check_picture(self, image: Any) -> None:
        if image.w * image.h > limits.MAX_PICTURE_PIXELS:
            self._give_up(say("has a picture of more than {most:,} pixels", most=limits.MAX_PICTURE_PIXELS))

    def _give_up(self, excess: str) -> None:
        """An exception would not get through MuPDF."""
        self.excess = excess
        self.cookie.m_internal.abort = 1
