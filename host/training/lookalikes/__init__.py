"""The network that tells O from 0, and l from I and 1: `python -m training.lookalikes`."""
