"""Word files. python-docx writes them; lists, footnotes and links, which it lacks, are added as XML."""
