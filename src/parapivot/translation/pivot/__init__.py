"""Paraphrase probabilities by bilingual pivoting (Bannard & Callison-Burch 2005)."""
