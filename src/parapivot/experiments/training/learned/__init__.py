"""Training and cross-validating `learned`."""
