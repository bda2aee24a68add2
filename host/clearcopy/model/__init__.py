"""The frozen records that the stages pass to each other, and that users get."""
