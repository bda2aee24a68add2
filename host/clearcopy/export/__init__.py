"""From blocks to the formats that users paste and save."""
