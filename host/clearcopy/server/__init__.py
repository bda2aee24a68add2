"""The host behind a WebSocket on loopback, for browsers that can't start it themselves."""
