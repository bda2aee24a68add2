"""The recognisers, which read a picture of one line."""
