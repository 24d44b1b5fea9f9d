"""Word vectors: trained with CBOW (Mikolov et al. 2013), or read from a file."""
