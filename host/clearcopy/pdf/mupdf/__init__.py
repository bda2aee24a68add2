"""Reading a PDF with MuPDF."""
