"""A formula in LaTeX, spelled as a person would."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from clearcopy.export.maths.commands import ACCENT_COMMANDS, COMMANDS
from clearcopy.export.maths.tokens import WIDE_SPACE, WORD_SPACE, is_phrase, sign_of, tokens_of
from clearcopy.language.maths_signs import (
    ARROWS,
    BIG_OPERATORS,
    DELIMITERS,
    FUNCTION_NAMES,
    INFIXES,
    INTEGRALS,
    LIMIT_NAMES,
    NEGATION,
    OPENERS,
    RELATIONS,
    is_greek,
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

FONTS = {
    Variant.UPRIGHT: "mathrm",
    Variant.BOLD: "mathbf",
    Variant.BOLD_ITALIC: "boldsymbol",
    Variant.SCRIPT: "mathcal",
    Variant.FRAKTUR: "mathfrak",
    Variant.BLACKBOARD: "mathbb",
    Variant.SANS: "mathsf",
    Variant.TYPEWRITER: "mathtt",
}
TEXT_FONTS = {Variant.BOLD: "textbf", Variant.ITALIC: "textit", Variant.TYPEWRITER: "texttt"}
MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}
ENVIRONMENTS = {Arrangement.ALIGNED: "aligned", Arrangement.GATHERED: "gathered"}
GREEK_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
IN_NUMBER = str.maketrans("∗⋆′−", "**'-")
PRIMES = {"′": 1, "″": 2, "‴": 3}
IN_TEXT = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
SAME_FONT = re.compile(r"\\(math(?:bf|rm|sf|tt)){\w+}(?:\\\1{\w+})+(?![_^'])")
SAME_TEXT = re.compile(r"(\\text{[^{}]*)}\\text{")
MODULUS = re.compile(r"(?:\\;| ?\\quad )?\(\\bmod ?([\w^\\ +-]+)\)(?![_^'])")
ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


def to_latex(formula: Formula) -> str:
    """Without the dollars."""
    number = "".join(symbol.text for symbol in symbols_in(formula.number))[1:-1]
    return _row(formula.body) + (f" \\tag{{{_escaped(number.translate(IN_NUMBER))}}}" if number else "")


def delimited(formula: Formula, is_displayed: bool = False) -> str:
    dollars = "$$" if is_displayed else "$"
    return dollars + to_latex(formula) + dollars


def _row(nodes: Nodes, is_script: bool = False) -> str:
    tokens = tokens_of(nodes)
    signs = ["(", "(", *map(sign_of, tokens)]
    latex = ""
    for at, piece in enumerate(_pieces(tokens, is_script)):
        follows_script = bool(at) and isinstance(tokens[at - 1], Scripts)
        if piece[:1] in ("^", "'") and (follows_script or latex.endswith(r"^\circ")):
            piece = "{}" + piece
        is_spaced = not is_script and _looks_better_spaced(*signs[at : at + 3])
        latex += " " * bool(latex and piece and (is_spaced or _runs_together(latex, piece, follows_script))) + piece
    latex = SAME_TEXT.sub(r"\1", latex)
    latex = MODULUS.sub(r" \\pmod{\1}", latex).strip()
    return SAME_FONT.sub(lambda run: f"\\{run[1]}{{{''.join(re.findall('{(.*?)}', run[0]))}}}", latex)


def _looks_better_spaced(earlier: str, before: str, sign: str) -> bool:
    is_beside_operator = _is_binary(sign, before) or _is_binary(before, earlier) or before in BIG_OPERATORS
    return (is_beside_operator and (before, sign) != (":", "=")) or before in (",", ";")


def _runs_together(latex: str, piece: str, follows_script: bool) -> bool:
    command = ENDS_IN_COMMAND.search(latex)
    if piece.startswith("\\q") or latex.endswith("quad"):
        return True
    if command and command[0][1:] in FUNCTION_NAMES:
        return bool(re.match(r"\w|\\(?!left)[A-Za-z]", piece))
    return piece[0].isalnum() and bool(command or (follows_script and latex[-1].isalnum()))


def _is_binary(sign: str, before: str) -> bool:
    return sign in RELATIONS or sign == ":" or (sign in INFIXES and before not in INFIXES | OPENERS | {","})


def _pieces(tokens: Sequence[Node], is_script: bool) -> Iterator[str]:
    """One for each token."""
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        if isinstance(token, Letters):
            is_applied = isinstance(following, Fenced) or sign_of(following) in OPENERS
            yield _wording(token, is_applied and not is_script)
        else:
            yield _node(token)


def _node(node: Node) -> str:
    match node:
        case Symbol():
            return _symbol(node)
        case Letters():
            return _wording(node, False)
        case Space(ems):
            return r"\qquad" if ems > 1.7 else r"\quad" if ems > WIDE_SPACE else r"\;" if ems > WORD_SPACE else r"\,"
        case Fraction(above, below, has_bar):
            return f"\\frac{{{_row(above)}}}{{{_row(below)}}}" if has_bar else f"{{{_row(above)} \\atop {_row(below)}}}"
        case Root(_, body, index):
            return "\\sqrt" + (f"[{_row(index, True).replace(']', '{]}')}]" if index else "") + f"{{{_row(body)}}}"
        case Scripts():
            return _scripts(node)
        case Accented(mark, body, is_under):
            names = ("underline",) * 2 if is_under and mark.text == "‾" else ACCENT_COMMANDS[mark.text]
            return f"\\{names[len(body) > 1 or isinstance(body[0], Letters)]}{{{_row(body)}}}"
        case Fenced():
            return _fenced(node)
        case Array(rows, Arrangement.STACK):
            return "\\substack{" + r" \\ ".join(_row(row[0], True) for row in rows) + "}"
        case Array():
            return _environment(ENVIRONMENTS.get(node.arrangement, "matrix"), node)


def _symbol(symbol: Symbol) -> str:
    text, variant = GREEK_LIKE_LATIN.get(symbol.text, symbol.text), symbol.variant
    if (parts := unicodedata.normalize("NFD", text)).endswith(NEGATION) and text not in COMMANDS and len(parts) == 2:
        return "\\not" + _symbol(Symbol(parts[0]))
    if symbol.is_tall:
        return "\\Big" + COMMANDS.get(text, text)
    if text == "′":
        return "'"
    if text not in COMMANDS and not (text.isascii() and text.strip() and text != "`"):
        return f"\\text{{{_escaped(text)}}}"
    spelled = "".join(COMMANDS.get(each, each) for each in text) if text.isascii() else COMMANDS[text]
    if not text.replace(".", "").isalnum() or variant is Variant.ITALIC:
        return spelled
    if variant is Variant.UPRIGHT and not (text.isalpha() and text.isascii()):
        return spelled
    if is_greek(text):
        return f"\\boldsymbol{{{spelled}}}" if variant in (Variant.BOLD, Variant.BOLD_ITALIC) else spelled
    return f"\\{FONTS[variant]}{{{spelled}}}"


def _wording(wording: Letters, is_applied: bool) -> str:
    text, variant = wording.text, wording.letters[0].variant
    if variant in (Variant.UPRIGHT, Variant.SANS) and not is_phrase(wording):
        return r"\bmod" if text == "mod" else f"\\{text}"
    is_name = text.isascii() and text.isalpha()
    if is_name and variant is Variant.UPRIGHT and (is_applied or text in LIMIT_NAMES):
        return f"\\operatorname{{{text}}}"
    if is_name and variant in FONTS and (len(text) <= 3 or not text.islower() or variant is not Variant.UPRIGHT):
        return f"\\{FONTS[variant]}{{{text}}}"
    stretches = groupby(wording.letters, lambda letter: TEXT_FONTS.get(letter.variant, "text"))
    return "".join(f"\\{font}{{{_escaped(''.join(letter.text for letter in own))}}}" for font, own in stretches)


def _escaped(text: str) -> str:
    """Also without the combining marks that have no letter, which LaTeX refuses."""
    kept = (c if not unicodedata.combining(c) else "\ufffd" for c in unicodedata.normalize("NFC", text))
    return "".join(IN_TEXT.get(c) or (f"\\{c}" if c in "{}$&#%_" else c) for c in kept)


def _argument(nodes: Nodes) -> str:
    latex = _row(nodes, is_script=True)
    if latex.startswith("'"):
        latex = r"\prime " + latex[1:]
    is_one = (
        re.fullmatch(r"[\w*+-]|\\[A-Za-z]+", latex)
        and isinstance(nodes[0], Symbol)
        and nodes[0].text not in BIG_OPERATORS
    )
    return latex if is_one and nodes[0].text not in "…⋯⋮≠∉⟹⟺⟸≅≐⊨⋈" else f"{{{latex}}}"  # type: ignore[union-attr]


def _scripts(node: Scripts) -> str:
    base, sign = _row(node.base), sign_of(node)
    is_brace = bool(node.base) and isinstance(node.base[0], Accented)
    if node.are_limits and not is_brace and sign not in BIG_OPERATORS and sign not in FUNCTION_NAMES & LIMIT_NAMES:
        if sign in ARROWS and sign in "→⟶←⟵":
            below = f"[{{{_row(node.below, True)}}}]" if node.below else ""
            return f"\\x{'right' if sign in '→⟶' else 'left'}arrow{below}{{{_row(node.above, True)}}}"
        if not isinstance(node.base[0] if node.base else None, Letters):
            base = f"\\overset{{{_row(node.above, True)}}}{{{base}}}" if node.above else base
            return f"\\underset{{{_row(node.below, True)}}}{{{base}}}" if node.below else base
        base = f"\\operatorname*{{{_escaped(sign)}}}"
    elif node.are_limits and sign in INTEGRALS:
        base += r"\limits"
    elif not base or base[0] in "^'" or sign == "mod" or isinstance(node.base[-1], Scripts):
        base = f"{{{'{}' * (base[:1] == '^')}{base}}}"
    marks = [
        sign_of(each) for each in takewhile(lambda each: isinstance(each, Symbol) and each.text in PRIMES, node.above)
    ]
    primes, above = sum(PRIMES[mark] for mark in marks), tuple(node.above[len(marks) :])
    above = above[1:] if above and isinstance(above[0], Space) else above
    below = f"_{_argument(node.below)}" if node.below else ""
    if primes and above:
        return f"{base}{below}{chr(39) * primes}^{_argument(above)}"
    return base + "'" * primes + below + (f"^{_argument(above)}" if above else "")


def _fenced(node: Fenced) -> str:
    left, right = node.left.text, node.right.text
    match node.body:
        case (Array(_, Arrangement.CASES) as array,) if left == "{" and not right:
            return _environment("cases", array)
        case (Array(_, Arrangement.MATRIX) as array,) if left + right in MATRICES:
            return _environment(MATRICES[left + right], array)
        case (Fraction(above, below, False),) if left + right == "()":
            return f"\\binom{{{_row(above)}}}{{{_row(below)}}}"
    opening, closing = (COMMANDS.get(sign, sign) if sign in DELIMITERS else "." for sign in (left, right))
    return f"\\left{opening}{' ' * opening[-1].isalpha()}{_row(node.body)}\\right{closing}"


def _environment(name: str, array: Array) -> str:
    between = " &" if array.arrangement is Arrangement.ALIGNED else " & "
    rows = (between.join(map(_row, row)).strip() for row in array.rows)
    body = r" \\ ".join("{}" + row if row.startswith(("[", "*")) else row for row in rows)
    return f"\\begin{{{name}}} {body} \\end{{{name}}}"
