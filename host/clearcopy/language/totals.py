"""What invoices and statements call their totals."""

import re

# Says that an amount is the sum of those before it.
SUM_LABEL = re.compile(
    r"\b(sub-?|sous-)?total|\b(sum|amount due|balance due|to pay|payable|carried forward|summe|zwischensumme|insgesamt"
    r"|gesamt\w*|endbetrag|rechnungsbetrag|somme|à payer|suma|soma|totaal|summa|razem|celkem|toplam|yhteensä"
    r"|összesen)\b|итого|всего|σύνολο|合\s?[計计]|小\s?[計计]|總計|総計|总计|합\s?계|소\s?계|المجموع|الإجمالي|סה[\"״]כ",
    re.IGNORECASE,
)
# Any line under an invoice's items, such as its tax or the net amount.
TOTAL = re.compile(
    rf"{SUM_LABEL.pattern}|total|\b(?:net|gross|balance|due|vat|gst|tax|mwst|ust|tva|ttc|iva|btw)\b"
    r"|summe|gesamt|betrag|netto|brutto|saldo|solde|importe|montant|сумма|ндс",
    re.IGNORECASE,
)
