"""What is known about writing: scripts, word lists, sentence ends and labels. Each is defined once, here."""
