"""The sums in a table, which bear out its digits, its grid and the signs of its amounts."""
