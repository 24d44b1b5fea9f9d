"""The wider pool of candidates that `swap` ranks."""
