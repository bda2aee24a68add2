from clearcopy.errors import ClearcopyError


class ServerError(ClearcopyError):
    """The server can't listen, or can't store its pairings."""

    code = "server"
