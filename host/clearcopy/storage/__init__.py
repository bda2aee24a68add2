"""The user's folders, their corrections, and saving a file safely."""
