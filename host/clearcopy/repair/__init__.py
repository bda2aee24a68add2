"""`clearcopy repair`: writes a copy of a PDF that looks the same, and copies and searches rightly."""
