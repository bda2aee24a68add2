"""What is done with a table once it is found: the user's mends, and the checks of its grid and its digits."""
