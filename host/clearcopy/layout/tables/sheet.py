"""A page as the search for tables sees it: phrases and rules, turned so that the text is upright."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from clearcopy.layout.lines.directions import Direction, directions
from clearcopy.layout.lines.fragments import Fragment, find_fragments
from clearcopy.layout.tables.phrase_gaps import apart_at_rule, with_justified_joined
from clearcopy.layout.tables.phrases import Phrase, PhraseLine, phrase_lines
from clearcopy.layout.tables.rules import Rule, Rules, lattices, rules_of
from clearcopy.model.geometry import Box
from clearcopy.model.page import Page

# Dots that lead the eye to a number, and rules typed as dashes. Three dots are an ellipsis.
FILLER = re.compile(r"[.·…]{4,}|…{2,}|[-_=─—]{5,}")
# Ems below the baseline, and beyond the ends of the words.
UNDERLINE_DEPTH, UNDERLINE_OVERHANG = 0.3, 0.35
# Fewer chars in a second direction are a stamp or the labels of an axis.
FEWEST_CHARS = 100


@dataclass(frozen=True, eq=False)
class Sheet:
    page: Page
    direction: Direction
    others: list[Direction]

    @cached_property
    def fragments(self) -> list[Fragment]:
        return find_fragments(self.direction.chars)

    @cached_property
    def em(self) -> float:
        return median([fragment.size for fragment in self.fragments])

    @property
    def box(self) -> Box:
        return self.direction.turned(Box(0, 0, self.page.width, self.page.height))

    @cached_property
    def drawn_rules(self) -> Rules:
        return rules_of([self._upright(box) for box in self.page.rules], self.em)

    @cached_property
    def lattices(self) -> list[Rules]:
        return lattices(self.drawn_rules, self.em)

    @cached_property
    def rules(self) -> Rules:
        """Without underlines, and with the rules that are typed."""
        across, down = self.drawn_rules
        in_lattices = {rule for lattice in self.lattices for rule in lattice.across}
        across = [rule for rule in across if rule in in_lattices or not self._is_underline(rule)]
        typed = [Rule(filler.middle, filler.x0, filler.x1) for filler in self.fillers if filler.text[0] not in ".·…"]
        return Rules(sorted(across + typed), down)

    @cached_property
    def shading(self) -> list[Box]:
        """Word processors shade each line of a shaded cell once more, so only the outermost shading counts."""
        outermost: list[Box] = []
        for fill in sorted(map(self._upright, self.page.fills), key=lambda fill: -fill.area):
            is_backdrop = fill.height > self.box.height / 4
            if not is_backdrop and all(fill.overlap(other).area < 0.9 * fill.area for other in outermost):
                outermost.append(fill)
        return outermost

    @cached_property
    def upright(self) -> list[Phrase]:
        fillers = set(self.fillers)
        lines = phrase_lines(piece for piece in self._pieces if piece not in fillers)
        return [phrase for line in lines for phrase in with_justified_joined(line, self.drawn_rules.down)]

    @cached_property
    def upright_lines(self) -> list[PhraseLine]:
        return phrase_lines(self.upright)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return self.upright + [self._sideways(each) for other in self.others for each in find_fragments(other.chars)]

    @cached_property
    def fillers(self) -> list[Phrase]:
        return [piece for piece in self._pieces if FILLER.fullmatch("".join([char.text for char in piece.chars]))]

    def on_page(self, box: Box) -> Box:
        return self.direction.on_page(box)

    def without(self, glyphs: set[int]) -> "Sheet":
        if not glyphs:
            return self
        return replace(
            self, direction=self.direction._replace(chars=[c for c in self.direction.chars if c.index not in glyphs])
        )

    @cached_property
    def _pieces(self) -> list[Phrase]:
        return [piece for fragment in self.fragments for piece in self._cut(fragment)]

    def _cut(self, fragment: Fragment) -> list[Phrase]:
        """Around fillers, and at vertical rules."""
        phrase = Phrase(fragment.chars, fragment.x0, fragment.x1, fragment.y, fragment.size)
        pieces = [phrase]
        if runs := list(FILLER.finditer(fragment.text)):
            owners = [char for char in fragment.chars for _ in char.text]
            starts = {owners[at] for run in runs for at in run.span() if at < len(owners)}
            pieces = phrase.cut(lambda _, right: right in starts)
        for rule in self.drawn_rules.down:
            if phrase.x0 < rule.at < phrase.x1 and rule.start < phrase.middle < rule.end:
                pieces = [part for piece in pieces for part in apart_at_rule(piece, rule)]
        return pieces

    def _upright(self, box: Box) -> Box:
        """Turned about its centre: a skewed scan's rules are given as level boxes."""
        if not self.direction.angle:
            return box
        x, y = self.direction.turned(box).centre
        is_sideways = abs(math.sin(math.radians(self.direction.angle))) > math.sqrt(0.5)
        width, height = (box.height, box.width) if is_sideways else (box.width, box.height)
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def _sideways(self, fragment: Fragment) -> Phrase:
        """A heading that is turned to fit a narrow column counts as one word, standing where its lower end is."""
        box = self.direction.turned(Box.around(char.glyph.box for char in fragment.chars))
        y = box.y1 - fragment.size / 4
        chars = [replace(char, x0=box.x0, x1=box.x1, y=y) for char in fragment.chars]
        return Phrase(chars, box.x0, box.x1, y, fragment.size, turned_length=box.height)

    def _is_underline(self, rule: Rule) -> bool:
        above = [
            fragment
            for fragment in self.fragments
            if 0 <= rule.at - fragment.y < UNDERLINE_DEPTH * fragment.size and rule.shared(fragment.x0, fragment.x1)
        ]
        return (
            len(above) == 1 and rule.length < rule.shared(above[0].x0, above[0].x1) + 2 * UNDERLINE_OVERHANG * self.em
        )


def sheets_of(page: Page) -> list[Sheet]:
    """One for each direction of writing, the main one first."""
    found = directions(page.glyphs, range(len(page.glyphs)))
    return [
        Sheet(page, direction, found[position + 1 :])
        for position, direction in enumerate(found)
        if not position or len(direction.chars) >= FEWEST_CHARS
    ]
