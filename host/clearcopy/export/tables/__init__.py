"""Tables for spreadsheets, in which a cell's text could be taken for a formula or lose its digits."""
