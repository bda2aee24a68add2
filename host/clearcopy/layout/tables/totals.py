"""Takes in the totals under a table, which an invoice or a statement sets apart from its rows."""

from clearcopy.language.totals import TOTAL
from clearcopy.layout.tables.phrases import AMOUNT, Phrase, PhraseLine, box_of, middle_of, phrase_lines
from clearcopy.layout.tables.sheet import Sheet

# Ems from a table's last row to its first total, and from one total to the next.
FURTHEST = 5
# Ems. A total with no label stands nearer, and its end lies within the second of its column's.
NEXT_ROW, FLUSH = 3, 0.3
# Characters. A longer text before an amount is a sentence.
LONGEST_LABEL = 60


def with_totals(sheet: Sheet, table: list[Phrase]) -> list[Phrase]:
    """Lines of a label and an amount under a column of amounts, as far as the last that is called a total."""
    box, own = box_of(table), set(table)
    amounts = [line[-1] for line in phrase_lines(table) if len(line) > 1 and _is_amount(line[-1])]
    under = (
        each for each in sheet.upright if each.middle > box.y1 and box.x0 - sheet.em < each.centre < box.x1 + sheet.em
    )
    taken: list[Phrase] = []
    waiting: list[Phrase] = []
    y = box.y1
    for line in phrase_lines(phrase for phrase in under if phrase not in own) if amounts else ():
        if middle_of(line) - y > FURTHEST * sheet.em:
            break
        if not any(line[-1].x0 < amount.x1 and amount.x0 < line[-1].x1 for amount in amounts):
            continue  # a note beside the totals
        if not taken + waiting and _is_bare_total(line, amounts) and middle_of(line) - y < NEXT_ROW * sheet.em:
            return table + line
        if not (row := _as_total(line)):
            break
        y, waiting = middle_of(line), waiting + row
        if TOTAL.search(row[0].text):
            taken, waiting = taken + waiting, []
    return table + taken


def _is_bare_total(line: PhraseLine, amounts: list[Phrase]) -> bool:
    """Amounts with no label, the last of which ends where the column does. A page number is no amount."""
    is_flush = 2 * sum(abs(amount.x1 - line[-1].x1) < FLUSH * amount.size for amount in amounts) > len(amounts)
    return is_flush and all(map(_is_amount, line)) and bool(AMOUNT.search(line[-1].text))


def _as_total(line: PhraseLine) -> PhraseLine:
    """Its last label and what follows, without any text that only stands beside them."""
    labels = [at for at, phrase in enumerate(line) if sum(map(str.isalpha, phrase.text)) > 1 and not _is_amount(phrase)]
    named = [at for at in labels if TOTAL.search(line[at].text)]
    if not labels or not _is_amount(line[-1]):
        return []
    row = line[(named or labels)[-1] :]
    return row if len(row[0].text) <= LONGEST_LABEL else []


def _is_amount(phrase: Phrase) -> bool:
    """Perhaps with the code of its currency."""
    figures = sum(map(str.isdigit, phrase.text))
    return figures > 0 and sum(map(str.isalpha, phrase.text)) <= min(3, figures)
