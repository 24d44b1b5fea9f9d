"""Training our rankers, and putting them into the package."""
