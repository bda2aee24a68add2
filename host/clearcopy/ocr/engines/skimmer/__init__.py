"""A small network that reads Latin prose at a twentieth of the recogniser's cost, and is believed only so far."""
