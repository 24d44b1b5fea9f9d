"""Statistics for comparing methods with ratings. Metrics yield a value an item; `bootstrap` aggregates."""
