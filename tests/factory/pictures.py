"""Grey pictures of text, as a scanner would give them. MuPDF brings fonts for every script."""

import html

import cv2
import numpy as np
import pymupdf

DPI = 300


def printed(markup, width=330, height=110, style="font-family: serif", dpi=DPI):
    """A picture of some HTML on a sheet of this size, in points."""
    page = pymupdf.open().new_page(width=width, height=height)
    page.insert_htmlbox(page.rect + (12, 12, -12, -6), markup, css=f"* {{font-size: 12px; {style}}}")  # noqa: RUF005
    return of_page(page, dpi)


def of_lines(*lines, **options):
    return printed("<br>".join(map(html.escape, lines)), **options)


def as_pdf(picture, dpi=DPI):
    height, width = picture.shape
    document = pymupdf.open()
    page = document.new_page(width=width * 72 / dpi, height=height * 72 / dpi)
    page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, width, height, picture.tobytes(), False))
    return document.tobytes(deflate=True)


def of_page(page, dpi=DPI):
    pixmap = page.get_pixmap(dpi=dpi, colorspace="gray")
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.h, pixmap.w).copy()


def worn(picture, tilt=0.0):
    """Tilted clockwise, blurred, grainy, and in a shadow that deepens to the right."""
    height, width = picture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), -tilt, 1)
    blurred = cv2.GaussianBlur(cv2.warpAffine(picture, turn, (width, height), borderValue=255), (0, 0), 1)
    grain = np.random.default_rng(0).normal(0, 8, picture.shape)
    return (blurred * np.linspace(0.9, 0.6, width) + 15 + grain).clip(0, 255).astype(np.uint8)
