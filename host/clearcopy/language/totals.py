"""What invoices and statements call their totals."""

import re

TOTAL = re.compile(
    r"total|\b(?:sum|net|gross|balance|due|payable|vat|gst|tax)\b|summe|gesamt|betrag|netto|brutto|saldo|solde"
    r"|\b(?:mwst|ust|tva|ttc|iva|btw)\b|totaal|suma|importe|montant|razem|celkem|toplam|итого|всего|сумма|ндс"
    r"|合计|总计|合計|小計|總計|합계|المجموع|الإجمالي|סה.כ",
    re.IGNORECASE,
)
