"""Finding browsers, registering the host with them, and starting one to try Clearcopy in."""
