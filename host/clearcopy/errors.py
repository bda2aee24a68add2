"""Every refusal. A message names the cause and the way out; `code` is stable, for programs."""

from typing import ClassVar


class ClearcopyError(Exception):
    """The base of every error that Clearcopy raises on purpose."""

    code: ClassVar[str] = "failed"


class UnreadableFileError(ClearcopyError):
    """The file is missing, empty, not a PDF, or damaged beyond recovery."""

    code = "unreadable-file"


class PasswordError(ClearcopyError):
    """The PDF needs a password, or the one given is wrong."""

    code = "password"


class PageRangeError(ClearcopyError):
    """The document has no such page."""

    code = "page-range"


class CopyNotFoundError(ClearcopyError):
    """The copied text is not in this PDF."""

    code = "copy-not-found"


class AmbiguousCopyError(ClearcopyError):
    """The copied text stands in several places that read differently."""

    code = "ambiguous-copy"


class MissingLanguageError(ClearcopyError):
    """Nothing could be read, because OCR for the page's script is not installed."""

    code = "missing-language"


class EngineError(ClearcopyError):
    """The PDF or OCR engine crashed or hung."""

    code = "engine"


class InstallationError(EngineError):
    """A part of Clearcopy itself is missing or damaged."""

    code = "installation"


class CorrectionError(ClearcopyError):
    """A correction is not one, or the stored corrections can't be read or written."""

    code = "correction"


class OutputError(ClearcopyError):
    """The output file exists already, is the input, or can't be written."""

    code = "output"


class AreaError(ClearcopyError):
    """An area is no rectangle, columns are no numbers, or a picture would have too few or too many pixels."""

    code = "area"


class MissingExtraError(ClearcopyError, ImportError):
    """An optional package is not installed."""

    code = "missing-extra"


class LimitError(ClearcopyError):
    """The file or one of its pages is beyond a stated limit."""

    code = "limit"


class SignatureError(ClearcopyError):
    """The PDF is signed, and changing it would void the signature."""

    code = "signature"
