"""A page's marks, each with its specimen. It stays true when later pages change what a specimen means."""

from dataclasses import dataclass
from functools import cached_property

from clearcopy.model.geometry import Point
from clearcopy.pdf.drawing import Drawing, Mark
from clearcopy.recover.specimens import PlacedSpecimen, Specimen, SpecimenWord
from clearcopy.recover.words import offset, words_of


@dataclass(frozen=True)
class Survey:
    drawing: Drawing  # as the file has it
    painted: Drawing  # with just the marks that have pictures of their own, at their true sizes and places
    specimens: list[Specimen]  # one for each of those
    layer: list[Mark]  # text with no picture of its own to be checked by
    viewer_origins: dict[Point, Point]

    @cached_property
    def by_font(self) -> dict[int, list[Specimen]]:
        """Each specimen once."""
        fonts: dict[int, list[Specimen]] = {}
        for specimen in dict.fromkeys(self.specimens):
            fonts.setdefault(specimen.font_glyph.font, []).append(specimen)
        return fonts

    @cached_property
    def runs(self) -> list[list[int]]:
        """Its words, as indices of marks."""
        return words_of(self.painted.marks, [specimen.ink is None for specimen in self.specimens])

    def words(self) -> list[SpecimenWord]:
        """Each different word once."""
        return self._words

    @cached_property
    def _words(self) -> list[SpecimenWord]:
        distinct = {tuple([self.specimens[index] for index in run]): run for run in self.runs}
        return [self._word(run) for run in distinct.values()]

    def _word(self, run: list[int]) -> SpecimenWord:
        glyphs = [self.painted.marks[index].glyph for index in run]
        size = max([glyph.style.size for glyph in glyphs]) or 1
        steps = [offset(glyphs[0], g).real if g.angle else g.origin.x - glyphs[0].origin.x for g in glyphs]
        return [PlacedSpecimen(self.specimens[index], step / size) for index, step in zip(run, steps, strict=True)]
