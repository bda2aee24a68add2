from clearcopy.errors import ClearcopyError


class BrowserError(ClearcopyError):
    """A browser is missing or won't start, or the host can't be registered with it."""

    code = "browser"
