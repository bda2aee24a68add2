"""The `clearcopy` command, one file a subcommand."""
