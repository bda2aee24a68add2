"""The supervised process in which PDFs are parsed."""
