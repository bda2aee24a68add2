"""Reads a test's PDF in this process, which is quicker than starting a worker."""

import pypdfium2
from clearcopy.pipeline.jobs.text import read_text
from clearcopy.pipeline.reader import Reader


def passage_of(pdf):
    reader = Reader(pdf)
    return read_text(reader, range(1, reader.page_count + 1))


def words_of(pdf):
    return " ".join(passage_of(pdf).text.split())


def chromium_text(pdf, page=1):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page - 1].get_textpage().get_text_range().replace("\r\n", "\n")
