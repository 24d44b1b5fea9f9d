"""Training and cross-validating the `learned` ranker."""
