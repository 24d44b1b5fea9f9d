"""Bit signatures of context vectors, by online locality-sensitive hashing (Van Durme & Lall 2010)."""
