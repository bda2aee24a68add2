"""The languages that OCR can read, and adding one."""
