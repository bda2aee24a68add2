"""The refusals that only the bridge makes."""

from clearcopy.errors import ClearcopyError


class BadRequestError(ClearcopyError):
    code = "bad-request"


class VersionError(ClearcopyError):
    code = "version"


class TooLargeError(ClearcopyError):
    code = "too-large"


class DocumentClosedError(ClearcopyError):
    """The document has left the cache: open it again."""

    code = "document-closed"


class FileChangedError(ClearcopyError):
    """The file is no longer what the viewer shows."""

    code = "file-changed"
