"""Reading order: margins, columns and regions."""
