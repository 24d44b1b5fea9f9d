"""What running text says: contexts, their signatures, and word vectors."""
