"""Applies the user's corrections to a page's glyphs, and gives each doubtful glyph the key to correct it by."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from clearcopy.errors import CorrectionError
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.recover.specimens import Specimen, Specimens
from clearcopy.storage.corrections import Corrections, DatedText


class Corrector:
    """A correction is found by its glyph's outline, or by the raster that release 0.2 stored it under."""

    def __init__(self, specimens: Specimens) -> None:
        self._specimens = specimens
        self._texts: Mapping[str, DatedText] = {}
        self._earlier_texts: Mapping[str, DatedText] = {}
        self._linked: set[Specimen] = set()
        self.warnings: tuple[str, ...] = ()

    def reload(self) -> bool:
        """Whether the stored corrections have changed."""
        self._earlier_texts = self._texts
        try:
            self._texts, self.warnings = Corrections().texts(), ()
        except CorrectionError as error:
            self._texts, self.warnings = {}, (str(error),)
        if has_changed := self._texts != self._earlier_texts:
            self._linked.clear()
        return has_changed

    def changes(self, glyph: Glyph) -> bool:
        """Whether the last reload brought this glyph another text."""
        if not _is_correctable(glyph):
            return False
        specimen = self._specimens.of(glyph)
        return _text_for(specimen, self._texts) != _text_for(specimen, self._earlier_texts)

    def apply(self, glyphs: Iterable[Glyph]) -> list[Glyph]:
        """No outline is read for a glyph that is sure, unless there are corrections that it could match."""
        return [self._corrected(g) if self._texts or g.confidence < DOUBTFUL_BELOW else g for g in glyphs]

    def _corrected(self, glyph: Glyph) -> Glyph:
        if not _is_correctable(glyph):
            return glyph
        specimen = self._specimens.of(glyph)
        if text := _text_for(specimen, self._texts):
            self._link(specimen)
            return glyph._replace(text=text, source=Source.USER, confidence=1.0)
        return glyph._replace(shape=specimen.outline_key) if glyph.confidence < DOUBTFUL_BELOW else glyph

    def _link(self, specimen: Specimen) -> None:
        """Lets a correction that is stored under a raster outlive the renderer."""
        by_raster = self._texts.get(specimen.shape)
        if by_raster and by_raster != self._texts.get(specimen.outline_key) and specimen not in self._linked:
            self._linked.add(specimen)
            with suppress(CorrectionError):  # on a full disk the raster goes on serving
                Corrections().link(specimen.shape, specimen.outline_key)


def _is_correctable(glyph: Glyph) -> bool:
    """A sound text layer is left alone: two characters may share one outline, as l and I do in some fonts."""
    return bool(glyph.shape) and (glyph.source is not Source.LAYER or glyph.confidence < 1)


def _text_for(specimen: Specimen, texts: Mapping[str, DatedText]) -> str:
    found = [texts[key] for key in (specimen.outline_key, specimen.shape) if key in texts]
    return max(found).text if found else ""
