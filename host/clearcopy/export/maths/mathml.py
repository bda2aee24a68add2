"""A formula in MathML Core, which browsers draw and word processors import."""

from html import escape

from clearcopy.export.maths.latex import to_latex
from clearcopy.export.maths.tokens import is_phrase, sign_of, tokens_of
from clearcopy.language.maths_signs import (
    BIG_OPERATORS,
    COMBINING_ACCENTS,
    DELIMITERS,
    INFIXES,
    LINE,
    OTHER_SIGNS,
    styled,
)
from clearcopy.model.blocks import Formula
from clearcopy.model.maths import (
    Accented,
    Arrangement,
    Array,
    Fenced,
    Fraction,
    Letters,
    Node,
    Nodes,
    Root,
    Scripts,
    Space,
    Symbol,
    Variant,
    symbols_in,
)

NAMESPACE = "http://www.w3.org/1998/Math/MathML"
THIN_SPACE = '<mspace width="0.17em"></mspace>'
# Chromium knows only its own names for the sides.
ALIGNED_CELL = ' columnalign="{0}" style="text-align:{0};text-align:-webkit-{0};padding-{0}:{1}"'
# Chromium neither stretches an overline nor draws an enclosure, but it draws a border.
RULED = "border-{0}:0.06em solid;padding-{0}:0.1em"
CELL_STYLES = {
    Arrangement.ALIGNED: (ALIGNED_CELL.format("right", 0), ALIGNED_CELL.format("left", 0)),
    Arrangement.CASES: (ALIGNED_CELL.format("left", 0), ALIGNED_CELL.format("left", "1em")),
}


def to_mathml(formula: Formula, is_displayed: bool = False) -> str:
    """Its LaTeX comes along as an attribute, where no program that drops the markup would show it."""
    number = "".join(symbol.text for symbol in symbols_in(formula.number))
    tail = f'<mspace width="2em"></mspace><mtext>{escape(number)}</mtext>' if number else ""
    display = ' display="block"' if is_displayed else ""
    return f'<math xmlns="{NAMESPACE}"{display} alttext="{escape(to_latex(formula))}">{_row(formula.body)}{tail}</math>'


def _row(nodes: Nodes) -> str:
    """Always one element."""
    tokens = tokens_of(nodes)
    parts = []
    for at, token in enumerate(tokens):
        is_name = _is_name(token)
        if (
            is_name
            and at
            and (sign_of(tokens[at - 1])[-1:].isalnum() or sign_of(tokens[at - 1]) == ")")
            and not _is_name(tokens[at - 1])
        ):
            parts.append(THIN_SPACE)
        parts.append(_node(token))
        if (
            is_name
            and at + 1 < len(tokens)
            and sign_of(tokens[at + 1]) not in DELIMITERS
            and not isinstance(tokens[at + 1], Fenced)
        ):
            parts.append(THIN_SPACE)
    return parts[0] if len(parts) == 1 else f"<mrow>{''.join(parts)}</mrow>"


def _is_name(node: Node) -> bool:
    node = node.base[0] if isinstance(node, Scripts) and node.base else node
    return isinstance(node, Letters) and not is_phrase(node)


def _node(node: Node) -> str:
    match node:
        case Symbol():
            return _symbol(node)
        case Letters(letters):
            text = escape(
                "".join(
                    styled(each.text, Variant.BOLD) if each.variant is Variant.BOLD else each.text for each in letters
                )
            )
            return f"<mtext>{text.replace(' ', '&#160;')}</mtext>" if is_phrase(node) else f"<mi>{text}</mi>"
        case Space(ems):
            return f'<mspace width="{min(ems, 2):.2f}em"></mspace>'
        case Fraction(above, below, has_bar):
            bar = "" if has_bar else ' linethickness="0"'
            return f"<mfrac{bar}>{_row(above)}{_row(below)}</mfrac>"
        case Root(_, body, index):
            return f"<mroot>{_row(body)}{_row(index)}</mroot>" if index else f"<msqrt>{_row(body)}</msqrt>"
        case Scripts(base, below, above, are_limits):
            under, over = ("under", "over") if are_limits else ("sub", "sup")
            tag = "m" + under * bool(below) + over * bool(above)
            inner = _row(base).replace(
                "<mo>", '<mo movablelimits="false">', are_limits and sign_of(node) in BIG_OPERATORS
            )
            return f"<{tag}>{inner}{''.join(_row(script) for script in (below, above) if script)}</{tag}>"
        case Accented(mark, body, is_under) if mark.text == LINE:
            side = "bottom" if is_under else "top"
            return f'<menclose notation="{side}" style="{RULED.format(side)}">{_row(body)}</menclose>'
        case Accented(mark, body) if mark.text == "→" and len(body) == 1:
            return f'<mover accent="true">{_row(body)}<mo stretchy="false" mathsize="65%">→</mo></mover>'
        case Accented(mark, body, is_under):
            tag, attribute = ("munder", "accentunder") if is_under else ("mover", "accent")
            stretchy = "true" if len(body) > 1 or mark.text in "⏞⏟" else "false"
            # Maths fonts keep their wide accents with the combining marks.
            shown = COMBINING_ACCENTS.get(mark.text, mark.text) if stretchy == "true" else mark.text
            return f'<{tag} {attribute}="true">{_row(body)}<mo stretchy="{stretchy}">{shown}</mo></{tag}>'
        case Fenced(left, body, right):
            opening, closing = (
                f'<mo fence="true" stretchy="true">{escape(s.text)}</mo>' if s.text else "" for s in (left, right)
            )
            return f"<mrow>{opening}{_row(body)}{closing}</mrow>"
        case Array():
            return _table(node)


def _symbol(symbol: Symbol) -> str:
    text, variant = symbol.text, symbol.variant
    shown = escape(text if variant is Variant.ITALIC else "".join(styled(character, variant) for character in text))
    if text[:1].isdecimal():
        return f"<mn>{shown}</mn>"
    if text.isalpha() or not text or text in OTHER_SIGNS - {"′", "¬"}:
        return f'<mi mathvariant="normal">{shown}</mi>' if variant is Variant.UPRIGHT else f"<mi>{shown}</mi>"
    if symbol.is_tall:
        return f'<mo stretchy="true" symmetric="true" lspace="0" rspace="0">{shown}</mo>'
    if text in DELIMITERS or text == "/":
        return f'<mo stretchy="false" lspace="0" rspace="0">{shown}</mo>'
    return f"<mo>{shown}</mo>"


def _table(array: Array) -> str:
    styles = CELL_STYLES.get(array.arrangement, ("", ""))
    rows = "".join(
        "<mtr>" + "".join(f"<mtd{styles[at % 2]}>{_cell(cell, array)}</mtd>" for at, cell in enumerate(row)) + "</mtr>"
        for row in array.rows
    )
    is_derivation = array.arrangement in (Arrangement.ALIGNED, Arrangement.GATHERED)
    return f'<mtable displaystyle="true">{rows}</mtable>' if is_derivation else f"<mtable>{rows}</mtable>"


def _cell(cell: Nodes, array: Array) -> str:
    """An empty operand keeps a leading sign spaced as one between two."""
    if array.arrangement is Arrangement.ALIGNED and cell and sign_of(cell[0]) in INFIXES:
        return _row((Symbol("", variant=Variant.ITALIC), *cell))
    return _row(cell)
