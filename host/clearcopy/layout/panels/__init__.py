"""Short blocks that stand side by side: addresses, labels with their values, and the halves of a court's caption."""
