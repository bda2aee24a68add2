"""A formula as one of Word's own equations, in Office Math Markup."""

from collections.abc import Sequence
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr

from clearcopy.export.maths.tokens import WIDE_SPACE, is_phrase, sign_of, tokens_of
from clearcopy.language.maths_signs import (
    BIG_OPERATORS,
    CLOSERS,
    COMBINING_ACCENTS,
    INFIXES,
    INTEGRALS,
    LINE,
    OPENERS,
    OVER_BRACE,
    UNDER_BRACE,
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

NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)
FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
HIGHLIGHTED = FONT.replace("</w:rPr>", '<w:highlight w:val="yellow"/></w:rPr>')
# LibreOffice imports no others as operators.
HOLDING_OPERATORS = INTEGRALS | frozenset("∑∏∐")
# LibreOffice takes these names for variables or for its own commands, unless they are text.
MISREAD_NAMES = frozenset(("arg", "deg", "det", "dim", "gcd", "hom", "inf", "ker", "max", "min", "mod", "Pr", "sup"))
# LibreOffice draws an error sign for an operand that is missing.
NOTHING = "\u200b"


def to_omml(formula: Formula, is_displayed: bool = False) -> str:
    number = "".join(symbol.text for symbol in symbols_in(formula.number))
    body = _row(formula.body) + (_text(f"\u2003\u2003{number}") if number else "")
    body = body.replace(FONT, HIGHLIGHTED) if formula.doubt else body
    if is_displayed:
        return f"<m:oMathPara {NAMESPACES}><m:oMath>{body}</m:oMath></m:oMathPara>"
    return f"<m:oMath {NAMESPACES}>{body}</m:oMath>"


def _element(name: str, *children: str, **properties: str) -> str:
    own = "".join(f"<m:{key} m:val={quoteattr(value)}/>" for key, value in properties.items())
    return f"<m:{name}>{f'<m:{name}Pr>{own}</m:{name}Pr>' if own else ''}{''.join(children)}</m:{name}>"


def _part(name: str, nodes: Nodes) -> str:
    return _element(name, _row(nodes))


def _run(text: str, properties: str) -> str:
    own = f"<m:rPr>{properties}</m:rPr>" if properties else ""
    return f'<m:r>{own}{FONT}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'


def _text(text: str) -> str:
    return _run(text, "<m:nor/>")


def _styled(text: str, variant: Variant) -> str:
    """Unicode's own styled letters, since LibreOffice ignores a run's script and weight."""
    if variant is Variant.ITALIC or not any(map(str.isalnum, text)):
        return _run(text, "")
    return _run("".join(styled(letter, variant) for letter in text), '<m:sty m:val="p"/>')


def _row(nodes: Nodes) -> str:
    tokens = tokens_of(nodes)
    if len(tokens) == 1 and isinstance(tokens[0], Symbol) and tokens[0].text in INFIXES:
        return _text(tokens[0].text)
    opens = not tokens or (sign_of(tokens[0]) in INFIXES and sign_of(tokens[0]) not in "+−±∓")
    closes = bool(tokens) and sign_of(tokens[-1]) in INFIXES
    return _text(NOTHING) * opens + _sequence(tokens) + _text(NOTHING) * closes


def _sequence(tokens: Sequence[Node]) -> str:
    """In Word, a sum holds what it sums, a function its argument, and a pair of brackets what is between them."""
    parts, at = [], 0
    while at < len(tokens):
        token, sign, end = tokens[at], sign_of(tokens[at]), at + 1
        base = token.base[0] if isinstance(token, Scripts) and token.base else token
        if sign in HOLDING_OPERATORS:
            end = _operand_end(tokens, end)
            parts.append(_nary(token, _sequence(tokens[at + 1 : end]) or _text(NOTHING)))
        elif isinstance(base, Letters) and not is_phrase(base) and sign != "mod" and _operand_end(tokens, end) > end:
            end = (
                (_closer(tokens, end) or end) + 1
                if sign_of(tokens[end]) not in BIG_OPERATORS
                else _operand_end(tokens, end)
            )
            parts.append(
                _element("func", _element("fName", _node(token)), _element("e", _sequence(tokens[at + 1 : end])))
            )
        elif closer := _closer(tokens, at):
            end, last = closer + 1, tokens[closer]
            fenced = Fenced(Symbol(sign), (), Symbol(sign_of(last)))
            inner = _fenced(fenced, _sequence(tokens[at + 1 : closer]) or _text(NOTHING))
            parts.append(_scripts(last, inner) if isinstance(last, Scripts) else inner)
        else:
            parts.append(_node(token))
        at = end
    return "".join(parts)


def _closer(tokens: Sequence[Node], start: int) -> int:
    """The place of the bracket that closes the one at `start`, or 0."""
    depth = 0
    for at in range(
        start, len(tokens) if isinstance(tokens[start], Symbol) and sign_of(tokens[start]) in OPENERS else 0
    ):
        depth += (sign_of(tokens[at]) in OPENERS) - (sign_of(tokens[at]) in CLOSERS)
        if not depth:
            return at
    return 0


def _operand_end(tokens: Sequence[Node], at: int) -> int:
    while at < len(tokens):
        token = tokens[at]
        is_wide = isinstance(token, Space) and token.ems > WIDE_SPACE
        if is_wide or sign_of(token) in (INFIXES | CLOSERS | set(",.;")) - set("·×"):
            break
        at = (_closer(tokens, at) or at) + 1
    return at


def _nary(operator: Node, operand: str) -> str:
    scripts = operator if isinstance(operator, Scripts) else Scripts((operator,))
    limits = (
        _part(name, nodes) if nodes else _element(name)
        for name, nodes in (("sub", scripts.below), ("sup", scripts.above))
    )
    hidden = {name: "1" for name, nodes in (("subHide", scripts.below), ("supHide", scripts.above)) if not nodes}
    place = "undOvr" if scripts.are_limits else "subSup"
    return _element("nary", *limits, _element("e", operand), chr=sign_of(operator), limLoc=place, **hidden)


def _node(node: Node) -> str:
    match node:
        case Symbol(text, _, variant):
            is_lone = text in OPENERS | CLOSERS | set('|‖\\&#%^_"')
            return _text(text) if is_lone else _styled(text, variant)
        case Letters(letters):
            is_text = (is_phrase(node) or node.text in MISREAD_NAMES) and letters[0].variant is not Variant.BOLD
            return _text(node.text) if is_text else _styled(node.text, letters[0].variant)
        case Space(ems):
            return _text("\u2003" if ems > WIDE_SPACE else "\u2009")
        case Fraction(above, below, has_bar):
            return _element("f", _part("num", above), _part("den", below), **({} if has_bar else {"type": "noBar"}))
        case Root(_, body, index):
            degree = _part("deg", index) if index else _element("deg")
            return _element("rad", degree, _part("e", body), **({} if index else {"degHide": "1"}))
        case Scripts():
            return _scripts(node, _row(node.base))
        case Accented(mark, body, is_under):
            side = "bot" if is_under else "top"
            if mark.text in (OVER_BRACE, UNDER_BRACE):
                return _element(
                    "groupChr", _part("e", body), chr=mark.text, pos=side, vertJc="top" if is_under else "bot"
                )
            if mark.text == LINE:
                return _element("bar", _part("e", body), pos=side)
            return _element("acc", _part("e", body), chr=COMBINING_ACCENTS[mark.text].replace("\u0304", "\u0305"))
        case Fenced():
            return _fenced(node, _row(node.body))
        case Array():
            return _array(node)


def _fenced(node: Fenced, body: str) -> str:
    return _element("d", _element("e", body), begChr=node.left.text, endChr=node.right.text)


def _scripts(node: Scripts, base: str) -> str:
    if node.are_limits:
        for name, limit in (("limLow", node.below), ("limUpp", node.above)):
            base = _element(name, _element("e", base), _part("lim", limit)) if limit else base
        return base
    if node.above and all(sign_of(each) == "′" for each in node.above):  # Word's prime is raised already
        base, node = base + _row(node.above), replace(node, above=())
        if not node.below:
            return base
    scripts = [_part(name, nodes) for name, nodes in (("sub", node.below), ("sup", node.above)) if nodes]
    return _element("s" + "Sub" * bool(node.below) + "Sup" * bool(node.above), _element("e", base), *scripts)


def _array(array: Array) -> str:
    """A derivation is a matrix too: LibreOffice shows the alignment marks of Word's equation arrays as text."""
    sides = {Arrangement.ALIGNED: ("right", "left"), Arrangement.CASES: ("left", "left")}.get(
        array.arrangement, ("center",) * 2
    )
    columns = "".join(_element("mc", count="1", mcJc=sides[at % 2]) for at in range(len(array.rows[0])))
    gap = '<m:cGpRule m:val="3"/><m:cGp m:val="0"/>' * (array.arrangement is Arrangement.ALIGNED)
    rows = (_element("mr", *(_part("e", cell) for cell in row)) for row in array.rows)
    return _element("m", _element("mPr", gap, _element("mcs", columns)), *rows)
