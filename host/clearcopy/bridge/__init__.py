"""The process that a browser starts: its protocol, and what it does with each command."""
