"""From laid-out pages and a selection to blocks that run on across columns and pages."""
