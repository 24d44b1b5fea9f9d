"""The tables and claims of Chan, Callison-Burch & Van Durme (2011)."""
