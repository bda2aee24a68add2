"""What the extension's set-up page shows. These need no PDF."""


def sample() -> bytes:
    from clearcopy.pdf.sample import sample_pdf

    return sample_pdf()


def added_languages() -> tuple[list[str], str | None]:
    """The codes of the languages that Tesseract adds to the built-in ones, and how to get it if it is missing."""
    from clearcopy.ocr.engines import tesseract
    from clearcopy.ocr.languages.catalogue import LANGUAGES

    codes = [language.code for language in LANGUAGES if language.code in tesseract.installed()]
    return codes, None if tesseract.is_present() else tesseract.install_command()
