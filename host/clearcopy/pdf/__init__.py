"""The only code that knows MuPDF and PDFium."""
