"""The wider pool of candidates that `swap` ranks, and those that it rules out."""
