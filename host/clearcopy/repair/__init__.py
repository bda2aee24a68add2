"""From what a PDF paints to what it says."""
