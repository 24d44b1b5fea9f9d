"""Text into tokens, and tokens into integer arrays."""
