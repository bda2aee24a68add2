"""Running neural networks, and finding tables and figures in a page's picture."""
