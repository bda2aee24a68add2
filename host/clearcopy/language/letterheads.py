"""What the lines of an address, of an invoice's head and of a court's caption look like."""

import re

POSTCODE = re.compile(
    r"(?:^|, )(?:[A-Z]{1,2}[- ])?(?:\d{4,6}|\d\d-\d{3}|\d{3} \d\d|\d{4}-\d{3}|\d{4} ?[A-Z]{2}) [A-ZÀ-ÞĀ-ŽА-Я][^\W\d]{2}"
    r"|\b[A-Z]{2,3},? \d{4,5}(?:-\d{4})?\b|[a-z],? \d{5,6}(?:-\d{4})?(?:,|$)"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|〒"
)
STREET = re.compile(
    r"\d.* (?:street|st|road|rd|avenue|ave|lane|drive|dr|boulevard|blvd|way|place|square|court|floor)\b"
    r"|\b(?:p\.? ?o\.? box|suite|postfach|postbus) \d"
    r"|\b(?:rue|avenue|calle|avenida|rua|via|piazza|ul\.|ул\.) .*\d|^\d+,? rue "
    r"|(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|straat|laan|gatan|vägen|vej|katu) \d",
    re.IGNORECASE,
)
MAIL_ADDRESS = re.compile(r"[\w}]@[\w-]+\.\w")
# The title of a party's block, with a colon or without.
ADDRESSEE = re.compile(
    r"(?:(?:bill|billed|ship|shipped|sold|deliver|remit|invoice|pay) (?:to|from|by)"
    r"|(?:billing|shipping|delivery) address"
    r"|(?:the |for the )?(?:seller|buyer|supplier|vendor|customer|client|purchaser"
    r"|landlord|tenant|lessor|lessee|employer|employee|contractor|licensor|licensee|consignee|shipper)"
    r"|rechnungsadresse|lieferadresse|absender|empfänger|vendeur|acheteur|fournisseur|facturé à|cliente|proveedor) ?:?"
    r"|(?:from|to) ?:",
    re.IGNORECASE,
)
# "Tel. 555 0100", which needs no colon.
CONTACT = re.compile(r"(?:tel|phone|fax|mobile|e-?mail|iban|bic|swift|vat|ust|www|https?)\b", re.IGNORECASE)
# Words in the labels of an invoice's particulars.
PARTICULAR = re.compile(
    r"\b(?:invoice|date|due|number|no|order|terms|customer|account|reference|ref|period|page)\b|datum|nummer|nr\b|fecha|n°|#",
    re.IGNORECASE,
)
AMOUNT = re.compile(r"\d[.,]\d\d(?![\d./-])|[$€£¥] ?\d|\d ?[$€£¥]|^\(?-?\d{1,3}(?:,\d{3})+\)?$")

# These are looked for in a fragment's text, which has no spaces.
PARTY_ROLE = re.compile(
    r"(?:[\w-]+[/-])?(?:plaintiff|defendant|petitioner|respondent|appell(?:ant|ee)|debtor|claimant|applicant|movant)"
    r"(?:s|\(s\))?[,.;]?[):§]?|(?:v\.|vs\.?|versus|-+(?:against|vs?\.?)-+)[):§]?|inre:?.*|inthematterof.*",
    re.IGNORECASE,
)
CASE_NUMBER = re.compile(r"(?:case|civil|criminal|index|docket|cause|claim|no\.)\D{0,20}\d", re.IGNORECASE)
CAPTION_DIVIDERS = "):§|*}"
