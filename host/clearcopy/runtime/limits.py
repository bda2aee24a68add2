"""The most that Clearcopy takes on. docs/contributing/worker.md gives the reason for each."""

MAX_FILE_BYTES = 2**30
MAX_PAGES = 20_000
# In one picture of a PDF: more than an A0 sheet scanned at 600 dpi.
MAX_PICTURE_PIXELS = 600_000_000
# On one page. A telephone directory has 30,000 glyphs, and a city map 200,000 strokes.
MAX_GLYPHS = 200_000
MAX_PAINTINGS = 500_000
# Levels of a structure tree that count. Deeper ones are read as part of the last.
MAX_NESTING = 64
# CPU seconds that one step on a page may take with no sign of life. MuPDF gets less, since PDFium can take over.
MUPDF_SECONDS, PDFIUM_SECONDS = 4.0, 15.0
# Bytes. Several times what an ordinary page needs, and short of starving a laptop.
MAX_WORKER_MEMORY = 3 * 2**30
