"""What stands under and over a sum, a name such as lim, a relation or a level brace."""

from dataclasses import replace

from clearcopy.language.maths_signs import ARROWS, BIG_OPERATORS, INTEGRALS, LIMIT_NAMES, RELATIONS, UNDER_BRACE
from clearcopy.layout.maths.accents import cover
from clearcopy.layout.maths.atoms import Atom, Pool, Role, extent
from clearcopy.layout.maths.bars import row_beside
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import ON_AXIS, rows_of
from clearcopy.layout.maths.terms import SECOND_LEVEL
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Arrangement, Array, Letters, Nodes, Scripts, Symbol

# All in ems of the base.
# The white between a base and its limit, and between two lines of a limit.
LIMIT_GAP, LINE_GAP = 0.62, 0.3
# To either side of the base, and between the words of one limit.
SEARCHED, WORD_GAP = 9, 0.62
# By which a limit may be off its base's middle. Those of an integral follow its slant, by up to the second figure.
OFF_CENTRE, SLANT = 0.17, 0.28
# A limit's size is at most this share of its base's. The prose around KaTeX's formulas is only a little larger.
LIMIT_SIZE = 0.81
MOST_WORDS = 5
# Others than LaTeX's own, which stand over a limit in optimisation and statistics.
HOSTS = LIMIT_NAMES | {"arg", "minimize", "maximize", "minimise", "maximise", "ess", "colim", "Res", "E", "plim"}


def takes_limits(atom: Atom) -> bool:
    return atom.text in BIG_OPERATORS or atom.text in RELATIONS or atom.text in HOSTS


def put_limits(pool: Pool, host: Atom) -> None:
    for parts in _hosts(pool, host):
        base = _as_one(parts)
        if base.floats:  # some fonts scale their large signs down
            base = replace(base, size=max(atom.size for atom in (base, *_beside(pool, base))))
        looks_below = host.text not in RELATIONS or host.text in ARROWS
        below = _lines(pool, base, False) if looks_below else []
        above = _lines(pool, base, True) if host.role is Role.SIGN else []
        if below or above:
            _replace(pool, parts, base, below, above)
            return


def put_brace(pool: Pool, brace: Atom) -> None:
    is_under = brace.text == UNDER_BRACE
    if isinstance(brace.node, Symbol) and (row := row_beside(pool, brace.ink, is_above=is_under)):
        base = cover(pool, row, brace.node, brace.ink, brace, is_under)
        if label := _lines(pool, base, not is_under):
            _replace(pool, [base], base, *((label, []) if is_under else ([], label)))


def _beside(pool: Pool, base: Atom) -> list[Atom]:
    near = pool.touching(Box(base.x0 - 2 * base.size, base.axis, base.x1 + 3 * base.size, base.axis))
    return [atom for atom in near if not atom.floats and atom.text != "√"]


def _line_size(pool: Pool, base: Atom) -> float:
    """LibreOffice makes a big operator of larger type, beside which the prose would pass for a limit."""
    level = [a.size for a in _beside(pool, base) if abs(a.axis - base.axis) < ON_AXIS * a.size] if base.floats else []
    return max(level) if level and max(level) > SECOND_LEVEL * base.size else base.size


def _hosts(pool: Pool, host: Atom) -> list[list[Atom]]:
    """The limit of "arg max" or "lim inf" stands under both words."""
    if host.role is not Role.WORD:
        return [[host]]
    beside = pool.touching(Box(host.x0 - 0.3 * host.size, host.axis, host.x1 + 0.3 * host.size, host.axis))
    names = sorted(
        (atom for atom in beside if atom.text in HOSTS and isinstance(atom.node, Letters)), key=lambda a: a.x0
    )
    return [names, [host]] if len(names) == 2 and host in names else [[host]]


def _as_one(parts: list[Atom]) -> Atom:
    if len(parts) == 1:
        return parts[0]
    name = Letters(tuple(letter for part in parts if isinstance(part.node, Letters) for letter in part.node.letters))
    return replace(parts[0], node=name, text=name.text, x1=parts[-1].x1, ink=Box.around(part.ink for part in parts))


def _replace(pool: Pool, parts: list[Atom], base: Atom, below: list[list[Atom]], above: list[list[Atom]]) -> None:
    limits = [atom for line in below + above for atom in line]
    box = Box.around((extent([base, *limits]), base.ink))
    node = Scripts((base.node,), _stacked(below), _stacked(above[::-1]), are_limits=True)
    role = base.role if base.text in RELATIONS else Role.STRUCTURE
    pool.replace([*parts, *limits], replace(base, node=node, role=role, x0=box.x0, x1=box.x1, ink=box, is_maths=True))


def _stacked(lines: list[list[Atom]]) -> Nodes:
    if len(lines) < 2:
        return nodes_of_atoms(lines[0]) if lines else ()
    return (Array(tuple((nodes_of_atoms(line),) for line in lines), Arrangement.STACK),)


def _lines(pool: Pool, base: Atom, is_above: bool) -> list[list[Atom]]:
    """From the base outwards."""
    lines: list[list[Atom]] = []
    edge, gap = base.top if is_above else base.ink.y1, LIMIT_GAP / (1 + (base.text in RELATIONS) / 2)
    while line := _line(pool, base, edge, gap * base.size, is_above):
        lines.append(line)
        edge, gap = extent(line).y0 if is_above else extent(line).y1, LINE_GAP
    return lines


def _line(pool: Pool, base: Atom, edge: float, gap: float, is_above: bool) -> list[Atom]:
    size, step, largest = base.size, -1 if is_above else 1, LIMIT_SIZE * _line_size(pool, base)

    def small_in(x0: float, x1: float, depth: float) -> list[Atom]:
        area = Box(x0, min(edge, edge + step * depth), x1, max(edge, edge + step * depth))
        return [
            atom
            for atom in pool.touching(area)
            if step * ((atom.ink.y1 if is_above else atom.ink.y0) - edge) > -0.15 * size
            if step * (atom.ink.centre.y - edge) > 0
            if atom.size < largest or (atom.floats and atom.role is Role.STRUCTURE and atom.ink.height < size)
        ]

    if not (seeds := small_in(base.x0, base.x1, gap)):
        return []
    seed = min(seeds, key=lambda atom: step * atom.ink.centre.y - atom.size)
    rows = rows_of(small_in(base.x0 - SEARCHED * size, base.x1 + SEARCHED * size, gap + size), WORD_GAP)
    line = _centred(next(row for row in rows if seed in row), base)
    is_prose = sum(atom.role is Role.WORD and len(atom.text) > 1 for atom in line) > MOST_WORDS
    return line if line and not is_prose and not _belongs_elsewhere(pool, line, base) else []


def _centred(row: list[Atom], base: Atom) -> list[Atom]:
    """The limits of two sums may nearly touch, so this is the longest stretch that is centred on this base."""
    reached = [row[0].x1]
    for atom in row[1:]:
        reached.append(max(reached[-1], atom.x1))
    cuts = [0, *(at for at in range(1, len(row)) if row[at].x0 - reached[at - 1] > 0.09 * base.size), len(row)]
    middle, slack = base.centre, OFF_CENTRE * base.size
    if base.text in INTEGRALS:
        lean = SLANT * base.size / 2
        middle, slack = base.ink.centre.x + (lean if row[0].y < base.y else -lean), slack + lean
    fits = [
        row[start:end]
        for start in cuts
        for end in cuts
        if start < end and abs((row[start].x0 + reached[end - 1]) / 2 - middle) < slack
    ]
    return max(fits, key=len, default=[])


def _belongs_elsewhere(pool: Pool, line: list[Atom], base: Atom) -> bool:
    """It may be a script in the next line of text, a part of a fraction, or the limit of a sum in the next line."""
    box, size = extent(line), base.size
    is_below = box.centre.y > base.ink.centre.y
    between = box._replace(y0=base.ink.y1, y1=box.y0) if is_below else box._replace(y0=box.y1, y1=base.ink.y0)
    if pool.bars_in(between):
        return True
    beyond = (
        box._replace(y0=box.y1, y1=box.y1 + 0.3 * size) if is_below else box._replace(y0=box.y0 - 0.3 * size, y1=box.y0)
    )
    if base.text not in BIG_OPERATORS and any(bar.width < box.width + size for bar in pool.bars_in(beyond)):
        return True
    if base.text in BIG_OPERATORS and base.ink.height > 1.2 * size:
        return False
    before = pool.touching(Box(box.x0 - 0.15 * size, box.y0 + 0.1 * size, box.x0, box.y1 - 0.1 * size))
    return any(
        atom not in line and atom.size > line[0].size and not atom.floats and abs(atom.y - base.y) > 0.5 * size
        for atom in before
        if atom.text != "√"
    )
