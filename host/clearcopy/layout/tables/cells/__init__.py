"""Parts a table's text into cells. Each close call is put to a judge that was trained on typeset tables."""
