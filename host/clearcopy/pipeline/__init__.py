"""Runs the stages on a document's pages and remembers their results. It lives in the worker."""
