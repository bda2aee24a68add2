"""A formula as a tree whose leaves know their glyphs, and what its parser is told about each glyph."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from clearcopy.model.geometry import Box


class Variant(Enum):
    """A letter's kind of type, where that is part of its meaning. The values are those in Unicode's names."""

    UPRIGHT = ""
    ITALIC = "ITALIC"
    BOLD = "BOLD"
    BOLD_ITALIC = "BOLD ITALIC"
    SCRIPT = "SCRIPT"
    FRAKTUR = "FRAKTUR"
    BLACKBOARD = "DOUBLE-STRUCK"
    SANS = "SANS-SERIF"
    TYPEWRITER = "MONOSPACE"


class GlyphForm(NamedTuple):
    """One glyph of one font. Lengths are ems from its origin, and y grows downwards."""

    ink: Box
    advance: float  # the font's own, so that a glyph which is drawn squeezed can be told
    variant: Variant  # as far as its font tells
    in_maths_font: bool


class DrawnShape(NamedTuple):
    """A filled shape that may be a radical, a tall bracket or a wide accent, as browsers draw those."""

    box: Box
    read: Callable[[], str]  # the sign that it looks like, if any; slow


@dataclass(frozen=True, slots=True)
class Typography:
    """What the parser needs beyond a `Page`."""

    forms: Mapping[int, GlyphForm] = field(default_factory=dict)  # by a glyph's specimen
    shapes: tuple[DrawnShape, ...] = ()
    bars: tuple[Box, ...] = ()  # level strokes, which may be too short to be rules


@dataclass(frozen=True, slots=True)
class Symbol:
    text: str
    glyphs: tuple[int, ...] = ()  # indices into the page's; none if it is drawn as a shape
    variant: Variant = Variant.UPRIGHT
    is_tall: bool = False  # a bracket or a bar that is stretched


@dataclass(frozen=True, slots=True)
class Letters:
    """Letters that are read as a word: a function's name, a unit or plain text."""

    letters: tuple[Symbol, ...]

    @property
    def text(self) -> str:
        return "".join(letter.text for letter in self.letters)


@dataclass(frozen=True, slots=True)
class Space:
    ems: float


@dataclass(frozen=True, slots=True)
class Fraction:
    above: "Nodes"
    below: "Nodes"
    has_bar: bool = True  # a binomial coefficient has none


@dataclass(frozen=True, slots=True)
class Root:
    sign: Symbol
    body: "Nodes"
    index: "Nodes" = ()


@dataclass(frozen=True, slots=True)
class Scripts:
    base: "Nodes"  # empty before an isotope's letter
    below: "Nodes" = ()
    above: "Nodes" = ()
    are_limits: bool = False  # they stand under and over the base, not beside it


@dataclass(frozen=True, slots=True)
class Accented:
    """Also a line, an arrow or a brace over or under several symbols."""

    mark: Symbol
    body: "Nodes"
    is_under: bool = False


@dataclass(frozen=True, slots=True)
class Fenced:
    """Between brackets that grow with it. One of them may have no text."""

    left: Symbol
    body: "Nodes"
    right: Symbol


class Arrangement(Enum):
    MATRIX = auto()
    CASES = auto()
    ALIGNED = auto()  # each row has what stands before the point of alignment, and the rest
    GATHERED = auto()
    STACK = auto()  # the lines of a limit


@dataclass(frozen=True, slots=True)
class Array:
    rows: tuple[tuple["Nodes", ...], ...]
    arrangement: Arrangement


Node = Symbol | Letters | Space | Fraction | Root | Scripts | Accented | Fenced | Array
Nodes = tuple[Node, ...]


def parts_of(node: Node) -> tuple[Nodes, ...]:
    """In the order they are read in."""
    match node:
        case Letters(letters):
            return (letters,)
        case Fraction(above, below):
            return above, below
        case Root(sign, body, index):
            return (sign,), index, body
        case Scripts(base, below, above):
            return base, below, above
        case Accented(mark, body):
            return body, (mark,)
        case Fenced(left, body, right):
            return (left,), body, (right,)
        case Array(rows):
            return tuple(cell for row in rows for cell in row)
    return ()


def symbols_in(nodes: Nodes) -> Iterator[Symbol]:
    for node in nodes:
        if isinstance(node, Symbol):
            yield node
        else:
            for part in parts_of(node):
                yield from symbols_in(part)


def glyphs_in(nodes: Nodes) -> tuple[int, ...]:
    return tuple(index for symbol in symbols_in(nodes) for index in symbol.glyphs)
