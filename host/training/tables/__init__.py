"""Trains the judges of a table's structure on tables that TeX, Chromium and LibreOffice have set."""
