"""What every process lives by: limits, signs of life, its standard streams and a whole installation."""
